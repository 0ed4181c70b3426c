/* The functions that an expression can call. */
#pragma once

#include "profile/scope.h"

enum {
    FUNCTION_MAX_ARGUMENTS = 3
};

typedef struct Function Function;

/* NULL and an error when there is none, or it takes another number of arguments. */
const Function *function_find(const char *name, int argument_count, Error *error);
bool function_call(Value *out, const Function *function, const Value *arguments, const Scope *scope,
                   Error *error);
