#include "profile/scope.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const variables[] = {"i", "n", "side", "true", "false"};

Value value_number(double number) {
    return (Value){.kind = VALUE_NUMBER, .number = number};
}

Value value_word(const char *text, size_t length) {
    Value value = {.kind = VALUE_WORD};
    snprintf(value.word, sizeof value.word, "%.*s", (int)length, text);
    char *end;
    double number = strtod(value.word, &end);
    bool numeric = end != value.word && !*end && isfinite(number) && !strpbrk(value.word, "xX");
    return numeric ? value_number(number) : value;
}

Value value_color(Color color) {
    return (Value){.kind = VALUE_COLOR, .color = color};
}

const Value *bindings_find(Bindings bindings, const char *name) {
    for (int i = 0; i < bindings.count; i++) {
        if (name_equal(bindings.items[i].name, name)) {
            return &bindings.items[i].value;
        }
    }
    return NULL;
}

static void offer_bindings(Bindings bindings, Suggestion *suggestion) {
    for (int i = 0; i < bindings.count; i++) {
        suggestion_offer(suggestion, bindings.items[i].name);
    }
}

bool scope_find(Value *out, const Scope *scope, const char *name, Error *error) {
    const int values[COUNT_OF(variables)] = {scope->index, scope->count, scope->side, 1, 0};
    for (int i = 0; i < COUNT_OF(variables); i++) {
        if (name_equal(variables[i], name)) {
            *out = value_number(values[i]);
            return true;
        }
    }
    const Value *gene = bindings_find(scope->genes, name);
    gene = gene ? gene : bindings_find(scope->traits, name);
    Color unused;
    if (gene || bindings_find(scope->colors, name) || color_find(name, &unused)) {
        *out = gene ? *gene : value_word(name, strlen(name));
        return true;
    }
    Suggestion suggestion = suggestion_for(name);
    offer_bindings(scope->genes, &suggestion);
    offer_bindings(scope->traits, &suggestion);
    offer_bindings(scope->colors, &suggestion);
    color_offer_names(&suggestion);
    return FAIL_UNKNOWN(error, &suggestion, "gene or colour");
}

bool scope_check_name(const char *name, Error *error) {
    for (int i = 0; i < COUNT_OF(variables); i++) {
        if (name_equal(variables[i], name)) {
            return FAIL(error, ERROR_BAD_NAME, "\"%s\" already has a meaning in expressions", name);
        }
    }
    return name_check(name, error) &&
           (!isdigit((unsigned char)name[0]) ||
            FAIL(error, ERROR_BAD_NAME,
                 "an expression cannot read a name that starts with a digit"));
}

bool scope_to_color(Color *out, const Scope *scope, const Value *value, Error *error) {
    if (value->kind == VALUE_NUMBER) {
        return FAIL(error, ERROR_WRONG_TYPE, "expected a colour, but found the number %g",
                    value->number);
    }
    const Value *own =
        value->kind == VALUE_WORD ? bindings_find(scope->colors, value->word) : value;
    if (own) {
        *out = own->color;
        return true;
    }
    return color_parse(value->word, out, error);
}

bool scope_to_number(double *out, const Value *value, Error *error) {
    *out = value->number;
    return value->kind == VALUE_NUMBER ||
           FAIL(error, ERROR_WRONG_TYPE, "expected a number, but found \"%s\"",
                value->kind == VALUE_WORD ? value->word : color_text(value->color).text);
}
