#include "support/support.h"

static bool evaluates(Value *out, const char *text) {
    Binding genes[] = {{"S", value_number(2)}, {"coat", value_word("honey", 5)}};
    Scope scope = {.genes = {genes, 2}, .index = 1, .count = 3, .side = -1};
    return expression_evaluate(out, text, &scope, &error);
}

TEST(arithmetic_follows_the_usual_rules) {
    static const struct {
        const char *text;
        double value;
    } cases[] = {
        {".15*S", 0.3},
        {"1 + 2*3", 7},
        {"(1+2)*3", 9},
        {"8/2/2", 2},
        {"1-2-3", -4},
        {"-s*-2", 4},
        {"-7 % 3", 2},
        {"i == 1 && n > 2", 1},
        {"!i || side >= 0", 0},
        {"i ? 5 : 6", 5},
        {"0 ? 1 : 0 ? 2 : 3", 3},
        {"[4, 5, 6][i]", 5},
        {"min(1, max(2, 3))", 1},
        {"clamp(5, 0, 2)", 2},
        {"mix(10, 20, .25)", 12.5},
        {"sin(30)", 0.5},
        {"pow(2, 10)", 1024},
        {"round(2.5) + floor(-.5) + abs(-1)", 3},
        {"coat == 'Honey'", 1},
        {"coat != honey", 0},
        {"i == 1 ? 1 : 1/0", 1},
        {"0 && 1/0", 0},
        {"1 < S && S < 3 == i > 0", 1},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Value value;
        assert_ok(evaluates(&value, cases[i].text));
        EXPECT(fabs(value.number - cases[i].value) < 1e-6, "%s is %g", cases[i].text, value.number);
    }
}

TEST(colours_mix) {
    Value value;
    assert_ok(evaluates(&value, "mix(black, #FA0, 0.5)"));
    assert_string_equal(color_text(value.color).text, "#805500");
}

TEST(mistakes_are_refused_even_in_a_branch_not_taken) {
    static const struct {
        const char *text;
        ErrorCode code;
    } cases[] = {
        {"1/0", ERROR_BAD_EXPRESSION},
        {"sqrt(-1)", ERROR_BAD_EXPRESSION},
        {"1e308*10", ERROR_BAD_EXPRESSION},
        {"1 +", ERROR_BAD_EXPRESSION},
        {"(1", ERROR_BAD_EXPRESSION},
        {"0,5", ERROR_BAD_EXPRESSION},
        {"2S", ERROR_BAD_EXPRESSION},
        {"[1][i]", ERROR_BAD_EXPRESSION},
        {"0 && 1 < S < 3", ERROR_BAD_EXPRESSION},
        {"clamp(S, 3, 1)", ERROR_BAD_EXPRESSION},
        {"mix(red, blue, 50)", ERROR_BAD_EXPRESSION},
        {"min(1)", ERROR_BAD_EXPRESSION},
        {"", ERROR_BAD_EXPRESSION},
        {"1 ? 2 : Z", ERROR_UNKNOWN_NAME},
        {"sqr(4)", ERROR_UNKNOWN_NAME},
        {"coat * 2", ERROR_WRONG_TYPE},
        {"((((((((((((((((((((((((((((((((((1))))))))))))))))))))))))))))))))))", ERROR_LIMIT},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Value value;
        EXPECT(!evaluates(&value, cases[i].text) && error.code == cases[i].code, "%s: %s",
               cases[i].text, error.message);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(arithmetic_follows_the_usual_rules),
        CASE(colours_mix),
        CASE(mistakes_are_refused_even_in_a_branch_not_taken),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
