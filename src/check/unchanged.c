#include "check/unchanged.h"

#include "asset/rules_spec.h"
#include "base/version.h"
#include "golden/manifest.h"

#define MOST_PICTURE_BYTES ((size_t)256 << 20)

/* One case, with a folder of its tiles: the goldens, or a check's output. */
typedef struct {
    const CheckSettings *settings;
    int index;
    const char *folder;
    Arena *arena;
    Error *error;
} CaseFolder;

static bool hash_file(Hash *hash, const char *path, Error *error) {
    Arena scratch = arena_make(ARENA_JOB_LIMIT);
    Bytes content;
    bool read = path && file_read(&content, path, MOST_PICTURE_BYTES, &scratch, error);
    *hash = read ? hash_bytes(*hash, content.bytes, content.size) : 0;
    arena_free(&scratch);
    return read;
}

/* The manifest counts as JSON, so that the line ends of a checkout make no difference. */
static bool fingerprint(Hash *out, const CaseFolder *at, Hash source, const cJSON *manifest) {
    static const char *const members[] = {"format", "tiles", "individuals", "profiles"};
    static const char *const suffixes[] = {TILE_SUFFIX, PARTS_SUFFIX};
    const char *reference = suite_case(at->settings->suite, at->index)->sheet.reference;
    const char *environment = at->settings->suite->environment;
    int numbers[] = {BESTIARY_LOOK_VERSION, RULE_COUNT, at->settings->device};
    *out = HASH_VALUE(source, numbers) ^ name_hash(environment ? environment : "");
    for (int i = 0; i < COUNT_OF(members); i++) {
        *out = json_hash(*out, json_get(manifest, members[i]));
    }
    const cJSON *tiles = json_get(manifest, "tiles");
    bool read = cJSON_IsObject(tiles) && (!reference || hash_file(out, reference, at->error));
    for (const cJSON *tile = read ? tiles->child : NULL; read && tile; tile = tile->next) {
        for (int i = 0; read && i < COUNT_OF(suffixes); i++) {
            read =
                !strchr(tile->string, '/') &&
                hash_file(
                    out, manifest_path(at->folder, tile->string, suffixes[i], at->arena, at->error),
                    at->error);
        }
    }
    return read;
}

static bool load_manifest(JsonDocument *document, Manifest *manifest, const CaseFolder *at) {
    const char *path = manifest_path(at->folder, MANIFEST_FILE, "", at->arena, at->error);
    return path && json_load(document, path, at->arena, at->error) &&
           manifest_read(manifest, document, at->arena, at->error);
}

static bool rules_pass(const CaseResult *result) {
    bool pass = result->rules.count > 0 && !result->error;
    for (int i = 0; i < result->rules.count; i++) {
        pass &= result->rules.items[i].item.verdict != VERDICT_FAIL;
    }
    return pass;
}

static bool a_rule_warns(const CaseResult *result) {
    bool warns = false;
    for (int i = 0; i < result->rules.count; i++) {
        warns |= result->rules.items[i].item.warns;
    }
    return warns;
}

/* What a case gets in place of its fingerprint if a strict check would have failed it. */
static Hash with_warnings(Hash whole) {
    return hash_string(whole, "with warnings");
}

bool unchanged_record(const CaseResult *result, const CheckSettings *settings, int index,
                      Error *error) {
    if (!result->folder || !rules_pass(result)) {
        return true;
    }
    Arena scratch = arena_make(ARENA_JOB_LIMIT);
    CaseFolder at = {settings, index, result->folder, &scratch, &(Error){0}};
    JsonDocument document;
    Manifest manifest;
    Hash now;
    bool recorded = true; /* with no fingerprint, the case is only drawn again */
    if (load_manifest(&document, &manifest, &at) &&
        fingerprint(&now, &at, manifest.source, document.root)) {
        manifest.rules_passed = a_rule_warns(result) ? with_warnings(now) : now;
        recorded = manifest_save(&manifest, at.folder, &scratch, error);
    }
    arena_free(&scratch);
    return recorded;
}

/* The fingerprint has found the two pictures of each tile. */
static bool has_no_other_picture(const cJSON *manifest, const CaseFolder *at) {
    NameList files;
    bool listed = folder_list(&files, at->folder, at->arena, at->error);
    int pictures = 0;
    for (int i = 0; listed && i < files.count; i++) {
        pictures += path_has_suffix(files.names[i], TILE_SUFFIX);
    }
    return pictures == 2 * cJSON_GetArraySize(json_get(manifest, "tiles"));
}

/* It is not checked, since only a sound one can have the fingerprint. NULL if it is not JSON. */
static const cJSON *parse_manifest(const CaseFolder *at) {
    const char *path = manifest_path(at->folder, MANIFEST_FILE, "", at->arena, at->error);
    Bytes text;
    return path && file_read(&text, path, JSON_MAX_BYTES, at->arena, at->error)
               ? json_reread(text.bytes, at->arena, at->error)
               : NULL;
}

bool unchanged_holds(const CheckSettings *settings, int index, const char **tidy_folder) {
    if (settings->reframe) {
        return false; /* the fingerprint vouches only for the approved cameras */
    }
    const Suite *suite = settings->suite;
    Arena scratch = arena_make(ARENA_JOB_LIMIT);
    Error unused;
    CaseFolder at = {settings, index,
                     suite_case_folder(suite, index, suite->folder, &scratch, &unused), &scratch,
                     &unused};
    const cJSON *manifest = at.folder ? parse_manifest(&at) : NULL;
    const char *passed = json_text(manifest, "rules_passed");
    Hash source;
    Hash now;
    bool holds = passed[0] && suite_case_source(&source, suite, index, &scratch, &unused) &&
                 fingerprint(&now, &at, source, manifest) &&
                 (strcmp(passed, hash_text(now).text) == 0 ||
                  (!settings->strict && strcmp(passed, hash_text(with_warnings(now)).text) == 0));
    if (holds && has_no_other_picture(manifest, &at)) {
        *tidy_folder = result_printf(settings->memory, "%s", at.folder);
    }
    arena_free(&scratch);
    return holds;
}

bool unchanged_clear_output(const Suite *suite, int index, const char *output, Error *error) {
    Arena scratch = arena_make(ARENA_JOB_LIMIT);
    const char *folder = suite_case_folder(suite, index, output, &scratch, error);
    const char *sheet = folder ? arena_printf(&scratch, error, "%s.png", folder) : NULL;
    const char *manifest = sheet ? manifest_path(folder, MANIFEST_FILE, "", &scratch, error) : NULL;
    Manifest written;
    /* Only a check's manifest has a `source`, so goldens are safe even behind a link. */
    bool is_stale = manifest && file_exists(manifest) &&
                    manifest_load(&written, folder, &scratch, &(Error){0}) && written.source;
    bool cleared = manifest && (!is_stale || (folder_remove(folder, error) &&
                                              (!file_exists(sheet) || file_remove(sheet, error))));
    arena_free(&scratch);
    return cleared;
}
