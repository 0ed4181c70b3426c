#include "profile/genes.h"

#include "profile/expression.h"

#include <stdio.h>
#include <string.h>

static const Field gene_fields[] = {
    FIELD(GeneSpec, between, FIELD_ANY, .need = FIELD_OPTIONAL,
          .help = "[low, high]: a number drawn evenly between the two."),
    FIELD(GeneSpec, pick, FIELD_ANY, .need = FIELD_OPTIONAL,
          .help = "Options with their weights, as {\"honey\": 3, \"cream\": 1}, or a list of equal "
                  "ones. An option is a colour, a number or any word."),
    FIELD(GeneSpec, value, FIELD_ANY, .need = FIELD_OPTIONAL,
          .help = "Nothing drawn: a number, or an expression over the genes above it."),
};

const FieldTable gene_table = {"gene",
                               "A value that each seed draws. Give one of the three fields.",
                               FIELDS(GeneSpec, gene_fields)};

typedef struct {
    const Scope *scope;
    double share;     /* this seed's draw, in [0, 1) */
    const Value *pin; /* or NULL */
    Error *error;
} Draw;

static bool evaluate(Value *out, const cJSON *json, const Draw *draw) {
    if (cJSON_IsString(json)) {
        return expression_evaluate(out, json->valuestring, draw->scope, draw->error);
    }
    *out = value_number(json->valuedouble);
    return cJSON_IsNumber(json) || FAIL(draw->error, ERROR_WRONG_TYPE,
                                        "expected a number, but found %s", json_type_name(json));
}

static bool evaluate_number(double *out, const cJSON *json, const Draw *draw) {
    Value value;
    return evaluate(&value, json, draw) && scope_to_number(out, &value, draw->error);
}

bool value_from_json(Value *out, const cJSON *json, Error *error) {
    if (cJSON_IsString(json) && strlen(json->valuestring) <= NAME_MAX_BYTES) {
        *out = value_word(json->valuestring, strlen(json->valuestring));
        return true;
    }
    *out = value_number(json->valuedouble);
    return cJSON_IsNumber(json) ||
           FAIL(error, ERROR_WRONG_TYPE, "expected a number or a word of up to %d bytes",
                NAME_MAX_BYTES);
}

/* Keeps three digits of the span, so that a gene as printed is the gene exactly. */
static double round_within(double value, double low, double high) {
    double steps = 1;
    while ((high - low) * steps < 99.999 && steps < 1e12) {
        steps *= 10;
    }
    return fmin(fmax(floor(value * steps + 0.5) / steps, low), high);
}

static bool draw_between(Value *out, const cJSON *range, const Draw *draw) {
    double ends[2];
    if (!cJSON_IsArray(range) || cJSON_GetArraySize(range) != 2) {
        return FAIL(draw->error, ERROR_WRONG_TYPE, "expected [low, high]");
    }
    for (int i = 0; i < 2; i++) {
        if (!evaluate_number(&ends[i], cJSON_GetArrayItem(range, i), draw)) {
            return FAIL_WITHIN(draw->error, "%d", i);
        }
    }
    if (ends[0] > ends[1] || !isfinite(ends[1] - ends[0])) {
        return FAIL(draw->error, ERROR_OUT_OF_RANGE, "%g to %g is not a range from low to high",
                    ends[0], ends[1]);
    }
    double drawn = ends[0] + (ends[1] - ends[0]) * draw->share;
    *out = draw->pin ? *draw->pin : value_number(round_within(drawn, ends[0], ends[1]));
    return (out->kind == VALUE_NUMBER && out->number >= ends[0] && out->number <= ends[1]) ||
           FAIL(draw->error, ERROR_OUT_OF_RANGE, "cannot be pinned to %s: it runs from %g to %g",
                value_text(out).text, ends[0], ends[1]);
}

static bool read_option(Value *out, double *weight, const cJSON *options, const cJSON *option,
                        const Draw *draw) {
    *weight = 1;
    if (cJSON_IsArray(options)) {
        return value_from_json(out, option, draw->error);
    }
    cJSON key = {.type = cJSON_String, .valuestring = option->string};
    bool read =
        value_from_json(out, &key, draw->error) && evaluate_number(weight, option, draw) &&
        ((*weight >= 0 && *weight <= 1e9) ||
         FAIL(draw->error, ERROR_OUT_OF_RANGE, "a weight is from 0 to 1e9, not %g", *weight));
    return read || FAIL_WITHIN(draw->error, "%s", option->string);
}

static bool pin_option(Value *out, const cJSON *options, const Draw *draw) {
    ValueText wanted = value_text(draw->pin);
    Suggestion suggestion = suggestion_for(wanted.text);
    const cJSON *option;
    cJSON_ArrayForEach (option, options) {
        double weight;
        if (!read_option(out, &weight, options, option, draw)) {
            return false;
        }
        if (name_equal(value_text(out).text, wanted.text)) {
            return true;
        }
        if (out->kind == VALUE_WORD) {
            suggestion_offer(&suggestion, option->string ? option->string : option->valuestring);
        }
    }
    return FAIL_UNKNOWN(draw->error, &suggestion, "option");
}

static bool draw_pick(Value *out, const cJSON *options, const Draw *draw) {
    double total = 0;
    double weight;
    const cJSON *option;
    cJSON_ArrayForEach (option, options) {
        if (!read_option(out, &weight, options, option, draw)) {
            return false;
        }
        total += weight;
    }
    if (total <= 0) {
        return FAIL(draw->error, ERROR_OUT_OF_RANGE, "a pick needs an option with some weight");
    }
    if (draw->pin) {
        return pin_option(out, options, draw);
    }
    double reached = 0;
    for (option = options->child; option && reached <= draw->share * total; option = option->next) {
        read_option(out, &weight, options, option, draw);
        reached += weight;
    }
    return true;
}

static bool draw_gene(Value *out, const cJSON *json, const Draw *draw, Arena *arena) {
    GeneSpec spec;
    if (!fields_read(&spec, &gene_table, json,
                     &(FieldReader){.arena = arena, .error = draw->error})) {
        return false;
    }
    if (!!spec.between + !!spec.pick + !!spec.value != 1) {
        return FAIL(draw->error, ERROR_CONFLICT, "a gene has one of between, pick and value");
    }
    if (spec.between) {
        return draw_between(out, spec.between, draw) || FAIL_WITHIN(draw->error, "between");
    }
    if (spec.pick) {
        return draw_pick(out, spec.pick, draw) || FAIL_WITHIN(draw->error, "pick");
    }
    if (!evaluate(out, spec.value, draw)) {
        return FAIL_WITHIN(draw->error, "value");
    }
    *out = draw->pin ? *draw->pin : *out;
    return true;
}

bool genes_draw(Scope *scope, const cJSON *section, const cJSON *pins, uint32_t seed, Arena *arena,
                Error *error) {
    scope->genes = (Bindings){ARENA_NEW(arena, Binding, cJSON_GetArraySize(section), error), 0};
    if (!scope->genes.items) {
        return false;
    }
    Random streams = random_named(random_from_seed(seed), "genes");
    const cJSON *json;
    cJSON_ArrayForEach (json, section) {
        Scope own = *scope;
        own.stream = random_named(streams, json->string);
        Random stream = own.stream;
        const cJSON *pin = json_get(pins, json->string);
        Value pinned;
        Draw draw = {&own, random_unit(&stream), pin ? &pinned : NULL, error};
        Binding *gene = &scope->genes.items[scope->genes.count];
        gene->name = json->string;
        if (!scope_check_name(gene->name, error) ||
            (pin && !value_from_json(&pinned, pin, error)) ||
            !draw_gene(&gene->value, json, &draw, arena)) {
            return FAIL_WITHIN(error, "genes.%s", gene->name);
        }
        scope->genes.count++;
    }
    return true;
}

ValueText value_text(const Value *value) {
    ValueText out;
    if (value->kind == VALUE_NUMBER) {
        snprintf(out.text, sizeof out.text, "%.10g", value->number);
    } else {
        snprintf(out.text, sizeof out.text, "%s",
                 value->kind == VALUE_WORD ? value->word : color_text(value->color).text);
    }
    return out;
}

cJSON *genes_json(Bindings genes) {
    cJSON *object = cJSON_CreateObject();
    for (int i = 0; i < genes.count; i++) {
        const Value *value = &genes.items[i].value;
        json_put(object, genes.items[i].name,
                 value->kind == VALUE_NUMBER ? cJSON_CreateNumber(value->number)
                                             : json_format("%s", value_text(value).text));
    }
    return object;
}
