/* Each of these is a way in which a run could pass that should not. */
#include "support/support.h"

#define PERF "perf --size 16x16 --lod far --frames 8"

static void write_ball(const char *file, const char *color, const char *more) {
    write_json(file,
               format("{'parts': {'body': {'shape': 'ball', 'radii': 0.15, 'color': '%s'}}%s}",
                      color, more));
}

static void approve_two_balls(void) {
    write_ball("profiles/a.json", "red", "");
    write_ball("profiles/b.json", "blue", "");
    write_json("golden/suite.json", "{'cases': {'a': {'kind': 'render', 'size': '24x24'}, "
                                    "'b': {'kind': 'render', 'size': '24x24'}}}");
    bestiary(1, "check --rules=false");
    bestiary(0, "approve --all");
}

static void plant_reports(const char *folder) {
    shell("mkdir -p %s && cd %s && for f in report.json junit.xml report.md report.html; do "
          "echo pass > $f; done",
          folder, folder);
}

static bool has_a_report(const char *folder) {
    return shell("ls %s | grep -E 'report|junit'", folder).status == 0;
}

TEST(a_run_that_is_refused_leaves_no_earlier_report) {
    static const char *const commands[] = {
        "check",         "check --shard 0/2",    "check --bogus",
        "--bogus check", "--threads none check", "check --rules=maybe",
        "sweep nobody",  "perf nobody",          "determinism nobody",
        "merge nowhere", "submit nothing.json",  "submit --bogus"};
    for (int i = 0; i < COUNT_OF(commands); i++) {
        plant_reports("out");
        plant_reports("other");
        bestiary(2, "%s -o other", commands[i]);
        EXPECT(has_a_report("out") && !has_a_report("other"), "%s -o other", commands[i]);
        bestiary(2, "%s", commands[i]);
        EXPECT(!has_a_report("out"), "%s", commands[i]);
    }
    plant_reports("out/line-1");
    write_json("lines.jsonl", "{'kind': 'check'}");
    bestiary(2, "batch lines.jsonl");
    assert_false(has_a_report("out/line-1"));
}

TEST(what_writes_no_reports_leaves_them_alone) {
    plant_reports("out");
    write_json("picture.json", "{'kind': 'render', 'bogus': 1}");
    bestiary(2, "render nobody");
    bestiary(2, "aprove check");
    bestiary(2, "submit picture.json");
    bestiary(2, "determinism nobody --record");
    assert_contains(bestiary(2, "merge out other").err, "replace a shard's");
    assert_int_equal(shell("\"$B\" check --help").status, 0);
    assert_true(file_exists("out/report.json"));
}

TEST(a_run_that_is_killed_leaves_no_earlier_report) {
    plant_reports("out");
    /* Opening a pipe waits for its other end, so the kill comes when the run has begun. */
    shell("mkfifo slow.json; \"$B\" sweep slow.json & exec 3> slow.json; kill -9 $!; wait");
    assert_false(has_a_report("out"));
}

static const char *refusal_after(const char *change) {
    shell("rm -rf golden profiles && cp -r kept/* . && %s", change);
    shell("\"$B\" check --rules=false --shard 2/2 -o two");
    return bestiary(2, "merge one two -o all").err;
}

TEST(merge_refuses_a_shard_of_other_profiles_goldens_or_cases) {
    approve_two_balls();
    shell("mkdir kept && cp -r golden profiles kept");
    bestiary(0, "check --rules=false --shard 1/2 -o one");
    assert_contains(refusal_after("sed -i s/red/green/ profiles/a.json"), "other profiles");
    assert_contains(refusal_after("cp golden/b/*.png golden/a"), "other goldens");
    assert_contains(refusal_after("sed -i s/24x24/25x25/ golden/suite.json"), "another suite");
    assert_false(folder_exists("all"));
    shell("cp -r kept/* . && sed -i 's/$/\\r/' golden/*/manifest.json profiles/*");
    bestiary(0, "check --rules=false --shard 2/2 -o two");
    bestiary(0, "merge one two -o all");
    bestiary(2, "check --shard 2/2 -o two --bogus");
    assert_contains(bestiary(2, "merge one two -o all").err, "did not finish");
    assert_false(has_a_report("all"));
}

TEST(profiles_with_one_name_have_their_own_costs_in_a_baseline) {
    write_ball("a.json", "red", ", 'name': 'pet'");
    write_ball("b.json", "blue", ", 'name': 'Pet'");
    const cJSON *timed = shell("\"$B\" " PERF " a.json b.json --history runs.jsonl").status == 0
                             ? json_of(read_file("runs.jsonl"))
                             : NULL;
    assert_int_equal(cJSON_GetArraySize(at(timed, "costs")), 2);
    json_put(json_get(timed, "costs"), "pet (a)", json_copy(json_of("{'far': 1e6}")));
    json_put(json_get(timed, "costs"), "pet (b)", json_copy(json_of("{'far': 1e-6}")));
    assert_ok(json_save(timed, "baseline.json", &arena, &error));
    Outcome both = bestiary(1, PERF " b.json a.json --baseline baseline.json");
    assert_string_equal(text_at(both.json, "cases.0.name"), "Pet (b)");
    assert_string_equal(text_at(both.json, "cases.0.verdict"), "fail");
    assert_string_equal(text_at(both.json, "cases.1.verdict"), "pass");
    bestiary(0, PERF " a.json --baseline baseline.json");
}

TEST(profiles_with_one_name_stay_apart_when_their_sweeps_are_merged) {
    write_ball("old/pet.json", "red", "");
    write_ball("new/pet.json", "blue", "");
    shell("for i in 1 2; do \"$B\" sweep old/pet.json new/pet.json --seeds 1-2 --shard $i/2 -o $i; "
          "done; \"$B\" merge 1 2");
    JsonDocument report;
    assert_ok(json_load(&report, "out/report.json", &arena, &error));
    assert_int_equal(cJSON_GetArraySize(at(report.root, "cases")), 2);
    assert_string_equal(text_at(report.root, "cases.1.name"), "pet (new/pet.json)");
    assert_near(number_at(report.root, "cases.1.seeds"), 2, 0);
}

TEST(determinism_compares_the_goldens_of_every_case_that_draws_the_profile_and_no_other) {
    write_ball("profiles/a.json", "red", ", 'name': 'pet'");
    write_ball("profiles/b.json", "blue", ", 'name': 'pet'");
    write_json("golden/suite.json",
               "{'cases': {'both': {'profile': ['a', 'b'], 'layout': 'single', 'size': '24x24'}, "
               "'a': {'kind': 'render', 'size': '24x24'}}}");
    bestiary(1, "check --rules=false");
    bestiary(0, "approve --all");
    shell("sed -i 's/\"geometry\": \"[0-9a-f]*\"/\"geometry\": \"1\"/' golden/*/manifest.json");
    const cJSON *checks = at(bestiary(1, "determinism b").json, "cases.0.checks");
    assert_int_equal(cJSON_GetArraySize(checks), 6);
    assert_string_equal(text_at(checks, "5.name"), "golden both");
    assert_string_equal(text_at(checks, "5.verdict"), "fail");
}

TEST(pictures_that_were_copied_over_the_goldens_fail_until_they_are_approved) {
    approve_two_balls();
    write_ball("profiles/a.json", "green", "");
    bestiary(1, "check --rules=false a");
    shell("cp out/a/*.png golden/a");
    Outcome check = bestiary(1, "check --rules=false a");
    assert_string_equal(text_at(check.json, "cases.0.tiles.0.reason"), "stale_manifest");
    bestiary(0, "%s", text_at(check.json, "approve_command") + strlen("bestiary "));
    assert_string_equal(bestiary(0, "check --rules=false a").err, "");
}

TEST(a_golden_may_be_encoded_anew_but_a_retouched_one_gets_a_warning) {
    write_ball("profiles/a.json", "red", "");
    write_json(
        "golden/suite.json",
        "{'cases': {'a': {'kind': 'render', 'size': '24x24', 'background': 'transparent'}}}");
    const char *path = format("golden/a/%s.png", text_at(bestiary(1, "check --rules=false").json,
                                                         "cases.0.tiles.0.name"));
    bestiary(0, "approve a");
    Image golden = read_png(path);
    golden.pixels[0] = (Color){9, 9, 9, 0};
    assert_ok(png_file_save(path, &(PngFile){golden, "a note"}, PNG_EFFORT_FAST, &error));
    assert_string_equal(bestiary(0, "check --rules=false").err, "");
    image_row(&golden, 12)[12].g ^= 1;
    assert_ok(png_file_save(path, &(PngFile){golden}, PNG_EFFORT_FAST, &error));
    assert_contains(bestiary(0, "check --rules=false").err, "not the picture that its manifest");
}

TEST(every_command_that_draws_warns_of_a_picture_with_no_creature) {
    static const char *const commands[] = {"render --size 24x24",
                                           "sheet --layout single --size 24x24",
                                           "animate --size 24x24 --duration 0.1", PERF};
    write_ball("ball.json", "red",
               ", 'cameras': {'away': {'position': [0, 1, 3], 'target': [0, 1, 9]}}");
    for (int i = 0; i < COUNT_OF(commands); i++) {
        assert_contains(bestiary(0, "%s ball.json --view away", commands[i]).err,
                        "no part of the creature shows");
        assert_string_equal(bestiary(0, "%s ball.json", commands[i]).err, "");
    }
    write_json("lines.jsonl", "{'profile': 'ball.json', 'view': 'away', 'size': '24x24'}");
    assert_contains(bestiary(0, "batch lines.jsonl").err, "no part of the creature shows");
}

TEST(a_picture_of_scenery_alone_has_no_creature) {
    write_ball("ball.json", "red",
               ", 'world': {'parts': {'wall': {'shape': 'ball', 'radii': [1, 1, 0.1], "
               "'at': [0, 0.2, 1], 'color': 'green'}}}, 'cameras': {"
               "'behind': {'position': [0, 0.2, 9], 'target': [0, 0.2, 0]}}");
    assert_contains(bestiary(0, "render ball.json --view behind --size 128x128 -o a.png").err,
                    "no part of the creature shows");
    Image picture = read_png("a.png");
    assert_false(image_is_blank(&picture));
    assert_string_equal(bestiary(0, "render ball.json --view back --size 24x24").err, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_run_that_is_refused_leaves_no_earlier_report),
        CASE(what_writes_no_reports_leaves_them_alone),
        CASE(a_run_that_is_killed_leaves_no_earlier_report),
        CASE(merge_refuses_a_shard_of_other_profiles_goldens_or_cases),
        CASE(profiles_with_one_name_have_their_own_costs_in_a_baseline),
        CASE(profiles_with_one_name_stay_apart_when_their_sweeps_are_merged),
        CASE(determinism_compares_the_goldens_of_every_case_that_draws_the_profile_and_no_other),
        CASE(pictures_that_were_copied_over_the_goldens_fail_until_they_are_approved),
        CASE(a_golden_may_be_encoded_anew_but_a_retouched_one_gets_a_warning),
        CASE(every_command_that_draws_warns_of_a_picture_with_no_creature),
        CASE(a_picture_of_scenery_alone_has_no_creature),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
