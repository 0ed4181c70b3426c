#include "golden/coverage.h"

static bool is_listed(NameList list, const char *name) {
    return choice_find(&(Choices){list.names, sizeof list.names[0], list.count}, name) >= 0;
}

static bool share_a_source(const cJSON *a, const cJSON *b) {
    if (!cJSON_IsArray(a) && !cJSON_IsArray(b)) {
        return cJSON_IsString(a) && cJSON_IsString(b) ? name_equal(a->valuestring, b->valuestring)
                                                      : json_hash(0, a) == json_hash(0, b);
    }
    const cJSON *list = cJSON_IsArray(a) ? a : b;
    bool shared = false;
    for (const cJSON *member = list->child; member; member = member->next) {
        shared |= share_a_source(member, list == a ? b : a);
    }
    return shared;
}

bool suite_case_concerns(const Suite *suite, int index, const cJSON *profiles) {
    const cJSON *own = suite_case(suite, index)->sheet.picture.asset.profile;
    return !profiles || !own || share_a_source(own, profiles);
}

static bool names_entry(const cJSON *source, const LibraryEntry *entry) {
    const char *reference = cJSON_GetStringValue(source);
    if (reference) {
        return library_is_path(reference) ? path_is_within(reference, entry->origin)
                                          : name_equal(reference, entry->name);
    }
    if (!source) {
        return true; /* a roster of every profile */
    }
    bool named = false;
    for (const cJSON *member = cJSON_IsArray(source) ? source->child : NULL; member;
         member = member->next) {
        named |= names_entry(member, entry);
    }
    return named;
}

bool suite_find_uncovered(NameList *out, const Suite *suite, Arena *arena, Error *error) {
    LibraryList list;
    if (!library_list(&list, &suite->library, arena, error)) {
        return false;
    }
    *out = (NameList){ARENA_NEW(arena, const char *, list.count, error), 0};
    for (int i = 0; out->names && i < list.count; i++) {
        bool covered = is_listed(suite->spec.skip, list.entries[i].name);
        for (int index = 0; !covered && index < suite->spec.cases.count; index++) {
            covered = names_entry(suite_case(suite, index)->sheet.picture.asset.profile,
                                  &list.entries[i]);
        }
        if (!covered) {
            out->names[out->count++] = list.entries[i].name;
        }
    }
    return out->names != NULL;
}

static void add_sources(cJSON *list, const cJSON *source) {
    for (const cJSON *member = cJSON_IsArray(source) ? source->child : NULL; member;
         member = member->next) {
        add_sources(list, member);
    }
    bool known = !source || cJSON_IsArray(source);
    for (const cJSON *other = list->child; !known && other; other = other->next) {
        known = json_hash(0, other) == json_hash(0, source);
    }
    if (!known) {
        cJSON_AddItemToArray(list, json_copy(source));
    }
}

bool suite_load_profiles(ProfileList *out, const AssetRequest *request, const char *golden,
                         Arena *arena, Error *error) {
    Suite suite;
    if (request->profile) {
        return library_open(&suite.library, request->profiles, error) &&
               profile_list_load(out, request->profile, &suite.library, false, arena, error);
    }
    cJSON *list = json_own(cJSON_CreateArray(), arena, error);
    if (!list ||
        !suite_load(&suite, &(SuiteRequest){.golden = golden, .profiles = request->profiles}, arena,
                    error)) {
        return false;
    }
    for (int i = 0; i < suite.spec.cases.count; i++) {
        add_sources(list, suite_case(&suite, i)->sheet.picture.asset.profile);
    }
    if (!list->child) {
        error_set(error, ERROR_MISSING_FIELD, "no case names a profile");
        return FAIL_IN_FILE(error, suite.document.file);
    }
    return profile_list_load(out, list, &suite.library, false, arena, error);
}
