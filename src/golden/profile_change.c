#include "golden/profile_change.h"

#include "golden/file_copies.h"
#include "profile/attachments.h"
#include "profile/model_files.h"
#include "profile/patch.h"

static bool current_version(ProfileVersion *out, const Bundle *bundle,
                            const ProfileOptions *options, Arena *arena, Error *error) {
    static const cJSON none = {.type = cJSON_Object};
    Profile profile;
    bool resolved = profile_resolve(&profile, bundle, options, arena, error);
    *out = (ProfileVersion){profile.document,
                            bundle_variants(bundle) ? bundle_variants(bundle) : &none,
                            json_get(bundle->document, "files"),
                            json_get(bundle->document, MODEL_FILES), bundle->library};
    return resolved;
}

/* NULL when the case has no variant, or sets a field that only its variant has. */
static const cJSON *plain_document(const Bundle *bundle, ProfileOptions options, Arena *arena) {
    bool has_variant = options.variants.count > 0;
    options.variants = (NameList){0};
    Profile profile;
    return has_variant && profile_resolve(&profile, bundle, &options, arena, &(Error){0})
               ? profile.document
               : NULL;
}

bool profile_versions_save(Manifest *manifest, RenderBatch *batch, const ProfileOptions *options,
                           const char *folder, const char *golden_folder, Error *error) {
    Arena *arena = &batch->arena;
    for (int i = 0; i < batch->profile_list.count; i++) {
        ProfileVersion version;
        const Bundle *bundle = &batch->profile_list.bundles[i];
        if (!current_version(&version, bundle, options, arena, error) ||
            !file_copies_save(bundle, folder, golden_folder, arena, error) ||
            !stored_list_reserve(&manifest->profiles, sizeof(ProfileRecord), arena, error)) {
            return false;
        }
        manifest->profiles.items[manifest->profiles.count++] =
            (ProfileRecord){.document = version.document,
                            .variants = version.variants,
                            .plain = plain_document(bundle, *options, arena)};
    }
    return true;
}

typedef struct {
    const Manifest *approved;
    const char *folder;
    RenderBatch *batch;
    const AssetRequest *request;
    ResultMemory *memory;
    Error *error;
} Finder;

static const char *with_hash(const char *text, const char *hash, Arena *arena) {
    return file_copy_restore(bytes_of(text), hash, arena).bytes;
}

static bool every_tile_has_its_geometry(const Finder *finder) {
    int same = 0;
    for (int i = 0; i < finder->batch->tile_count; i++) {
        const Tile *tile = finder->batch->tiles[i];
        const TileRecord *record = tile->kept ? manifest_tile(finder->approved, tile->name) : NULL;
        same += record && stored_hashes_match(&record->hashes, STAGE_GEOMETRY,
                                              tile->hashes[STAGE_GEOMETRY]) == HASH_SAME;
    }
    return same == finder->approved->tiles.count;
}

/* NULL when it is lost. The first release kept no copies, but a file that builds the approved
 * geometry is as good as the approved one. */
static const char *approved_text(const Finder *finder, const char *name, const char *hash,
                                 const cJSON *current_files, Error *unreadable) {
    Arena *arena = &finder->batch->arena;
    const char *current = cJSON_GetStringValue(json_get(current_files, name));
    const char *text = current ? with_hash(current, hash, arena) : NULL;
    const char *path = manifest_path(finder->folder, hash, COPY_SUFFIX, arena, &(Error){0});
    Bytes copy;
    if (!text && path && path_is_plain(hash) && file_exists(path) &&
        file_read(&copy, path, 2 * ATTACHMENT_MAX_BYTES, arena, unreadable)) {
        text = with_hash(copy.bytes, hash, arena);
    }
    for (const cJSON *other = current_files ? current_files->child : NULL; !text && other;
         other = other->next) {
        text = with_hash(json_text(current_files, other->string), hash, arena);
    }
    return text || !every_tile_has_its_geometry(finder) ? text : current;
}

static const char *explain_loss(const char *name, const Error *unreadable, ResultMemory *memory) {
    return unreadable->code != ERROR_NONE
               ? result_printf(memory,
                               "%s has changed, and its approved copy %s cannot be read: %s", name,
                               unreadable->file, unreadable->message)
               : result_printf(memory,
                               "%s has changed, and the goldens have no copy of the approved file "
                               "to compare it with",
                               name);
}

static ProfileVersion copy_version(ProfileVersion version, ResultMemory *memory) {
    return (ProfileVersion){result_copy_json(memory, version.document),
                            result_copy_json(memory, version.variants),
                            result_copy_json(memory, version.files),
                            result_copy_json(memory, version.model_files), version.library};
}

/* The merge patch that turns one object into the other. */
static cJSON *patch_between(const cJSON *from, const cJSON *to) {
    cJSON *patch = cJSON_CreateObject();
    const cJSON *member;
    cJSON_ArrayForEach (member, to) {
        const cJSON *before = json_get(from, member->string);
        if (json_hash(0, before) != json_hash(0, member)) {
            json_put(patch, member->string,
                     cJSON_IsObject(before) && cJSON_IsObject(member)
                         ? patch_between(before, member)
                         : json_copy(member));
        }
    }
    cJSON_ArrayForEach (member, from) {
        if (!json_get(to, member->string)) {
            json_put(patch, member->string, cJSON_CreateNull());
        }
    }
    return patch;
}

/* The first release recorded only the variants that its tiles drew, and only once they were
 * applied. The others are taken to be as they are now. NULL and an error on failure. */
static const cJSON *infer_variants(const Finder *finder, const ProfileRecord *record,
                                   const cJSON *current) {
    cJSON *variants = json_own(json_copy(current), &finder->batch->arena, finder->error);
    int own_count = cJSON_GetArraySize(record->applied);
    for (int i = 0; variants && i < finder->approved->tiles.count; i++) {
        const TileRecord *tile = &finder->approved->tiles.items[i];
        const IndividualRecord *drawn = manifest_individual(finder->approved, tile);
        const char *name =
            cJSON_GetStringValue(cJSON_GetArrayItem(json_get(tile->json, "variant"), own_count));
        if (!drawn || !name ||
            !name_equal(json_text(drawn->profile, "name"), json_text(record->document, "name"))) {
            continue;
        }
        cJSON *patched = json_copy(record->document);
        if (json_get(current, name)) {
            patch_merge(patched, json_get(current, name));
        }
        if (!json_get(current, name) || json_hash(0, patched) != json_hash(0, drawn->profile)) {
            json_put(variants, name, patch_between(record->document, drawn->profile));
        }
        cJSON_Delete(patched);
    }
    return variants;
}

/* Gives the change the variants that the record was made with. */
static void use_applied(ProfileChange *change, const ProfileRecord *record, ResultMemory *memory) {
    TextList names = {0};
    const cJSON *name;
    cJSON_ArrayForEach (name, record->applied) {
        RESULT_APPEND(memory, names,
                      result_printf(memory, "%s", cJSON_IsString(name) ? name->valuestring : ""));
    }
    change->options.variants = (NameList){names.items, names.count};
}

static bool add_change(ProfileChanges *out, const Finder *finder, const ProfileRecord *record,
                       int index, bool is_plain) {
    ResultMemory *memory = finder->memory;
    Arena *arena = &finder->batch->arena;
    const Bundle *bundle = &finder->batch->profile_list.bundles[index];
    ProfileChange change = {.options = finder->request->options, .is_plain = is_plain};
    change.options.variants = is_plain ? (NameList){0} : change.options.variants;
    if (record->applied) {
        use_applied(&change, record, memory);
    }
    if (!current_version(&change.current, bundle, &change.options, arena, finder->error)) {
        /* A variant that the record has is gone, and so are its tiles; or the case's `set` has come
         * to need its variant. */
        return (record->applied || is_plain) && error_status(finder->error) == STATUS_BAD_INPUT;
    }
    change.approved = (ProfileVersion){
        is_plain ? record->plain : record->document,
        record->variants ? record->variants
                         : infer_variants(finder, record, change.current.variants)};
    if (!change.approved.variants) {
        return false;
    }
    if (json_hash(0, change.approved.document) == json_hash(0, change.current.document) &&
        json_hash(0, change.approved.variants) == json_hash(0, change.current.variants)) {
        return true;
    }
    cJSON *files = json_own(cJSON_CreateObject(), arena, finder->error);
    const cJSON *hashes = json_get(record->document, "files");
    const cJSON *file;
    hashes = cJSON_IsObject(hashes) && files ? hashes : NULL;
    cJSON_ArrayForEach (file, hashes) {
        Error unreadable = {0};
        const char *text = approved_text(finder, file->string, json_text(hashes, file->string),
                                         change.current.files, &unreadable);
        change.lost_file =
            text ? change.lost_file : explain_loss(file->string, &unreadable, memory);
        cJSON_AddStringToObject(files, file->string, text ? text : "");
    }
    change.approved.files = hashes ? files : NULL;
    change.approved.model_files = json_get(record->document, MODEL_FILES);
    Uploads copies = file_copies_store(result_printf(memory, "%s", finder->folder));
    change.approved.library.uploads = RESULT_COPY(memory, &copies);
    change.approved = copy_version(change.approved, memory);
    change.current = copy_version(change.current, memory);
    const cJSON *named = finder->request->profile;
    named = cJSON_IsArray(named) ? cJSON_GetArrayItem(named, index) : named;
    change.source = result_copy_json(memory, named ? named : json_get(bundle->document, "name"));
    RESULT_APPEND(memory, *out, change);
    return files != NULL;
}

/* By its place in the case, unless profiles have come or gone. NULL for one that is new. */
static const ProfileRecord *find_record(const Finder *finder, int index) {
    const ProfileRecord *records = finder->approved->profiles.items;
    int count = finder->approved->profiles.count;
    const char *name = json_text(finder->batch->profile_list.bundles[index].document, "name");
    const ProfileRecord *found =
        count == finder->batch->profile_list.count ? &records[index] : NULL;
    for (int i = 0; records && i < count; i++) {
        if ((!found || !name_equal(json_text(found->document, "name"), name)) &&
            name_equal(json_text(records[i].document, "name"), name)) {
            found = &records[i];
        }
    }
    return found;
}

static bool every_individual_is_approved(const Manifest *approved, const RenderBatch *batch) {
    Choices keys = {approved->individuals.items, sizeof(IndividualRecord),
                    approved->individuals.count};
    bool all = true;
    for (int i = 0; all && i < batch->instance_count; i++) {
        all = choice_find(&keys, hash_text(batch->instances[i]->profile.hash).text) >= 0;
    }
    return all;
}

bool profile_changes_find(ProfileChanges *out, const Manifest *approved, const char *folder,
                          RenderBatch *batch, const AssetRequest *request, ResultMemory *memory,
                          Error *error) {
    if (!approved->profiles.listed && every_individual_is_approved(approved, batch)) {
        return true;
    }
    Finder finder = {approved, folder, batch, request, memory, error};
    for (int i = 0; i < batch->profile_list.count; i++) {
        const ProfileRecord *record = find_record(&finder, i);
        if (record && !(add_change(out, &finder, record, i, false) &&
                        (!record->plain || add_change(out, &finder, record, i, true)))) {
            return false;
        }
    }
    return true;
}
