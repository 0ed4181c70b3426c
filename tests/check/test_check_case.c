/* A case's tiles and the art rules' probes are drawn from one built creature. */
#include "support/support.h"

static const cJSON *check_a_ball(int status, const char *profile, const char *fields) {
    write_json("profiles/ball.json",
               format("{'parts': {'a': {'shape': 'ball', 'radii': 0.2}}%s}", profile));
    write_json("golden/suite.json",
               format("{'cases': {'ball': {'kind': 'render', 'size': '24x24'%s}}}", fields));
    return at(bestiary(status, "check").json, "cases.0");
}

/* The probes share the case's built creature, and so could pick up its pose or its camera. */
TEST(the_rules_measure_the_same_whatever_the_case_shows) {
    Hash plain = json_hash(0, at(check_a_ball(1, "", ""), "rules"));
    const cJSON *hopping =
        check_a_ball(1, "", ", 'time': 0.2, 'zoom': 2, 'events': [{'at': 0, 'do': 'hop'}]");
    assert_true(cJSON_GetArraySize(at(hopping, "rules")) > 3);
    assert_int_equal(json_hash(0, at(hopping, "rules")), plain);
    assert_string_equal(
        text_at(hopping, "tiles.0.hashes.pixels"),
        text_at(bestiary(1, "check --rules=false").json, "cases.0.tiles.0.hashes.pixels"));
}

TEST(a_budget_is_an_error_in_a_tile_and_a_broken_rule_at_a_level_that_no_tile_shows) {
    static const char budget[] = ", 'budget': {'triangles': 1000}";
    const cJSON *far = check_a_ball(1, budget, ", 'lod': 'far'");
    const cJSON *rule =
        cJSON_GetArrayItem(at(far, "rules"), cJSON_GetArraySize(at(far, "rules")) - 1);
    assert_string_equal(text_at(rule, "rule"), "budget");
    assert_string_equal(text_at(rule, "verdict"), "fail");
    const cJSON *near = check_a_ball(2, budget, ", 'lod': 'close'");
    assert_string_equal(text_at(near, "error.code"), "over_budget");
    assert_string_equal(text_at(near, "error.path"), "budget.triangles");
}

/* The rules need more probes than a batch may have, which is found before any is drawn. */
TEST(tiles_are_judged_and_can_be_approved_when_only_the_rules_cannot_be_run) {
    const cJSON *many = check_a_ball(2, "", ", 'lod': 'far', 'seeds': '1-513'");
    assert_string_equal(text_at(many, "error.code"), "limit");
    assert_int_equal(cJSON_GetArraySize(at(many, "tiles")), 513);
    bestiary(0, "approve ball/seed-513");
}

TEST(
    a_manifest_with_a_field_of_the_wrong_type_is_refused_at_that_field_until_it_is_approved_again) {
    check_a_ball(1, "", "");
    bestiary(0, "approve ball");
    shell("sed -i 's/\"lens\": [0-9]*/\"lens\": []/' golden/ball/manifest.json");
    assert_string_equal(text_at(bestiary(2, "check --rules=false").json, "error.path"),
                        "tiles.three-quarter.camera.lens");
    bestiary(0, "approve ball");
    bestiary(0, "check --rules=false");
}

TEST(a_tile_that_passed_is_packed_as_tightly_as_any_when_it_is_approved) {
    check_a_ball(1, ", 'light': {'key_energy': 0.7}", ", 'threshold': 0.2");
    bestiary(0, "approve ball");
    write_json("profiles/ball.json",
               "{'parts': {'a': {'shape': 'ball', 'radii': 0.2}}, 'light': {'key_energy': 0.702}}");
    bestiary(0, "check --rules=false");
    bestiary(0, "approve ball");
    assert_int_not_equal(
        shell("cmp out/ball/three-quarter.png golden/ball/three-quarter.png").status, 0);
    shell("mv golden/ball repacked");
    bestiary(1, "check --rules=false");
    assert_int_equal(shell("cmp out/ball/three-quarter.png repacked/three-quarter.png").status, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(the_rules_measure_the_same_whatever_the_case_shows),
        CASE(a_budget_is_an_error_in_a_tile_and_a_broken_rule_at_a_level_that_no_tile_shows),
        CASE(tiles_are_judged_and_can_be_approved_when_only_the_rules_cannot_be_run),
        CASE(a_tile_that_passed_is_packed_as_tightly_as_any_when_it_is_approved),
        CASE(
            a_manifest_with_a_field_of_the_wrong_type_is_refused_at_that_field_until_it_is_approved_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
