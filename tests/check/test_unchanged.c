#include "support/support.h"

#include "check/unchanged.h"

#define TETRAHEDRON                                                                                \
    "v 0 0 0\\nv 1 0 0\\nv 0 %s 0\\nv 0 0 1\\nf 1 3 2\\nf 1 2 4\\nf 1 4 3\\nf 2 3 4\\n"

static void write_pet(const char *name, const char *more) {
    write_json(format("profiles/%s.json", name), format("{'extends': 'layers/base.json'%s}", more));
}

static void write_base(const char *color) {
    write_json(
        "profiles/layers/base.json",
        format("{'parts': {'body': {'shape': 'ball', 'radii': 0.3, 'color': '%s'}}}", color));
}

static void write_suite(const char *more_of_b) {
    write_json("golden/suite.json",
               format("{'environments': {'lab': {}}, 'cases': {'pet_a': {'kind': 'render', 'size': "
                      "'32x32'}, 'pet_b': {'kind': 'render', 'size': '32x32'%s}}}",
                      more_of_b));
}

static void approve_two_pets(const char *flags) {
    write_base("red");
    write_pet("pet_a", "");
    write_pet("pet_b", "");
    write_suite("");
    bestiary(1, "check %s", flags);
    bestiary(0, "approve --all");
}

/* The cases that `check --changed` draws. */
static const char *drawn(int status, const char *flags) {
    const cJSON *result = bestiary(status, "check --changed %s", flags).json;
    const char *names = "";
    int skipped = 0;
    const cJSON *entry;
    cJSON_ArrayForEach (entry, at(result, "cases")) {
        bool unchanged = cJSON_IsTrue(json_get(entry, "unchanged"));
        names = unchanged ? names : format("%s%s ", names, text_at(entry, "name"));
        skipped += unchanged;
    }
    assert_int_equal(number_at(result, "unchanged"), skipped);
    return names;
}

TEST(an_unchanged_case_is_not_drawn_and_loses_the_sheet_of_an_earlier_check) {
    approve_two_pets("");
    write_pet("pet_b", ", 'parts': {'body': {'color': 'blue'}}");
    assert_string_equal(drawn(1, ""), "pet_b ");
    assert_false(file_exists("out/pet_a.png") || folder_exists("out/pet_a"));
    bestiary(0, "approve 'PET-*'");
    /* Nothing is drawn, so no driver is needed. */
    assert_int_equal(shell("__EGL_VENDOR_LIBRARY_FILENAMES=/none $B check --changed").status, 0);
}

TEST(a_stray_picture_beside_an_unchanged_case_is_still_named) {
    approve_two_pets("");
    shell("cp golden/pet_a/*.parts.png golden/pet_b/old.png");
    assert_string_equal(drawn(0, ""), "");
    const cJSON *orphans = at(bestiary(0, "check --changed").json, "orphans");
    assert_true(json_hash(0, orphans) == json_hash(0, json_of("['pet_b/old.png']")));
}

TEST(an_edit_to_a_base_a_variant_or_the_case_is_a_change_and_a_comment_is_not) {
    approve_two_pets("");
    shell("echo '// A comment.' >>profiles/pet_a.json; sed -i 's/$/\\r/' golden/*/manifest.json");
    write_suite(", 'background': 'black'");
    assert_string_equal(drawn(1, "--rules=false"), "pet_b ");
    write_suite("");
    write_pet("pet_a", ", 'variants': {'blue': {'parts': {'body': {'color': 'blue'}}}}");
    assert_contains(shell("$B check --changed --rules=false").out, "1 of them unchanged");
    write_base("green");
    assert_string_equal(drawn(1, "--rules=false"), "pet_a pet_b ");
}

TEST(an_edit_to_a_mesh_file_is_a_change_and_is_named_as_the_cause) {
    approve_two_pets("");
    shell("printf '" TETRAHEDRON "' >profiles/hat.obj", "1");
    write_pet("pet_b", ", 'parts': {'hat': {'shape': 'mesh', 'file': 'hat.obj'}}");
    bestiary(1, "check pet_b");
    bestiary(0, "approve pet_b");
    assert_string_equal(drawn(0, ""), "");
    shell("printf '" TETRAHEDRON "' >profiles/hat.obj", "0.6");
    const cJSON *result = bestiary(1, "check --changed --rules=false").json;
    assert_int_equal(number_at(result, "unchanged"), 1);
    assert_string_equal(text_at(result, "causes.0.kind"), "file");
    assert_string_equal(text_at(result, "causes.0.file"), "profiles/hat.obj");
}

TEST(a_model_counts_by_the_content_of_its_files_wherever_they_lie) {
    write_suite("");
    write_json("profiles/pet_a.json", "{'model': 'pet.obj'}");
    shell("printf 'mtllib pet.mtl\\nusemtl fur\\n" TETRAHEDRON "' >profiles/pet.obj", "1");
    shell("printf 'newmtl fur\\nKd 1 0 0\\n' >profiles/pet.mtl");
    bestiary(1, "check pet_a");
    shell("cp -r profiles moved");
    bestiary(0, "approve pet_a --profiles moved");
    assert_string_equal(drawn(0, "pet_a"), "");
    shell("printf 'newmtl fur\\nKd 0 0 1\\n' >profiles/pet.mtl");
    assert_string_equal(drawn(1, "pet_a --rules=false"), "pet_a ");
}

TEST(a_golden_that_was_altered_or_lost_is_a_change) {
    static const char *const damages[] = {
        "$B render pet_b --size 32x32 --background black -o golden/pet_b/three-quarter.png",
        "rm golden/pet_b/three-quarter.png",
        "sed -i 's/\"lens\": [0-9]*/\"lens\": 60/' golden/pet_b/manifest.json"};
    approve_two_pets("");
    shell("cp -r golden kept");
    for (int i = 0; i < COUNT_OF(damages); i++) {
        assert_int_equal(shell("cp -r kept/. golden && %s", damages[i]).status, 0);
        assert_string_equal(drawn(1, "--rules=false"), "pet_b ");
    }
}

TEST(a_case_is_skipped_only_once_it_is_approved_whole_with_its_rules_passing) {
    approve_two_pets("--rules=false");
    assert_string_equal(drawn(0, ""), "pet_a pet_b ");
    bestiary(0, "approve pet_a pet_b/three-quarter");
    assert_string_equal(drawn(0, "--rules=false"), "pet_b ");

    write_pet("pet_b", ", 'parts': {'moon': {'shape': 'ball', 'radii': 0.1, 'at': [0, 0.8, 0]}}");
    bestiary(1, "check pet_b");
    bestiary(0, "approve pet_b");
    assert_string_equal(drawn(1, ""), "pet_b ");
}

TEST(a_tighter_limit_or_new_cameras_are_a_change) {
    approve_two_pets("");
    write_pet("pet_b", ", 'rules': {'thumbnail_area': 57600}");
    assert_string_equal(drawn(1, ""), "pet_b ");
    assert_string_equal(drawn(0, "pet_a --reframe --rules=false"), "pet_a ");
}

TEST(a_case_whose_rules_only_warned_is_drawn_again_by_a_strict_check) {
    approve_two_pets("");
    Suite suite;
    RuleResult rule = {{"newer", VERDICT_PASS, "", .warns = true}};
    CaseResult result = {.folder = "out/pet_b", .rules = {&rule, 1}};
    assert_true(suite_load(&suite, &(SuiteRequest){.golden = "golden"}, &arena, &error));
    assert_true(
        unchanged_record(&result, &(CheckSettings){&suite, .device = suite.device}, 1, &error));
    bestiary(0, "approve pet_b");
    assert_string_equal(drawn(0, "--rules=false"), "");
    assert_string_equal(drawn(0, "--rules=false --strict"), "pet_b ");
}

TEST(an_environment_has_its_own_record_and_shards_add_theirs_up) {
    approve_two_pets("");
    shell("cp -r golden/pet_a golden/pet_a@lab");
    assert_string_equal(drawn(0, "pet_a --environment lab --rules=false"), "pet_a ");
    bestiary(0, "check --changed --shard 1/2 -o one");
    bestiary(0, "check --changed --shard 2/2 -o two");
    assert_int_equal(number_at(bestiary(0, "merge one two -o all").json, "unchanged"), 2);
    bestiary(0, "check --shard 2/2 -o whole");
    bestiary(2, "merge one whole -o mixed");
}

TEST(a_glob_names_cases_and_must_match_one) {
    approve_two_pets("--rules=false");
    assert_string_equal(drawn(0, "'*_[b-z]' --rules=false"), "pet_b ");
    assert_contains(bestiary(2, "check 'cat*'").err, "matches \"cat*\"");
    assert_contains(bestiary(2, "approve 'cat*'").err, "matches \"cat*\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(an_unchanged_case_is_not_drawn_and_loses_the_sheet_of_an_earlier_check),
        CASE(a_stray_picture_beside_an_unchanged_case_is_still_named),
        CASE(an_edit_to_a_base_a_variant_or_the_case_is_a_change_and_a_comment_is_not),
        CASE(an_edit_to_a_mesh_file_is_a_change_and_is_named_as_the_cause),
        CASE(a_model_counts_by_the_content_of_its_files_wherever_they_lie),
        CASE(a_golden_that_was_altered_or_lost_is_a_change),
        CASE(a_case_is_skipped_only_once_it_is_approved_whole_with_its_rules_passing),
        CASE(a_tighter_limit_or_new_cameras_are_a_change),
        CASE(a_case_whose_rules_only_warned_is_drawn_again_by_a_strict_check),
        CASE(an_environment_has_its_own_record_and_shards_add_theirs_up),
        CASE(a_glob_names_cases_and_must_match_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
