/* The names that an expression can read, and the values that they have. */
#pragma once

#include "base/color.h"
#include "base/random.h"

typedef enum {
    VALUE_NUMBER,
    VALUE_WORD,
    VALUE_COLOR
} ValueKind;

typedef struct {
    ValueKind kind;
    double number;
    char word[NAME_MAX_BYTES + 1];
    Color color;
} Value;

typedef struct {
    const char *name;
    Value value;
} Binding;

typedef struct {
    Binding *items;
    int count;
} Bindings;

typedef struct {
    Bindings traits, genes, colors;
    int index, count; /* `i` and `n`: which copy of a part this is, of how many */
    int side;         /* -1 on a mirrored twin, else 1 */
    Random stream;    /* behind random(k) */
} Scope;

Value value_number(double number);
/* A word that spells a number is that number. */
Value value_word(const char *text, size_t length);
Value value_color(Color color);

/* NULL when there is none. */
const Value *bindings_find(Bindings bindings, const char *name);

/* The copy's variables, then genes, traits, the profile's colours and the built-in colours. */
bool scope_find(Value *out, const Scope *scope, const char *name, Error *error);
/* Whether a trait, gene or colour may take this name. */
bool scope_check_name(const char *name, Error *error);
bool scope_to_color(Color *out, const Scope *scope, const Value *value, Error *error);
bool scope_to_number(double *out, const Value *value, Error *error);
