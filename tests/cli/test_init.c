#include "support/support.h"

static int count_at(const cJSON *tree, const char *path) {
    return cJSON_GetArraySize(at(tree, path));
}

TEST(a_new_folder_goes_through_check_and_approve_to_a_passing_check) {
    assert_int_equal(count_at(bestiary(0, "init").json, "kept"), 0);
    bestiary(1, "check");
    bestiary(0, "approve --all");
    bestiary(0, "check");
}

TEST(the_schemas_are_where_the_starter_files_point) {
    static const char *const files[][2] = {{"our pets/profiles/chick.json", "profile"},
                                           {"our pets/golden/suite.json", "suite"}};
    assert_contains(shell("\"$B\" init 'our pets'").out, "Next, in our pets:");
    for (int i = 0; i < COUNT_OF(files); i++) {
        JsonDocument document;
        assert_ok(json_load(&document, files[i][0], &arena, &error));
        assert_string_equal(
            read_file(path_beside(files[i][0], text_at(document.root, "$schema"), &arena, &error)),
            shell("\"$B\" schema %s", files[i][1]).out);
    }
    assert_contains(read_file("our pets/.github/workflows/bestiary.yml"), "junit.xml");
}

TEST(no_file_or_link_of_the_users_is_replaced) {
    write_json(".gitignore", "mine");
    write_json("profiles/chick.json", "mine too");
    assert_int_equal(shell("ln -s nowhere .gitattributes").status, 0);
    assert_int_equal(count_at(bestiary(0, "init").json, "kept"), 3);
    assert_string_equal(read_file(".gitignore"), "mine");
    assert_string_equal(read_file("profiles/chick.json"), "mine too");
    assert_string_equal(shell("readlink .gitattributes").out, "nowhere\n");
    assert_int_equal(count_at(bestiary(0, "init").json, "written"), 0);
}

TEST(a_suite_of_the_users_gets_no_profile_that_would_fail_it) {
    write_json("golden/suite.json", "{'cases': {}}");
    bestiary(0, "init");
    assert_false(folder_exists("profiles"));
    assert_true(file_exists("schemas/suite.schema.json"));
}

TEST(a_folder_that_cannot_be_one_is_bad_input) {
    write_json("taken", "mine");
    assert_contains(bestiary(2, "init taken").err, "taken");
    assert_string_equal(shell("ls").out, "taken\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_new_folder_goes_through_check_and_approve_to_a_passing_check),
        CASE(the_schemas_are_where_the_starter_files_point),
        CASE(no_file_or_link_of_the_users_is_replaced),
        CASE(a_suite_of_the_users_gets_no_profile_that_would_fail_it),
        CASE(a_folder_that_cannot_be_one_is_bad_input),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
