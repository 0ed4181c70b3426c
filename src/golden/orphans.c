#include "golden/orphans.h"

#include "golden/manifest.h"

typedef struct {
    const Suite *suite;
    NameList entries; /* of the suite's folder */
    const char **paths;
    bool *claimed;
    STORED_LIST(const char *) found;
    Arena *arena;
    Error *error;
} Search;

static int find_name(NameList list, const char *name) {
    return choice_find(&(Choices){list.names, sizeof list.names[0], list.count}, name);
}

/* Whether a case has its goldens in that entry. Of two spellings, the suite's own is used. */
static bool is_claimed(const Search *search, const char *entry) {
    const SuiteSpec *spec = &search->suite->spec;
    const char *mark = strchr(entry, '@');
    int index = 0;
    while (index < spec->cases.count &&
           !name_equal_span(spec->cases.names[index], entry, strcspn(entry, "@"))) {
        index++;
    }
    if (index == spec->cases.count) {
        return false;
    }
    NameList only = suite_case(search->suite, index)->environments;
    NameList all = {spec->environments.names, spec->environments.count};
    int environment = mark ? find_name(all, mark + 1) : -1;
    if (mark ? environment < 0 || (only.count > 0 && find_name(only, mark + 1) < 0)
             : only.count > 0) {
        return false;
    }
    char own[2 * NAME_MAX_BYTES + 2];
    snprintf(own, sizeof own, "%s%s%s", spec->cases.names[index], mark ? "@" : "",
             mark ? all.names[environment] : "");
    for (int i = 0; strcmp(own, entry) != 0 && i < search->entries.count; i++) {
        if (strcmp(own, search->entries.names[i]) == 0) {
            return false;
        }
    }
    return true;
}

static bool begin_search(Search *search) {
    Arena *arena = search->arena;
    if (!folder_list(&search->entries, search->suite->folder, arena, search->error)) {
        return false;
    }
    int count = search->entries.count;
    search->paths = ARENA_NEW(arena, const char *, count, search->error);
    search->claimed = ARENA_NEW(arena, bool, count, search->error);
    bool ok = search->paths && search->claimed;
    for (int i = 0; ok && i < count; i++) {
        const char *entry = search->entries.names[i];
        search->paths[i] = manifest_path(search->suite->folder, entry, "", arena, search->error);
        search->claimed[i] = is_claimed(search, entry);
        ok = search->paths[i] != NULL;
    }
    /* A case's folder may be a link to another entry, which is then in use too. */
    for (int i = 0; ok && i < count; i++) {
        bool is_link = search->claimed[i] && path_is_link(search->paths[i]);
        for (int other = 0; is_link && other < count; other++) {
            search->claimed[other] |= path_is_within(search->paths[i], search->paths[other]);
        }
    }
    return ok;
}

static bool add_orphan(Search *search, const char *entry, const char *file) {
    const char *name = arena_printf(search->arena, search->error, "%s%s%s", entry, file ? "/" : "",
                                    file ? file : "");
    if (!name || !stored_list_reserve(&search->found, sizeof name, search->arena, search->error)) {
        return false;
    }
    search->found.items[search->found.count++] = name;
    return true;
}

static bool is_reference(const Suite *suite, const char *path) {
    bool found = false;
    for (int i = 0; !found && i < suite->spec.cases.count; i++) {
        const char *reference = suite_case(suite, i)->sheet.reference;
        found = reference && path_is_within(reference, path);
    }
    return found;
}

/* Nothing is known of a folder whose manifest cannot be read. Its own check reports that. */
static bool find_unlisted_pictures(Search *search, int index, Arena *scratch) {
    const char *folder = search->paths[index];
    Manifest manifest;
    NameList files;
    if (!manifest_load(&manifest, folder, scratch, &(Error){0}) ||
        !folder_list(&files, folder, scratch, &(Error){0})) {
        return true;
    }
    /* Any other folder is the user's own, unless it has the remains of goldens. */
    bool has_goldens = is_claimed(search, search->entries.names[index]);
    for (int i = 0; !search->claimed[index] && i < files.count; i++) {
        has_goldens |= path_has_suffix(files.names[i], PARTS_SUFFIX);
    }
    bool ok = true;
    for (int i = 0; ok && has_goldens && i < files.count; i++) {
        const char *file = files.names[i];
        if (path_has_suffix(file, TILE_SUFFIX) && !manifest_lists_picture(&manifest, file)) {
            const char *path = manifest_path(folder, file, "", scratch, search->error);
            ok = path && (!file_exists(path) || is_reference(search->suite, path) ||
                          add_orphan(search, search->entries.names[index], file));
        }
    }
    return ok;
}

static bool is_among(NameList paths, const char *path) {
    bool found = false;
    for (int i = 0; !found && i < paths.count; i++) {
        found = strcmp(paths.names[i], path) == 0;
    }
    return found;
}

bool suite_find_orphans(NameList *out, const Suite *suite, NameList tidy, Arena *arena,
                        Error *error) {
    Search search = {suite, .arena = arena, .error = error};
    bool ok = begin_search(&search);
    for (int i = 0; ok && i < search.entries.count; i++) {
        if (is_among(tidy, search.paths[i])) {
            continue;
        }
        Arena scratch = arena_make(ARENA_JOB_LIMIT);
        const char *manifest = manifest_path(search.paths[i], MANIFEST_FILE, "", &scratch, error);
        ok = manifest && (!search.claimed[i] && file_exists(manifest)
                              ? add_orphan(&search, search.entries.names[i], NULL)
                              : find_unlisted_pictures(&search, i, &scratch));
        arena_free(&scratch);
    }
    *out = (NameList){search.found.items, search.found.count};
    return ok;
}

/* The orphan that is most like a case so far. */
typedef struct {
    int likeness;
    const char *path;
} Candidate;

/* The number of hashes that they share. Creatures at rest may all have the same state hash. */
static int measure_likeness(const CaseResult *result, const Manifest *manifest) {
    int likeness = 0;
    for (int i = 0; i < result->tiles.count; i++) {
        const TileResult *tile = &result->tiles.items[i];
        const TileRecord *record = manifest_tile(manifest, tile->item.name);
        if (tile->reason != REASON_MISSING_GOLDEN) {
            return 0;
        }
        for (Stage stage = 0; record && stage < STAGE_COUNT; stage++) {
            likeness +=
                stage != STAGE_STATE &&
                stored_hashes_match(&record->hashes, stage, tile->hashes[stage]) == HASH_SAME;
        }
    }
    return likeness;
}

static void offer_orphan(Candidate *best, const RunResult *run, const char *path) {
    Arena scratch = arena_make(ARENA_JOB_LIMIT);
    Manifest manifest;
    bool loaded = manifest_load(&manifest, path, &scratch, &(Error){0});
    for (int i = 0; loaded && i < run->cases.count; i++) {
        int likeness = measure_likeness(&run->cases.items[i], &manifest);
        best[i] = likeness > best[i].likeness ? (Candidate){likeness, path} : best[i];
    }
    arena_free(&scratch);
}

static bool explain_rename(CaseResult *result, const char *from, const Suite *suite,
                           ResultMemory *memory, Error *error) {
    int index = suite_find_case(suite, result->name, error);
    const char *to =
        index < 0 ? NULL : suite_case_folder(suite, index, suite->folder, memory->arena, error);
    for (int i = 0; to && !folder_exists(to) && i < result->tiles.count; i++) {
        ResultItem *item = &result->tiles.items[i].item;
        item->message = result_printf(
            memory, "%s; if this case was renamed, move its goldens too: git mv \"%s\" \"%s\"",
            item->message, from, to);
    }
    return to != NULL;
}

bool suite_explain_renames(RunResult *run, const Suite *suite, Error *error) {
    bool any_missing = false;
    for (int i = 0; i < run->cases.count; i++) {
        const CaseResult *result = &run->cases.items[i];
        any_missing |=
            result->tiles.count > 0 && result->tiles.items[0].reason == REASON_MISSING_GOLDEN;
    }
    if (!any_missing) {
        return true;
    }
    Search search = {suite, .arena = run->memory.arena, .error = error};
    Candidate *best = ARENA_NEW(search.arena, Candidate, run->cases.count, error);
    bool ok = best && begin_search(&search);
    for (int i = 0; ok && i < search.entries.count; i++) {
        if (!search.claimed[i]) {
            offer_orphan(best, run, search.paths[i]);
        }
    }
    for (int i = 0; ok && i < run->cases.count; i++) {
        ok = !best[i].path ||
             explain_rename(&run->cases.items[i], best[i].path, suite, &run->memory, error);
    }
    return ok;
}
