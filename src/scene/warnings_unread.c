/* Names that no expression reads, and parts that no seed builds. */
#include "scene/warnings_survey.h"

#include "creature/creature.h"

/* A colour may be an option of a pick, or stand in for a built-in one that is some field's default.
 */
static bool is_read(const cJSON *document, const cJSON *entry, bool is_color) {
    bool read = is_color && color_find(entry->string, &(Color){0});
    const cJSON *gene;
    cJSON_ArrayForEach (gene, json_get(document, "genes")) {
        read |= is_color && json_get(json_get(gene, "pick"), entry->string);
    }
    return read || expression_mentions(document, entry->string);
}

/* With no base, a profile may be a plan, or merged with one, and have traits to spare. */
void survey_names(const Survey *survey) {
    static const char *const sections[] = {"colors", "genes", "traits"};
    const cJSON *document = survey->profile->document;
    int count = COUNT_OF(sections) - (survey->profile->bundle->layer_count == 1);
    for (int i = 0; i < count; i++) {
        const cJSON *entry;
        cJSON_ArrayForEach (entry, json_get(document, sections[i])) {
            FieldPath path = path_to(sections[i], entry->string);
            if (!survey_has_time(survey) || survey_is_cleared(survey, path.text)) {
                continue;
            }
            if (is_read(document, entry, i == 0)) {
                survey_clear(survey, path.text);
            } else {
                survey_suspect(survey, path.text, "no expression reads it");
            }
        }
    }
}

static FieldPath path_of_when(const cJSON *part) {
    return path_to(path_to("parts", part->string).text, "when");
}

/* A `when` that is plain false, or that reads a trait, is a switch that someone may leave off. */
static bool is_in_doubt(const Survey *survey, const cJSON *part) {
    const cJSON *when = json_get(part, "when");
    bool doubted = cJSON_IsString(when) && survey_has_time(survey) &&
                   !name_equal(when->valuestring, "false") &&
                   !survey_is_cleared(survey, path_of_when(part).text) &&
                   profile_has_own(survey->profile, path_of_when(part).text);
    Bindings traits = survey->profile->scope.traits;
    for (int i = 0; doubted && i < traits.count; i++) {
        doubted = !expression_mentions(when, traits.items[i].name);
    }
    return doubted;
}

void survey_parts(const Survey *survey) {
    bool any = false;
    const cJSON *part;
    cJSON_ArrayForEach (part, survey->profile->spec.parts) {
        any |= is_in_doubt(survey, part);
    }
    Creature creature;
    if (!any || !creature_count_copies(&creature, survey->profile, survey->arena, &(Error){0})) {
        return;
    }
    for (const PartEntry *entry = creature.entries; entry < creature.entries + creature.entry_count;
         entry++) {
        bool is_tried = entry->parent == NO_PART || creature.entries[entry->parent].count > 0;
        if (is_tried && is_in_doubt(survey, entry->json)) {
            if (entry->count > 0) {
                survey_clear(survey, path_of_when(entry->json).text);
            } else {
                survey_report(survey, path_of_when(entry->json).text, NULL, ERROR_NO_EFFECT,
                              "the part is never built: this holds for no copy, in %d seeds",
                              SURVEY_SEEDS);
            }
        }
    }
}
