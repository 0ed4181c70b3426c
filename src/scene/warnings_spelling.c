/* Names that a profile coins by using them, so that a slip makes a new one in place of an error. */
#include "scene/warnings_survey.h"

#include "profile/patch.h"
#include "sim/rig.h"

/* Stricter than a suggestion for a name that is known to be wrong, and walk2 is no slip for walk1.
 */
static bool is_slip(const char *name, const char *meant) {
    Suggestion suggestion = suggestion_for(name);
    suggestion_offer(&suggestion, meant);
    size_t stem = strcspn(name, "0123456789");
    bool numbered = stem == strcspn(meant, "0123456789") && strncasecmp(name, meant, stem) == 0;
    return suggestion.distance > 0 && suggestion.distance <= (strlen(meant) < 7 ? 1 : 2) &&
           !numbered;
}

static void add_vote(cJSON *votes, const char *name, double weight) {
    json_put(votes, name, cJSON_CreateNumber(json_number(votes, name) + weight));
}

/* A motion's "state" is one name or a list. */
static const cJSON *next_state(const cJSON *motion, const cJSON *previous) {
    const cJSON *named = json_get(motion, "state");
    const cJSON *next = cJSON_IsArray(named) ? (previous ? previous->next : named->child)
                                             : (previous ? NULL : named);
    return cJSON_IsString(next) ? next : NULL;
}

/* Of two that are alike, the one that more motions name is meant, or else the earlier. */
static const char *state_meant(const cJSON *votes, const char *name) {
    bool is_earlier = true;
    for (const cJSON *other = votes->child; other; other = other->next) {
        double lead = other->valuedouble - json_number(votes, name);
        is_earlier &= !name_equal(other->string, name);
        if ((lead > 0 || (lead == 0 && is_earlier)) && is_slip(name, other->string)) {
            return other->string;
        }
    }
    return NULL;
}

void survey_states(const Survey *survey) {
    const double declared = 1e6;
    const ProfileSpec *spec = &survey->profile->spec;
    cJSON *votes = cJSON_CreateObject();
    const cJSON *each;
    add_vote(votes, RIG_RESTING_STATE, declared);
    cJSON_ArrayForEach (each, spec->states) {
        add_vote(votes, each->string, declared);
    }
    cJSON_ArrayForEach (each, spec->motions) {
        for (const cJSON *state = next_state(each, NULL); state; state = next_state(each, state)) {
            add_vote(votes, state->valuestring, 1);
        }
    }
    cJSON_ArrayForEach (each, spec->motions) {
        for (const cJSON *state = next_state(each, NULL); state; state = next_state(each, state)) {
            const char *name = state->valuestring;
            const char *meant =
                votes && json_number(votes, name) < declared ? state_meant(votes, name) : NULL;
            if (meant) {
                Error slip;
                error_set(&slip, ERROR_LIKELY_SLIP,
                          "\"%s\" makes a new state beside \"%s\"; if both are meant, list both in "
                          "`states`",
                          name, meant);
                survey_report(survey, path_to(path_to("motions", each->string).text, "state").text,
                              name, &slip);
            }
        }
    }
    cJSON_Delete(votes);
}

typedef struct {
    const Survey *survey;
    const char *path; /* of the expression in hand */
    cJSON *compared;  /* for each trait, the words as keys */
} WordSearch;

static void check_option(const WordSearch *search, const char *gene, const cJSON *options,
                         const char *word) {
    Suggestion suggestion = suggestion_for(word);
    for (const cJSON *option = options->child; option; option = option->next) {
        const char *name = option->string ? option->string : cJSON_GetStringValue(option);
        suggestion_offer(&suggestion, name ? name : "");
    }
    /* An heir may narrow a pick, and leave its base's tests of the other options idle. */
    if (suggestion.distance > 0 && suggestion.nearest &&
        (profile_has_own(search->survey->profile, search->path) ||
         is_slip(word, suggestion.nearest))) {
        Error slip;
        suggestion_report(&suggestion, ERROR_LIKELY_SLIP, "option", &slip);
        error_append(&slip, " (%s is never that)", gene);
        survey_report(search->survey, search->path, word, &slip);
    } else {
        survey_clear(search->survey, path_to(search->path, word).text);
    }
}

static void see_comparison(void *context, const char *name, const char *word) {
    const WordSearch *search = context;
    const ProfileSpec *spec = &search->survey->profile->spec;
    const cJSON *options = json_get(json_get(spec->genes, name), "pick");
    if (options) {
        check_option(search, name, options, word);
    } else if (json_get(spec->traits, name)) {
        cJSON *words = json_get(search->compared, name);
        json_put(words ? words : cJSON_AddObjectToObject(search->compared, name), word,
                 cJSON_CreateTrue());
    }
}

static void search_words(WordSearch search, const cJSON *node) {
    if (cJSON_IsString(node)) {
        expression_find_comparisons(node->valuestring, see_comparison, &search);
    }
    const char *path = search.path;
    for (const cJSON *member = node->child; member; member = member->next) {
        if (member->child || (cJSON_IsString(member) && strchr(member->valuestring, '\''))) {
            FieldPath inner = path_to(path, member->string ? member->string : "");
            search.path = member->string ? inner.text : path;
            search_words(search, member);
        }
    }
}

void survey_words(const Survey *survey) {
    WordSearch search = {survey, "", cJSON_CreateObject()};
    search_words(search, survey->profile->document);
    const cJSON *words;
    cJSON_ArrayForEach (words, search.compared) {
        const char *value = json_text(survey->profile->spec.traits, words->string);
        for (const cJSON *word = words->child; word && !json_get(words, value); word = word->next) {
            if (is_slip(value, word->string)) {
                Error slip;
                error_set(&slip, ERROR_LIKELY_SLIP,
                          "nothing tests for \"%s\"; did you mean \"%s\"?", value, word->string);
                survey_report(survey, path_to("traits", words->string).text, value, &slip);
            }
        }
    }
    cJSON_Delete(search.compared);
}

static bool is_in_some_file(const Bundle *bundle, const char *path) {
    bool found = false;
    for (int i = 0; i < bundle->layer_count; i++) {
        const cJSON *written = patch_find(bundle->layers[i].root, path);
        found |= written && !cJSON_IsNull(written);
    }
    return found;
}

/* `patched` is what `patch` has been applied to. */
static void search_removals(const Survey *survey, const cJSON *patch, const cJSON *patched,
                            const char *path) {
    for (const cJSON *change = cJSON_IsObject(patch) && cJSON_IsObject(patched) ? patch->child
                                                                                : NULL;
         change; change = change->next) {
        if (cJSON_IsObject(change)) {
            search_removals(survey, change, json_get(patched, change->string),
                            path_to(path, change->string).text);
        }
        for (const cJSON *left = cJSON_IsNull(change) ? patched->child : NULL; left;
             left = left->next) {
            FieldPath removed = path_to(path, change->string);
            if (is_slip(change->string, left->string) &&
                !is_in_some_file(survey->profile->bundle, removed.text)) {
                Error slip;
                error_set(&slip, ERROR_LIKELY_SLIP, "this removes nothing; did you mean \"%s\"?",
                          left->string);
                survey_report(survey, removed.text, NULL, &slip);
            }
        }
    }
}

void survey_removals(const Survey *survey) {
    const Profile *profile = survey->profile;
    const Bundle *bundle = profile->bundle;
    NameList variants = profile->options.variants;
    search_removals(survey, bundle->layers[bundle->layer_count - 1].root, profile->document, "");
    for (int i = 0; i < variants.count; i++) {
        search_removals(survey, json_get(bundle_variants(bundle), variants.names[i]),
                        profile->document, "");
    }
}
