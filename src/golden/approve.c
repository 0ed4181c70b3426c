#include "golden/approve.h"

#include "base/version.h"
#include "golden/file_copies.h"
#include "golden/judge.h"
#include "golden/orphans.h"
#include "image/png_file.h"
#include "render/context.h"

#include <string.h>

static const Field approve_fields[] = {
    FIELD(ApproveRequest, all, FIELD_BOOL, .help = "Approves every case that the check wrote."),
    FIELD(ApproveRequest, prune, FIELD_BOOL,
          .help =
              "Removes the goldens that belong to no case, and the PNGs that no manifest lists."),
    FIELD(ApproveRequest, from, FIELD_TEXT, .initial_text = "out", .unit = "DIR_OR_URL",
          .help = "The output folder of the check, or the URL of a job whose recorded approvals "
                  "are to be applied. A token for that is read from $BESTIARY_TOKEN."),
};

const FieldTable approve_table = {"request", "", FIELDS(ApproveRequest, approve_fields),
                                  &suite_request_table};

/* What is to be approved of one case. */
typedef struct {
    bool is_chosen, whole, takes_profiles;
    const TileRecord **tiles; /* of `checked`, in the order that they were named */
    int tile_count;
    const char *from, *to;
    Manifest checked, approved;
} Choice;

typedef struct {
    const ApproveRequest *request;
    Suite suite;
    Choice *choices; /* for each of the suite's cases */
    Arena *arena;
    Error *error;
} Approval;

static bool find_folders(const Approval *approval, int index) {
    Choice *choice = &approval->choices[index];
    const Suite *suite = &approval->suite;
    choice->from =
        suite_case_folder(suite, index, approval->request->from, approval->arena, approval->error);
    choice->to = suite_case_folder(suite, index, suite->folder, approval->arena, approval->error);
    return choice->from && choice->to &&
           manifest_load(&choice->checked, choice->from, approval->arena, approval->error);
}

static bool has_tile(const Choice *choice, const TileRecord *tile) {
    bool found = false;
    for (int i = 0; i < choice->tile_count; i++) {
        found |= choice->tiles[i] == tile;
    }
    return found;
}

/* `tile` is NULL for all of them. */
static bool choose(const Approval *approval, int index, const char *tile) {
    Choice *choice = &approval->choices[index];
    Error *error = approval->error;
    if (!choice->from && !find_folders(approval, index)) {
        return false;
    }
    if (!choice->checked.tiles.listed) {
        error_set(error, ERROR_NOT_APPROVABLE,
                  "no check has written this case; run `bestiary check` first");
        return FAIL_IN_FILE(error, choice->from);
    }
    int count = choice->checked.tiles.count;
    const TileRecord *drawn = choice->checked.tiles.items;
    int only =
        tile ? choice_require(&(Choices){drawn, sizeof *drawn, count}, tile, "tile", error) : 0;
    if (only < 0) {
        return false;
    }
    choice->tiles = choice->tiles ? choice->tiles
                                  : ARENA_NEW(approval->arena, const TileRecord *, count, error);
    choice->is_chosen = true;
    choice->whole |= !tile;
    for (int i = 0; choice->tiles && i < count; i++) {
        if ((!tile || i == only) && !has_tile(choice, &drawn[i])) {
            choice->tiles[choice->tile_count++] = &drawn[i];
        }
    }
    return choice->tiles != NULL;
}

/* A glob stands for those of its cases that the check wrote. */
static bool choose_matching(const Approval *approval, const char *pattern, const char *tile) {
    bool any = false;
    for (int index = 0; index < approval->suite.spec.cases.count; index++) {
        const char *name = approval->suite.spec.cases.names[index];
        const Choice *choice = &approval->choices[index];
        if (!suite_name_matches(pattern, name, strlen(name))) {
            continue;
        }
        if ((!choice->from && !find_folders(approval, index)) ||
            (choice->checked.tiles.listed && !choose(approval, index, tile))) {
            return false;
        }
        any |= choice->is_chosen;
    }
    return any || FAIL(approval->error, ERROR_NOT_APPROVABLE,
                       "the check wrote no case that matches \"%.80s\"", pattern);
}

static bool choose_named(const Approval *approval, const char *name) {
    const char *slash = strchr(name, '/');
    if (suite_is_glob(name)) {
        return choose_matching(approval, name, slash && slash[1] ? slash + 1 : NULL) ||
               FAIL_WITHIN(approval->error, "cases");
    }
    const char *case_name =
        arena_printf(approval->arena, approval->error, "%.*s", (int)strcspn(name, "/"), name);
    int index = case_name ? suite_find_case(&approval->suite, case_name, approval->error) : -1;
    return (index >= 0 && choose(approval, index, slash && slash[1] ? slash + 1 : NULL)) ||
           FAIL_WITHIN(approval->error, "cases");
}

static bool choose_all(const Approval *approval) {
    bool any = false;
    for (int index = 0; index < approval->suite.spec.cases.count; index++) {
        if (!find_folders(approval, index) ||
            (approval->choices[index].checked.tiles.listed && !choose(approval, index, NULL))) {
            return false;
        }
        any |= approval->choices[index].is_chosen;
    }
    return any || FAIL_AT(approval->error, "from", ERROR_NOT_APPROVABLE,
                          "%s holds no case of this suite; run `bestiary check` first",
                          approval->request->from);
}

static bool load_picture(PngFile *out, const Choice *choice, const TileRecord *record,
                         const char *suffix, Arena *scratch, Error *error) {
    const char *path = manifest_path(choice->from, record->name, suffix, scratch, error);
    return path && png_file_load(out, path, scratch, error);
}

/* A model's faces may have one side, so it may vanish from some tiles, but not from all. */
static bool is_model_seen_elsewhere(const Choice *choice, const TileRecord *record) {
    const IndividualRecord *own = manifest_individual(&choice->checked, record);
    bool is_seen = false;
    for (int i = 0;
         own && json_get(own->profile, "model") && !is_seen && i < choice->checked.tiles.count;
         i++) {
        const TileRecord *other = &choice->checked.tiles.items[i];
        Arena scratch = arena_make(ARENA_JOB_LIMIT);
        PngFile picture;
        PngFile ids;
        is_seen = manifest_individual(&choice->checked, other) == own &&
                  load_picture(&picture, choice, other, TILE_SUFFIX, &scratch, &(Error){0}) &&
                  load_picture(&ids, choice, other, PARTS_SUFFIX, &scratch, &(Error){0}) &&
                  !judge_is_blank(&picture.image, &ids.image);
        arena_free(&scratch);
    }
    return is_seen;
}

static bool validate_pictures(const Choice *choice, const TileRecord *record, Arena *scratch,
                              Error *error) {
    const char *path = manifest_path(choice->from, record->name, TILE_SUFFIX, scratch, error);
    PngFile picture;
    PngFile ids;
    if (!path || !png_file_load(&picture, path, scratch, error) ||
        !load_picture(&ids, choice, record, PARTS_SUFFIX, scratch, error)) {
        return false;
    }
    HashMatch match =
        stored_hashes_match(&record->hashes, STAGE_PIXELS, image_hash(&picture.image));
    if (match == HASH_NOT_COMPARABLE) {
        error_set(error, ERROR_NOT_APPROVABLE,
                  "another version of Bestiary drew this; check again");
    } else if (match == HASH_DIFFERENT) {
        error_set(error, ERROR_NOT_APPROVABLE, "this is no longer the picture that the check drew");
    } else if (judge_is_blank(&picture.image, &ids.image) &&
               !is_model_seen_elsewhere(choice, record)) {
        error_set(error, ERROR_NOT_APPROVABLE, "a blank frame cannot be a golden");
    } else {
        return true;
    }
    return FAIL_IN_FILE(error, path);
}

static bool validate_tile(const Approval *approval, const Choice *choice,
                          const TileRecord *record) {
    Error *error = approval->error;
    const char *device = device_names[approval->suite.device];
    if (!name_equal(record->device, device)) {
        return FAIL(error, ERROR_NOT_APPROVABLE,
                    "this was drawn on the device \"%s\", but these goldens are for \"%s\"",
                    record->device, device);
    }
    if (record->look_version != BESTIARY_LOOK_VERSION) {
        return FAIL(error, ERROR_NOT_APPROVABLE,
                    "this has look_version %d, but this Bestiary draws %d; check again",
                    record->look_version, BESTIARY_LOOK_VERSION);
    }
    Arena scratch = arena_make(ARENA_JOB_LIMIT);
    bool valid = validate_pictures(choice, record, &scratch, error);
    arena_free(&scratch);
    return valid;
}

static bool validate_case(const Approval *approval, int index) {
    Choice *choice = &approval->choices[index];
    Error *error = approval->error;
    RenderBatch batch;
    Hash source = 0;
    render_batch_begin(&batch);
    bool valid = suite_plan_case(&batch, &source, &approval->suite, index, error);
    render_batch_free(&batch);
    if (valid && choice->checked.source != source) {
        valid = FAIL(error, ERROR_NOT_APPROVABLE,
                     "the profile or its case has changed since this was drawn; check again");
    }
    for (int i = 0; valid && i < choice->tile_count; i++) {
        valid = validate_tile(approval, choice, choice->tiles[i]);
    }
    if (!valid || !folder_check_replaceable(choice->to, error)) {
        return FAIL_IN_FILE(error, choice->from);
    }
    /* A damaged manifest, as after a merge conflict, is repaired by approving its whole case. */
    if (!manifest_load(&choice->approved, choice->to, approval->arena, error)) {
        choice->approved = (Manifest){0};
        if (error->code != ERROR_NEWER_FORMAT) {
            error_append(error, "; or approve the whole case, which replaces this file");
        }
        return choice->whole && error->code != ERROR_NEWER_FORMAT;
    }
    return true;
}

static bool copy_file(const char *from_folder, const char *to_folder, const char *name,
                      const char *suffix, Error *error) {
    Arena scratch = arena_make(ARENA_JOB_LIMIT);
    const char *from = manifest_path(from_folder, name, suffix, &scratch, error);
    const char *to = manifest_path(to_folder, name, suffix, &scratch, error);
    bool copied = from && to && file_copy(from, to, error);
    arena_free(&scratch);
    return copied;
}

/* A picture that differs from its golden may have passed, and so have been saved in haste. */
static bool take_picture(const Choice *choice, const char *staged, const TileRecord *tile,
                         const char *suffix, Error *error) {
    Arena scratch = arena_make(ARENA_JOB_LIMIT);
    const char *golden = manifest_path(choice->to, tile->name, suffix, &scratch, error);
    const char *to = manifest_path(staged, tile->name, suffix, &scratch, error);
    PngFile old;
    PngFile drawn;
    bool repacks = golden && to && png_file_load(&old, golden, &scratch, &(Error){0}) &&
                   load_picture(&drawn, choice, tile, suffix, &scratch, error) &&
                   !image_equal(&old.image, &drawn.image);
    bool taken = repacks ? png_file_save(to, &drawn, PNG_EFFORT_SMALL, error)
                         : copy_file(choice->from, staged, tile->name, suffix, error);
    arena_free(&scratch);
    return taken;
}

/* Changes that no tile shows are accepted with the whole case, or with the last of its tiles. */
static bool accepts_profiles(const Choice *choice) {
    int accepted = 0;
    for (int i = 0; i < choice->checked.tiles.count; i++) {
        const TileRecord *drawn = &choice->checked.tiles.items[i];
        const TileRecord *old = manifest_tile(&choice->approved, drawn->name);
        accepted += has_tile(choice, drawn) || (old && old->source == drawn->source);
    }
    return accepted == choice->checked.tiles.count || choice->approved.tiles.count == 0;
}

static bool copy_profiles(Manifest *manifest, const Choice *choice, const char *staged,
                          Arena *arena, Error *error) {
    manifest->profiles = (choice->takes_profiles ? choice->checked : choice->approved).profiles;
    const char *folders[] = {choice->to, choice->from};
    bool ok = true;
    for (int n = 0; ok && n < COUNT_OF(folders); n++) {
        NameList files;
        ok = folder_list(&files, folders[n], arena, error);
        for (int i = 0; ok && i < files.count; i++) {
            ok = !file_copies_include(manifest, files.names[i]) ||
                 copy_file(folders[n], staged, files.names[i], "", error);
        }
    }
    return ok;
}

/* Keeps all that is not replaced, except the tiles that a wholly approved case no longer has. */
static bool keep_old_files(const Choice *choice, const char *staged, Arena *arena, Error *error) {
    NameList files;
    bool kept = folder_list(&files, choice->to, arena, error);
    for (int i = 0; kept && i < files.count; i++) {
        bool replaced =
            path_has_suffix(files.names[i], COPY_SUFFIX) ||
            (choice->whole && manifest_lists_picture(&choice->approved, files.names[i]));
        kept = replaced || copy_file(choice->to, staged, files.names[i], "", error);
    }
    return kept;
}

static bool fill_case(const Choice *choice, const char *name, const char *staged, Arena *arena,
                      Error *error) {
    Manifest manifest = {name, .rules_passed = choice->whole ? choice->checked.rules_passed : 0};
    bool ok = keep_old_files(choice, staged, arena, error) &&
              copy_profiles(&manifest, choice, staged, arena, error);
    /* The old tiles keep their places, so that the manifest's diff is small. */
    for (int i = 0; ok && !choice->whole && i < choice->approved.tiles.count; i++) {
        const TileRecord *old = &choice->approved.tiles.items[i];
        const TileRecord *drawn = manifest_tile(&choice->checked, old->name);
        ok = drawn && has_tile(choice, drawn)
                 ? manifest_copy_tile(&manifest, &choice->checked, drawn, arena, error)
                 : manifest_copy_tile(&manifest, &choice->approved, old, arena, error);
    }
    for (int i = 0; ok && i < choice->tile_count; i++) {
        const TileRecord *tile = choice->tiles[i];
        ok = manifest_copy_tile(&manifest, &choice->checked, tile, arena, error) &&
             take_picture(choice, staged, tile, TILE_SUFFIX, error) &&
             take_picture(choice, staged, tile, PARTS_SUFFIX, error);
    }
    return ok && manifest_save(&manifest, staged, arena, error);
}

static bool approve_case(cJSON *results, const Approval *approval, int index) {
    Choice *choice = &approval->choices[index];
    const char *name = approval->suite.spec.cases.names[index];
    const cJSON *reviewed = json_get(approval->request->accepts_profiles, name);
    choice->takes_profiles =
        reviewed && !choice->whole ? cJSON_IsTrue(reviewed) : accepts_profiles(choice);
    StagedFolder staged;
    if (!staged_folder_open(&staged, choice->to, approval->arena, approval->error)) {
        return false;
    }
    bool approved = fill_case(choice, name, staged.path, approval->arena, approval->error) &&
                    staged_folder_commit(&staged, approval->error);
    staged_folder_close(&staged);
    cJSON *result = json_append_object(results);
    cJSON_AddStringToObject(result, "case", name);
    json_put(result, "folder", json_format("%s", choice->to));
    cJSON *tiles = cJSON_AddArrayToObject(result, "tiles");
    for (int i = 0; i < choice->tile_count; i++) {
        cJSON_AddItemToArray(tiles, cJSON_CreateString(choice->tiles[i]->name));
    }
    return approved;
}

static bool prune(cJSON *pruned, const Approval *approval) {
    NameList orphans;
    bool ok = suite_find_orphans(&orphans, &approval->suite, (NameList){0}, approval->arena,
                                 approval->error);
    for (int i = 0; ok && i < orphans.count; i++) {
        const char *path = arena_printf(approval->arena, approval->error, "%s/%s",
                                        approval->suite.folder, orphans.names[i]);
        ok = path && (folder_exists(path) ? folder_remove : file_remove)(path, approval->error);
        cJSON_AddItemToArray(pruned, json_format("%s", path ? path : ""));
    }
    return ok;
}

bool approve_while_locked(cJSON *result, const ApproveRequest *request, Arena *arena,
                          Error *error) {
    Approval approval = {.request = request, .arena = arena, .error = error};
    NameList named = request->suite.cases;
    if (request->all ? named.count > 0 : named.count == 0 && !request->prune) {
        return FAIL(error, ERROR_USAGE,
                    "name the cases or tiles to approve, or give --all or --prune");
    }
    if (!suite_load(&approval.suite, &request->suite, arena, error)) {
        return false;
    }
    staged_folders_remove(approval.suite.folder);
    int count = approval.suite.spec.cases.count;
    approval.choices = ARENA_NEW(arena, Choice, count, error);
    bool ok = approval.choices && (!request->all || choose_all(&approval));
    for (int i = 0; ok && i < named.count; i++) {
        ok = choose_named(&approval, named.names[i]);
    }
    for (int i = 0; ok && i < count; i++) {
        ok = !approval.choices[i].is_chosen || validate_case(&approval, i);
    }
    cJSON *results = cJSON_AddArrayToObject(result, "approved");
    for (int i = 0; ok && i < count; i++) {
        ok = !approval.choices[i].is_chosen || approve_case(results, &approval, i);
    }
    return ok && (!request->prune || prune(cJSON_AddArrayToObject(result, "pruned"), &approval));
}

bool approve_run(cJSON *result, const ApproveRequest *request, Arena *arena, Error *error) {
    FolderLock lock;
    bool approved = folder_lock(&lock, request->suite.golden, error) &&
                    approve_while_locked(result, request, arena, error);
    folder_unlock(lock);
    return approved;
}
