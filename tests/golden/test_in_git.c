/* What git, and several people at once, do to a folder of goldens. */
#include "support/support.h"

#define CHECK "check --rules=false"
#define LFS_POINTER "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n"
/* Root may write anywhere, unless it gives that up. */
#define AS_A_USER "$([ \"$(id -u)\" = 0 ] && echo setpriv --bounding-set=-dac_override) "

static void paint(const char *color) {
    write_json(
        "profiles/ball.json",
        format("{'parts': {'body': {'shape': 'ball', 'radii': 0.15, 'color': '%s'}}}", color));
}

static void name_the_case(const char *name) {
    write_json("golden/suite.json",
               format("{'cases': {'%s': {'profile': 'ball', 'layout': 'views', "
                      "'size': '16x16'}}}",
                      name));
}

static void approve_a_ball(void) {
    paint("red");
    name_the_case("blob");
    bestiary(1, CHECK);
    bestiary(0, "approve blob");
}

TEST(approvals_at_the_same_moment_all_count) {
    approve_a_ball();
    paint("blue");
    bestiary(1, CHECK);
    shell("cp -r golden old && cp -r golden/blob old/gone");
    bestiary(0, "approve blob");
    shell("mv golden wanted");
    for (int round = 0; round < 3; round++) {
        Outcome all =
            shell("rm -rf golden && cp -r old golden && "
                  "ls wanted/blob | sed -n 's/.parts.png//p' | "
                  "xargs -P 9 -I {} \"$B\" approve blob/{} --prune && diff -r golden wanted");
        EXPECT(all.status == 0, "%s%s", all.out, all.err);
    }
}

TEST(an_approval_clears_away_the_files_of_one_that_was_killed) {
    approve_a_ball();
    shell("cd golden && cp -r blob .bestiary-1-0123456789abcdef.folder && cp -r blob .mine.folder");
    bestiary(0, CHECK);
    bestiary(0, "approve blob");
    assert_string_equal(shell("cd golden && echo .*.folder").out, ".mine.folder\n");
}

TEST(a_conflict_in_a_manifest_is_named_and_approving_the_case_mends_it) {
    approve_a_ball();
    shell("sed -i -e '3i <<<<<<< HEAD' -e '4i =======' -e '4i >>>>>>> other' "
          "golden/blob/manifest.json");
    paint("blue");
    Outcome check = bestiary(2, CHECK);
    assert_contains(text_at(check.json, "error.message"), "merge conflict");
    assert_near(number_at(check.json, "error.line"), 3, 0);
    assert_contains(bestiary(2, "approve blob/front").err, "approve the whole case");
    bestiary(0, "approve --prune");
    assert_true(file_exists("golden/blob/front.png"));
    bestiary(0, "approve blob");
    bestiary(0, CHECK);
}

TEST(a_git_lfs_pointer_or_a_conflict_is_named_in_any_file) {
    static const struct {
        const char *file, *command;
    } uses[] = {
        {"profiles/ball.json", "render ball"},
        {"mesh.obj", "render meshed.json"},
        {"golden/suite.json", CHECK},
        {"golden/blob/manifest.json", CHECK},
        {"out/blob/manifest.json", "approve blob"},
        {"events.json", "render ball --events events.json"},
        {"lines.jsonl", "batch lines.jsonl"},
        {"baseline.json", "perf ball --baseline baseline.json"},
        {"shard/report.json", "merge shard"},
        {"request.json", "submit request.json"},
    };
    approve_a_ball();
    write_json("meshed.json", "{'parts': {'body': {'shape': 'mesh', 'file': 'mesh.obj'}}}");
    shell("mkdir kept && cp -r golden profiles out kept");
    for (int i = 0; i < COUNT_OF(uses); i++) {
        write_json(uses[i].file, LFS_POINTER);
        Outcome refused = bestiary(2, "%s", uses[i].command);
        assert_contains(refused.err, "git lfs pull");
        assert_contains(refused.err, uses[i].file);
        write_json(uses[i].file, "<<<<<<< HEAD\r\n=======\r\n>>>>>>> other\r\n");
        assert_contains(bestiary(2, "%s", uses[i].command).err, "merge conflict");
        shell("cp -r kept/* .");
    }
    write_json("golden/blob/front.png", LFS_POINTER);
    assert_contains(bestiary(1, CHECK).out, "git lfs pull");
    Outcome diff = bestiary(2, "diff golden/blob/front.png out/blob/front.png");
    assert_string_equal(text_at(diff.json, "error.code"), "bad_image");
    bestiary(0, "approve blob/side");
}

TEST(a_renamed_case_is_told_how_to_keep_its_goldens) {
    approve_a_ball();
    name_the_case("drop");
    assert_contains(text_at(bestiary(1, CHECK).json, "cases.0.tiles.0.message"),
                    "git mv \"golden/blob\" \"golden/drop\"");
    shell("mv golden/blob golden/drop");
    bestiary(0, CHECK);
}

TEST(a_case_keeps_its_goldens_when_only_its_letter_case_changes) {
    approve_a_ball();
    name_the_case("Blob");
    assert_int_equal(cJSON_GetArraySize(at(bestiary(0, CHECK).json, "orphans")), 0);
    bestiary(0, "approve Blob --prune");
    assert_string_equal(shell("ls golden").out, "blob\nsuite.json\n");
    shell("cp -r golden/blob golden/Blob");
    bestiary(0, "approve --prune");
    assert_string_equal(shell("ls golden").out, "Blob\nsuite.json\n");
}

TEST(a_linked_case_folder_stays_a_link_and_only_approve_writes_there) {
    approve_a_ball();
    shell("mkdir store && mv golden/blob store && ln -s ../store/blob golden/blob && "
          "touch store/blob/.gitattributes");
    paint("blue");
    assert_contains(bestiary(2, CHECK " -o store").err, "only approve");
    bestiary(1, CHECK);
    bestiary(0, "approve blob");
    assert_true(path_is_link("golden/blob") && file_exists("store/blob/.gitattributes"));
    assert_int_equal(shell("cmp out/blob/front.png store/blob/front.png").status, 0);
    shell("mv store/blob golden/kept");
    assert_contains(bestiary(2, CHECK).err, "link leads to no folder");
    assert_contains(bestiary(2, "approve blob").err, "link leads to no folder");
    shell("ln -sfn kept golden/blob && cp -r golden/kept store/gone && ln -s ../store/gone golden");
    bestiary(0, "approve --prune");
    assert_true(!path_is_link("golden/gone") && file_exists("store/gone/front.png"));
    bestiary(0, CHECK);
}

TEST(a_png_that_no_manifest_lists_is_named_and_pruned) {
    approve_a_ball();
    shell("cd golden && mkdir notes && for f in blob/old.PNG blob/notes.txt notes/idea.png; do "
          "cp blob/front.png $f; done");
    const cJSON *orphans = at(bestiary(0, CHECK).json, "orphans");
    assert_true(json_hash(0, orphans) == json_hash(0, json_of("['blob/old.PNG']")));
    bestiary(0, "approve --prune");
    assert_true(!file_exists("golden/blob/old.PNG") && file_exists("golden/blob/notes.txt") &&
                file_exists("golden/notes/idea.png"));
    bestiary(0, CHECK);
}

TEST(a_folder_that_cannot_be_written_is_named_and_nothing_changes) {
    static const char *const uses[][2] = {{"golden", "approve blob"},
                                          {"golden/blob", "approve blob"},
                                          {"golden/gone", "approve --prune"},
                                          {"out", CHECK}};
    approve_a_ball();
    paint("blue");
    bestiary(1, CHECK);
    shell("cp -r golden/blob golden/gone && cp -r golden before");
    for (int i = 0; i < COUNT_OF(uses); i++) {
        Outcome refused = shell("chmod a-w %s; " AS_A_USER "\"$B\" %s; status=$?; chmod u+w %s; "
                                "exit $status",
                                uses[i][0], uses[i][1], uses[i][0]);
        assert_int_equal(refused.status, 3);
        assert_contains(refused.err, uses[i][0]);
        assert_contains(refused.err, "chmod");
        assert_int_equal(shell("diff -r golden before").status, 0);
    }
    assert_string_equal(read_file("out/report.json"), "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(approvals_at_the_same_moment_all_count),
        CASE(an_approval_clears_away_the_files_of_one_that_was_killed),
        CASE(a_conflict_in_a_manifest_is_named_and_approving_the_case_mends_it),
        CASE(a_git_lfs_pointer_or_a_conflict_is_named_in_any_file),
        CASE(a_renamed_case_is_told_how_to_keep_its_goldens),
        CASE(a_case_keeps_its_goldens_when_only_its_letter_case_changes),
        CASE(a_linked_case_folder_stays_a_link_and_only_approve_writes_there),
        CASE(a_png_that_no_manifest_lists_is_named_and_pruned),
        CASE(a_folder_that_cannot_be_written_is_named_and_nothing_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
