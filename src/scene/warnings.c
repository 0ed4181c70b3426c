#include "scene/warnings_survey.h"

#include "base/clock.h"
#include "profile/attachments.h"

#include <stdarg.h>
#include <stdio.h>

FieldPath path_to(const char *path, const char *step) {
    FieldPath out;
    snprintf(out.text, sizeof out.text, "%.190s%s%.64s", path, path[0] ? "." : "", step);
    return out;
}

bool survey_has_time(const Survey *survey) {
    return clock_ms() < survey->deadline;
}

bool survey_is_cleared(const Survey *survey, const char *path) {
    return cJSON_IsTrue(json_get(survey->findings, path));
}

void survey_clear(const Survey *survey, const char *path) {
    json_put(survey->findings, path, cJSON_CreateTrue());
}

void survey_report(const Survey *survey, const char *path, const char *word, ErrorCode code,
                   const char *format, ...) {
    FieldPath narrow = path_to(path, word ? word : "");
    const char *key = word ? narrow.text : path;
    if (!survey->only_clears && !json_get(survey->findings, key) && survey_has_time(survey)) {
        Error placed;
        char message[sizeof placed.message];
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(message, sizeof message, format, arguments);
        va_end(arguments);
        error_set(&placed, code, "%s", message);
        error_prefix(&placed, "%s", path);
        profile_blame(survey->profile, &placed);
        json_put(survey->findings, key, json_from_error(&placed));
    }
}

void survey_suspect(const Survey *survey, const char *path, const char *reason) {
    if (profile_has_own(survey->profile, path)) {
        survey_report(survey, path, NULL, ERROR_NO_EFFECT, "this has no effect: %s", reason);
    }
}

/* All but the parts is the same for every seed. */
static void look_at(Survey *survey, const Bundle *bundle, ProfileOptions options, bool whole) {
    Arena arena = arena_make(ARENA_JOB_LIMIT);
    Profile profile;
    if (survey_has_time(survey) &&
        profile_resolve(&profile, bundle, &options, &arena, &(Error){0})) {
        survey->profile = &profile;
        survey->arena = &arena;
        if (whole) {
            survey_settings(survey);
            survey_names(survey);
            survey_states(survey);
            survey_cameras(survey);
            survey_words(survey);
            survey_removals(survey);
        }
        survey_parts(survey);
    }
    survey->profile = NULL;
    survey->arena = NULL;
    arena_free(&arena);
}

/* Form 0 is the base, and then come the variants. */
static void look_at_form(Survey *survey, const Bundle *bundle, ProfileOptions options, int form,
                         bool whole) {
    const cJSON *variant = form > 0 ? cJSON_GetArrayItem(bundle_variants(bundle), form - 1) : NULL;
    const char *name = variant ? variant->string : NULL;
    options.variants = (NameList){&name, name != NULL};
    look_at(survey, bundle, options, whole);
}

static bool lacks_a_part(const Survey *survey) {
    bool lacks = false;
    for (const cJSON *finding = survey->findings ? survey->findings->child : NULL; finding;
         finding = finding->next) {
        lacks |= name_equal(json_text(finding, "code"), error_code_name(ERROR_NO_EFFECT)) &&
                 path_has_suffix(finding->string, ".when");
    }
    return lacks;
}

static void look_at_all(Survey *survey, const Bundle *bundle, const ProfileOptions *options) {
    ProfileOptions unpinned = {options->seed, .set = options->set};
    int forms = 1 + cJSON_GetArraySize(bundle_variants(bundle));
    for (int form = 0; form < forms; form++) {
        look_at_form(survey, bundle, unpinned, form, true);
    }
    if (options->variants.count > 1 || options->gene) {
        look_at(survey, bundle, *options, true);
    }
    /* What `set` has made idle is no fault of the file's. */
    if (options->set) {
        survey->only_clears = true;
        look_at(survey, bundle, (ProfileOptions){options->seed}, true);
        survey->only_clears = false;
    }
    for (unpinned.seed = 1; lacks_a_part(survey) && unpinned.seed <= SURVEY_SEEDS;
         unpinned.seed++) {
        look_at_form(survey, bundle, unpinned, (int)unpinned.seed % forms, false);
    }
}

/* Takes `warning`. */
static void add_warning(cJSON *holder, cJSON *warning) {
    cJSON *list = json_get(holder, "warnings");
    if (!cJSON_AddItemToArray(list ? list : cJSON_AddArrayToObject(holder, "warnings"), warning)) {
        cJSON_Delete(warning);
    }
}

void warnings_add(cJSON *holder, const Bundle *bundle, const ProfileOptions *options) {
    Survey survey = {.findings = cJSON_CreateObject(),
                     .deadline = clock_ms() + 1000 * SURVEY_MOST_SECONDS};
    Bundle without_meshes = *bundle;
    cJSON *document = json_copy(bundle->document);
    attachments_abridge(document);
    without_meshes.document = document;
    look_at_all(&survey, &without_meshes, options);
    bool is_whole = survey_has_time(&survey);
    const cJSON *finding;
    cJSON_ArrayForEach (finding, survey.findings) {
        if (is_whole && cJSON_IsObject(finding)) {
            add_warning(holder, json_copy(finding));
        }
    }
    if (!is_whole) {
        Error warning;
        error_set(&warning, ERROR_LIMIT, "%s is too large to be searched for slips in %d s",
                  json_text(document, "name"), SURVEY_MOST_SECONDS);
        add_warning(holder, json_from_error(&warning));
    }
    cJSON_Delete(survey.findings);
    cJSON_Delete(document);
}

static bool is_given(const cJSON *fields, const char *name) {
    return json_get(fields, name) && !cJSON_IsNull(json_get(fields, name));
}

void warnings_add_for_request(cJSON *holder, const cJSON *fields) {
    static const struct {
        const char *field, *other;
        bool needs;
    } pairs[] = {
        {"seed", "seeds"}, {"state", "states"}, {"time", "times"}, {"tolerance", "baseline", true}};
    for (int i = 0; i < COUNT_OF(pairs); i++) {
        if (is_given(fields, pairs[i].field) &&
            is_given(fields, pairs[i].other) != pairs[i].needs) {
            Error warning;
            error_set(&warning, ERROR_NO_EFFECT, "this has no effect %s `%s`",
                      pairs[i].needs ? "without" : "beside", pairs[i].other);
            error_prefix(&warning, "%s", pairs[i].field);
            add_warning(holder, json_from_error(&warning));
        }
    }
}
