#include "profile/functions.h"

#include "base/fields.h"
#include "base/text.h"

struct Function {
    const char *name;
    int argument_count;
    double (*call)(const double *x, const Scope *scope);
};

#define FUNCTION(name, result)                                                                     \
    static double call_##name(const double *x, const Scope *scope) {                               \
        (void)scope;                                                                               \
        return result;                                                                             \
    }

FUNCTION(abs, fabs(x[0]))
FUNCTION(floor, floor(x[0]))
FUNCTION(round, floor(x[0] + 0.5))
FUNCTION(sqrt, sqrt(x[0]))
FUNCTION(sin, sin_degrees((float)fmod(x[0], 360)))
FUNCTION(cos, cos_degrees((float)fmod(x[0], 360)))
FUNCTION(pow, power((float)x[0], (float)x[1]))
FUNCTION(min, x[0] < x[1] ? x[0] : x[1])
FUNCTION(max, x[0] > x[1] ? x[0] : x[1])
FUNCTION(clamp, fmin(fmax(x[0], x[1]), x[2]))
FUNCTION(mix, x[0] + (x[1] - x[0]) * x[2])

/* Keyed by its argument, so that it does not matter in what order fields are read. */
static double call_random(const double *x, const Scope *scope) {
    Random stream = random_indexed(scope->stream, (uint64_t)(int64_t)(fmod(x[0], 1e9) * 1024));
    return random_unit(&stream);
}

static const Function functions[] = {
    {"abs", 1, call_abs},     {"floor", 1, call_floor}, {"round", 1, call_round},
    {"sqrt", 1, call_sqrt},   {"sin", 1, call_sin},     {"cos", 1, call_cos},
    {"pow", 2, call_pow},     {"min", 2, call_min},     {"max", 2, call_max},
    {"clamp", 3, call_clamp}, {"mix", 3, call_mix},     {"random", 1, call_random},
};

const Function *function_find(const char *name, int argument_count, Error *error) {
    static const Choices names = CHOICES(functions);
    int row = choice_require(&names, name, "function", error);
    if (row == FIELD_ABSENT) {
        return NULL;
    }
    int wanted = functions[row].argument_count;
    if (wanted != argument_count) {
        error_set(error, ERROR_BAD_EXPRESSION, "%s takes %d argument%s, not %d", name, wanted,
                  text_plural(wanted), argument_count);
        return NULL;
    }
    return &functions[row];
}

static bool mix_colors(Value *out, const Value *arguments, const Scope *scope, Error *error) {
    Color from;
    Color to;
    double share;
    if (!scope_to_color(&from, scope, &arguments[0], error) ||
        !scope_to_color(&to, scope, &arguments[1], error) ||
        !scope_to_number(&share, &arguments[2], error)) {
        return false;
    }
    *out = value_color(color_mix(from, to, (float)share));
    return share <= 2 || FAIL(error, ERROR_BAD_EXPRESSION,
                              "colours mix by a share: write %g%% as %g", share, share / 100);
}

bool function_call(Value *out, const Function *function, const Value *arguments, const Scope *scope,
                   Error *error) {
    if (function->call == call_mix && arguments[0].kind != VALUE_NUMBER) {
        return mix_colors(out, arguments, scope, error);
    }
    double numbers[FUNCTION_MAX_ARGUMENTS] = {0};
    for (int i = 0; i < function->argument_count; i++) {
        if (!scope_to_number(&numbers[i], &arguments[i], error)) {
            return false;
        }
    }
    if (function->call == call_clamp && numbers[1] > numbers[2]) {
        return FAIL(error, ERROR_BAD_EXPRESSION, "clamp takes a value, the least and the most");
    }
    *out = value_number(function->call(numbers, scope));
    return isfinite(out->number) || FAIL(error, ERROR_BAD_EXPRESSION, "%s(%g) has no finite value",
                                         function->name, numbers[0]);
}
