/* Genes: the values that a seed draws, each from a stream of its own. */
#pragma once

#include "base/fields.h"
#include "profile/scope.h"

typedef struct {
    const cJSON *between, *pick, *value;
} GeneSpec;

extern const FieldTable gene_table;

/* Draws each gene of `section` into `scope->genes`, in order, so that one may read those before
 * it. `pins` is an object of values that replace the draw, or NULL. */
bool genes_draw(Scope *scope, const cJSON *section, const cJSON *pins, uint32_t seed, Arena *arena,
                Error *error);

/* A number or a word, taken as it is and not as an expression. */
bool value_from_json(Value *out, const cJSON *json, Error *error);
/* Numbers as numbers, the rest as text. */
cJSON *genes_json(Bindings genes);

typedef struct {
    char text[NAME_MAX_BYTES + 1];
} ValueText;

ValueText value_text(const Value *value);
