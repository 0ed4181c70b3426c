#include "unseen/individuals.h"

#include "profile/genes.h"
#include "profile/model_files.h"
#include "profile/patch.h"

enum {
    MORE_SEEDS = 12,
    SEEDS_FOR_WEIGHTS = 300
};

typedef struct {
    Individuals *list;
    const ProfileChange *change;
    const char *variant; /* that those in hand are of, or NULL */
    const char *label;   /* what theirs begin with */
    bool is_edited;      /* that variant is, or there is none */
    Profile own[SIDES];  /* the case's own individual, in that variant */
    Arena *arena;
    Error *error;
} Lister;

bool individual_load(Bundle *out, const ProfileVersion *version, const char *variant, Arena *arena,
                     Error *error) {
    cJSON *document = json_own(json_copy(version->document), arena, error);
    if (!document) {
        return false;
    }
    if (version->files) {
        json_put(document, "files", json_copy(version->files));
    }
    if (version->model_files) {
        json_put(document, MODEL_FILES, json_copy(version->model_files));
    }
    if (variant) {
        patch_merge(document, json_get(version->variants, variant));
    }
    return bundle_load(out, document, &version->library, arena, error);
}

static bool add(const Lister *lister, Individual individual) {
    if (!individual.label ||
        !stored_list_reserve(lister->list, sizeof individual, lister->arena, lister->error)) {
        return false;
    }
    lister->list->items[lister->list->count++] = individual;
    return true;
}

static Individual like_own(const Lister *lister) {
    const ProfileOptions *options = &lister->change->options;
    return (Individual){lister->label,
                        lister->variant,
                        options->seed,
                        {options->gene, options->gene},
                        .always = true};
}

/* How many values of a gene are tried: its options, or the two ends of its range. */
static int value_count(const cJSON *gene) {
    return json_get(gene, "between") ? 2 : cJSON_GetArraySize(json_get(gene, "pick"));
}

/* NULL when this version cannot have it. */
static cJSON *pin_for(const Profile *profile, const cJSON *current_gene, int index) {
    const cJSON *gene = json_get(profile->spec.genes, current_gene->string);
    const cJSON *option = cJSON_GetArrayItem(json_get(current_gene, "pick"), index);
    const cJSON *end = cJSON_GetArrayItem(json_get(gene, "between"), index);
    if (option) {
        cJSON *pin = option->string ? cJSON_CreateString(option->string) : json_copy(option);
        const cJSON *other;
        cJSON_ArrayForEach (other, json_get(gene, "pick")) {
            if (other->string && cJSON_IsString(pin) ? name_equal(other->string, pin->valuestring)
                                                     : cJSON_Compare(other, pin, false)) {
                return pin;
            }
        }
        cJSON_Delete(pin);
        return NULL;
    }
    Value value;
    if (cJSON_IsString(end) &&
        expression_evaluate(&value, end->valuestring, &profile->scope, &(Error){0})) {
        return cJSON_CreateNumber(value.number);
    }
    return cJSON_IsNumber(end) ? json_copy(end) : NULL;
}

/* With `only`, pins that gene to its value `row`. Otherwise pins every gene, in a pattern that
 * gives each of its values to some row, and does not keep neighbours in step. */
static bool add_pinned(const Lister *lister, const cJSON *only, int row) {
    Individual individual = like_own(lister);
    for (int side = 0; side < SIDES; side++) {
        const cJSON *own = individual.genes[side];
        cJSON *pins =
            json_own(own ? json_copy(own) : cJSON_CreateObject(), lister->arena, lister->error);
        int number = 0;
        const cJSON *gene;
        cJSON_ArrayForEach (gene, (pins ? lister->own[CURRENT].spec.genes : NULL)) {
            int count = value_count(gene);
            int index = only ? row : (row + number++ * (1 + row / max_int(count, 1)));
            cJSON *pin = count > 0 && (!only || gene == only)
                             ? pin_for(&lister->own[side], gene, index % count)
                             : NULL;
            if (pin) {
                json_put(pins, gene->string, pin);
            }
        }
        if (!pins) {
            return false;
        }
        individual.genes[side] = pins;
    }
    const cJSON *pin;
    cJSON_ArrayForEach (pin, individual.genes[CURRENT]) {
        Value value;
        if (individual.label && (!only || name_equal(pin->string, only->string)) &&
            value_from_json(&value, pin, &(Error){0})) {
            individual.label =
                arena_printf(lister->arena, lister->error, "%s%s%s %s", individual.label,
                             individual.label[0] ? ", " : "", pin->string, value_text(&value).text);
        }
    }
    individual.always = !only && lister->is_edited;
    return add(lister, individual);
}

static bool add_genes(const Lister *lister) {
    bool added = true;
    int rows = 0;
    const cJSON *gene;
    cJSON_ArrayForEach (gene, lister->own[CURRENT].spec.genes) {
        rows = max_int(rows, value_count(gene));
        for (int i = 0; added && lister->is_edited && i < value_count(gene); i++) {
            added = add_pinned(lister, gene, i);
        }
    }
    for (int row = 0; added && row < rows; row++) {
        added = add_pinned(lister, NULL, row);
    }
    return added;
}

static bool picks_differ(const Lister *lister, uint32_t seed) {
    Arena scratch = arena_make(lister->arena->limit);
    Scope scopes[SIDES];
    bool drawn = true;
    for (int side = 0; side < SIDES; side++) {
        scopes[side] = lister->own[side].scope;
        drawn &= genes_draw(&scopes[side], lister->own[side].spec.genes, NULL, seed, &scratch,
                            &(Error){0});
    }
    bool differ = false;
    for (int i = 0; drawn && i < scopes[CURRENT].genes.count; i++) {
        const Binding *gene = &scopes[CURRENT].genes.items[i];
        const Value *before = bindings_find(scopes[APPROVED].genes, gene->name);
        differ |= json_get(json_get(lister->own[CURRENT].spec.genes, gene->name), "pick") &&
                  before && !name_equal(value_text(before).text, value_text(&gene->value).text);
    }
    arena_free(&scratch);
    return differ;
}

/* A changed weight shows only in the few seeds whose draw lies between the old and the new. */
static bool add_seeds(const Lister *lister) {
    bool edited = json_hash(0, lister->own[APPROVED].spec.genes) !=
                  json_hash(0, lister->own[CURRENT].spec.genes);
    bool varies = lister->own[CURRENT].spec.genes ||
                  expression_mentions(lister->own[CURRENT].document, "random");
    int last = edited ? SEEDS_FOR_WEIGHTS : varies ? MORE_SEEDS : 0;
    bool added = true;
    for (uint32_t seed = 1, found = 0; added && (int)seed <= last && found < MORE_SEEDS; seed++) {
        if (seed <= MORE_SEEDS || picks_differ(lister, seed)) {
            found += seed > MORE_SEEDS;
            const char *label = arena_printf(lister->arena, lister->error, "%s%sseed %u",
                                             lister->label, lister->label[0] ? ", " : "", seed);
            added = add(lister, (Individual){label, lister->variant, seed});
        }
    }
    return added;
}

/* One that cannot be read has no genes to go through. The search reports it. */
static bool add_kin(Lister *lister) {
    const ProfileChange *change = lister->change;
    for (int side = 0; side < SIDES; side++) {
        Bundle *bundle = ARENA_NEW(lister->arena, Bundle, 1, lister->error);
        if (!bundle ||
            !individual_load(bundle, side == APPROVED ? &change->approved : &change->current,
                             lister->variant, lister->arena, lister->error) ||
            !profile_resolve(&lister->own[side], bundle, &(ProfileOptions){change->options.seed},
                             lister->arena, lister->error)) {
            return error_status(lister->error) == STATUS_BAD_INPUT;
        }
    }
    return add_genes(lister) && (!lister->is_edited || add_seeds(lister));
}

static bool add_own(Lister *lister) {
    return add(lister, like_own(lister));
}

/* Takes the step with no variant, and then with each that both versions have. */
static bool in_each_variant(Lister lister, bool (*step)(Lister *lister)) {
    bool added = step(&lister);
    const cJSON *variant;
    cJSON_ArrayForEach (variant, lister.change->current.variants) {
        const cJSON *approved = json_get(lister.change->approved.variants, variant->string);
        lister.variant = variant->string;
        lister.label = arena_printf(lister.arena, lister.error, "variant %s", variant->string);
        lister.is_edited = json_hash(0, approved) != json_hash(0, variant);
        added = added && lister.label && (!approved || step(&lister));
    }
    return added;
}

bool individuals_list(Individuals *out, const ProfileChange *change, Arena *arena, Error *error) {
    Lister lister = {out,
                     change,
                     .label = change->is_plain ? "with no variant" : "",
                     .is_edited = true,
                     .arena = arena,
                     .error = error};
    *out = (Individuals){0};
    return in_each_variant(lister, add_own) && in_each_variant(lister, add_kin);
}
