#include "support/support.h"

static bool parses(const char *text) {
    JsonDocument document;
    return json_parse(&document, (Bytes){text, strlen(text)}, "a.json", &arena, &error);
}

TEST(comments_and_trailing_commas_are_allowed_but_not_inside_text) {
    cJSON *tree = json_of("{ // one\n 'a': [1, 2,], /* two */ 'b': 'x // y, }', }");
    assert_int_equal(cJSON_GetArraySize(at(tree, "a")), 2);
    assert_string_equal(text_at(tree, "b"), "x // y, }");
}

TEST(what_cjson_lets_through_is_refused_with_its_place) {
    static const struct {
        const char *text;
        ErrorCode code;
        int line, column;
    } cases[] = {
        {"{} x", ERROR_SYNTAX, 1, 4},
        {"{\"a\": 1e999}", ERROR_OUT_OF_RANGE, 1, 7},
        {"{\"a\": \"\\u0000\"}", ERROR_SYNTAX, 1, 8},
        {"{\"a\": \"\\q\"}", ERROR_SYNTAX, 1, 8},
        {"{\"a\": \"\\ud800\"}", ERROR_SYNTAX, 1, 8},
        {"{\"a\": \"\xFF\"}", ERROR_SYNTAX, 1, 8},
        {"{\"a\": 1,\r\n \"A\": 2}", ERROR_DUPLICATE_KEY, 2, 2},
        {"{\"é\": 1\n \"b\": 2}", ERROR_SYNTAX, 2, 2},
        {"{“a”: 1}", ERROR_SYNTAX, 1, 2},
        {"{\"a\": 0,5}", ERROR_SYNTAX, 1, 9},
        {"[1,,2]", ERROR_SYNTAX, 1, 4},
        {"/* open", ERROR_SYNTAX, 1, 1},
        {"", ERROR_SYNTAX, 1, 1},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        EXPECT(!parses(cases[i].text) && error.code == cases[i].code &&
                   error.line == cases[i].line && error.column == cases[i].column &&
                   strcmp(error.file, "a.json") == 0,
               "%s: %d:%d %s", cases[i].text, error.line, error.column, error.message);
    }
}

TEST(deep_nesting_is_a_limit_and_not_a_crash) {
    char text[100001] = "";
    memset(text, '[', sizeof text - 1);
    assert_refused(parses(text), ERROR_LIMIT, "");
}

TEST(byte_order_marks_and_utf16_read_as_the_plain_file) {
    static const Bytes files[] = {
        {"\xEF\xBB\xBF[\"\xC3\xA9\"]", 9},
        {"\xFF\xFE[\0\"\0\xE9\0\"\0]\0", 12},
        {"\0[\0\"\0\xE9\0\"\0]", 10},
    };
    for (int i = 0; i < COUNT_OF(files); i++) {
        JsonDocument document;
        assert_ok(file_write("a.json", files[i], &error) &&
                  json_load(&document, "a.json", &arena, &error));
        assert_string_equal(text_at(document.root, "0"), "é");
    }
}

TEST(printed_numbers_and_text_read_back_exactly) {
    cJSON *tree = json_of("[0.1, 0.30000000000000004, 4294967295, 1e-300, 'a\\'\\n\\u001b']");
    const char *text = json_pretty(tree, &arena, &error);
    JsonDocument again;
    assert_ok(json_parse(&again, (Bytes){text, strlen(text)}, "", &arena, &error));
    assert_int_equal(json_hash(0, again.root), json_hash(0, tree));
    assert_true(number_at(again.root, "1") == 0.1 + 0.2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(comments_and_trailing_commas_are_allowed_but_not_inside_text),
        CASE(what_cjson_lets_through_is_refused_with_its_place),
        CASE(deep_nesting_is_a_limit_and_not_a_crash),
        CASE(byte_order_marks_and_utf16_read_as_the_plain_file),
        CASE(printed_numbers_and_text_read_back_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
