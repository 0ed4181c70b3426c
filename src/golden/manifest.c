#include "golden/manifest.h"

#include "pipeline/summary.h"

enum {
    MANIFEST_FORMAT = 1
};

static const Field camera_fields[] = {
    FIELD_AS("position", RecordedCamera, camera.position, FIELD_VEC3, RANGE(-1e30, 1e30)),
    FIELD_AS("target", RecordedCamera, camera.target, FIELD_VEC3, RANGE(-1e30, 1e30)),
    FIELD_AS("lens", RecordedCamera, camera.lens, FIELD_FLOAT, RANGE(-1e30, 1e30)),
    STORED(RecordedCamera, view_hash, stored_hash, .need = FIELD_DEFAULTED),
};

static const FieldTable recorded_camera_table = {"camera", "",
                                                 FIELDS(RecordedCamera, camera_fields)};

/* pipeline/summary.h writes these and more, as it does for the result of any picture. */
static const Field tile_fields[] = {
    STORED_AS("hashes", TileRecord, hashes.values, stored_stage_hashes, .need = FIELD_DEFAULTED),
    STORED_AS("hash_definitions", TileRecord, hashes.definitions, stored_stage_definitions,
              .need = FIELD_DEFAULTED),
    FIELD(TileRecord, camera, FIELD_OBJECT, .table = &recorded_camera_table),
    STORED_TEXT(TileRecord, lod),
    STORED_TEXT(TileRecord, renderer),
    FIELD(TileRecord, gl_version, FIELD_TEXT, .need = FIELD_OPTIONAL),
    STORED_TEXT(TileRecord, device),
    STORED_INT(TileRecord, look_version),
    STORED(TileRecord, source, stored_hash, .need = FIELD_OPTIONAL),
    FIELD_AS(STORED_FLAT, TileRecord, json, FIELD_ANY, .need = FIELD_DEFAULTED),
};

static const FieldTable tile_table = {"tile", "", FIELDS(TileRecord, tile_fields)};

static const Field individual_fields[] = {
    FIELD(IndividualRecord, part_ids, FIELD_TEXTS, .need = FIELD_DEFAULTED),
    FIELD(IndividualRecord, profile, FIELD_ANY, .need = FIELD_DEFAULTED),
    FIELD_AS(STORED_FLAT, IndividualRecord, json, FIELD_ANY, .need = FIELD_DEFAULTED),
};

static const FieldTable individual_table = {"individual", "",
                                            FIELDS(IndividualRecord, individual_fields)};

static const Field profile_fields[] = {
    FIELD(ProfileRecord, individual, FIELD_TEXT, .need = FIELD_OPTIONAL),
    FIELD_AS("profile", ProfileRecord, document, FIELD_ANY, .need = FIELD_OPTIONAL),
    FIELD_AS("variant", ProfileRecord, applied, FIELD_ANY, .need = FIELD_OPTIONAL),
    FIELD(ProfileRecord, variants, FIELD_ANY, .need = FIELD_OPTIONAL),
    FIELD(ProfileRecord, plain, FIELD_ANY, .need = FIELD_OPTIONAL),
};

static const FieldTable record_table = {"profile", "", FIELDS(ProfileRecord, profile_fields)};

static const Field manifest_fields[] = {
    FIELD_AS("case", Manifest, case_name, FIELD_TEXT, .initial_text = ""),
    STORED(Manifest, tiles, stored_map, .table = &tile_table),
    STORED(Manifest, individuals, stored_map, .table = &individual_table),
    STORED(Manifest, profiles, stored_list, .table = &record_table, .need = FIELD_OPTIONAL),
    STORED(Manifest, rules_passed, stored_hash, .need = FIELD_OPTIONAL),
    STORED(Manifest, source, stored_hash, .need = FIELD_OPTIONAL),
};

static const FieldTable manifest_table = {"manifest", "", FIELDS(Manifest, manifest_fields)};

const char *manifest_path(const char *folder, const char *tile, const char *suffix, Arena *arena,
                          Error *error) {
    return arena_printf(arena, error, "%s/%s%s", folder, tile, suffix);
}

/* A tile's name becomes a file's, and a manifest may have come from another machine. */
static bool check_tile_names(const Manifest *manifest, Error *error) {
    for (int i = 0; i < manifest->tiles.count; i++) {
        if (strchr(manifest->tiles.items[i].name, '/')) {
            error_set(error, ERROR_WRONG_TYPE, "this is not the record of a tile");
            return FAIL_WITHIN(error, "tiles.%s", manifest->tiles.items[i].name);
        }
    }
    return true;
}

/* For each profile, the individual that has the fewest variants. */
static bool infer_profiles(Manifest *manifest, Arena *arena, Error *error) {
    for (int i = 0; i < manifest->tiles.count; i++) {
        const IndividualRecord *individual =
            manifest_individual(manifest, &manifest->tiles.items[i]);
        if (!individual || !individual->profile) {
            continue;
        }
        if (!stored_list_reserve(&manifest->profiles, sizeof(ProfileRecord), arena, error)) {
            return false;
        }
        ProfileRecord own = {individual->profile,
                             .applied = json_get(manifest->tiles.items[i].json, "variant")};
        ProfileRecord *record = manifest->profiles.items;
        const ProfileRecord *end = record + manifest->profiles.count;
        while (record < end &&
               strcmp(json_text(record->document, "name"), json_text(own.document, "name")) != 0) {
            record++;
        }
        if (record == end ||
            cJSON_GetArraySize(own.applied) < cJSON_GetArraySize(record->applied)) {
            *record = own;
        }
        manifest->profiles.count += record == end;
    }
    manifest->profiles.listed = false;
    return true;
}

static bool find_profiles(Manifest *manifest, Arena *arena, Error *error) {
    Choices keys = {manifest->individuals.items, sizeof(IndividualRecord),
                    manifest->individuals.count};
    for (int i = 0; i < manifest->profiles.count; i++) {
        ProfileRecord *record = &manifest->profiles.items[i];
        int index = record->individual ? choice_find(&keys, record->individual) : FIELD_ABSENT;
        record->document =
            index < 0 ? record->document : manifest->individuals.items[index].profile;
        if (!cJSON_IsObject(record->document)) {
            error_set(error, ERROR_MISSING_FIELD, "this has no approved profile");
            return FAIL_WITHIN(error, "profiles.%d", i);
        }
    }
    return manifest->profiles.listed || infer_profiles(manifest, arena, error);
}

static void write_profiles(cJSON *list, const Manifest *manifest) {
    for (int i = 0; i < manifest->profiles.count; i++) {
        ProfileRecord record = manifest->profiles.items[i];
        Hash hash = json_hash(0, record.document);
        record.individual = NULL;
        for (int n = 0; record.document && n < manifest->individuals.count; n++) {
            if (json_hash(0, manifest->individuals.items[n].profile) == hash) {
                record.individual = manifest->individuals.items[n].profile_hash;
                record.document = NULL;
            }
        }
        stored_write(json_append_object(list), &record_table, &record);
    }
}

bool manifest_read(Manifest *out, const JsonDocument *document, Arena *arena, Error *error) {
    return (json_check_format(document->root, MANIFEST_FORMAT, error) &&
            (cJSON_IsObject(json_get(document->root, "tiles")) ||
             FAIL_AT(error, "tiles", ERROR_MISSING_FIELD, "a manifest lists its tiles")) &&
            stored_read(out, &manifest_table, document->root, arena, error) &&
            check_tile_names(out, error) && find_profiles(out, arena, error)) ||
           json_blame(document, error);
}

bool manifest_load(Manifest *out, const char *folder, Arena *arena, Error *error) {
    const char *path = manifest_path(folder, MANIFEST_FILE, "", arena, error);
    JsonDocument document;
    *out = (Manifest){0};
    if (!path || !file_exists(path)) {
        return path && folder_check_path(folder, error);
    }
    return json_load(&document, path, arena, error) && manifest_read(out, &document, arena, error);
}

bool manifest_save(const Manifest *manifest, const char *folder, Arena *arena, Error *error) {
    const char *path = manifest_path(folder, MANIFEST_FILE, "", arena, error);
    cJSON *root = path ? json_own(cJSON_CreateObject(), arena, error) : NULL;
    if (!root) {
        return false;
    }
    cJSON_AddNumberToObject(root, "format", MANIFEST_FORMAT);
    cJSON_AddStringToObject(root, "case", manifest->case_name);
    cJSON *tiles = cJSON_AddObjectToObject(root, "tiles");
    for (int i = 0; i < manifest->tiles.count; i++) {
        json_put(tiles, manifest->tiles.items[i].name, json_copy(manifest->tiles.items[i].json));
    }
    cJSON *individuals = cJSON_AddObjectToObject(root, "individuals");
    for (int i = 0; i < manifest->individuals.count; i++) {
        const IndividualRecord *individual = &manifest->individuals.items[i];
        json_put(individuals, individual->profile_hash, json_copy(individual->json));
    }
    write_profiles(cJSON_AddArrayToObject(root, "profiles"), manifest);
    if (manifest->rules_passed) {
        cJSON_AddStringToObject(root, "rules_passed", hash_text(manifest->rules_passed).text);
    }
    if (manifest->source) {
        cJSON_AddStringToObject(root, "source", hash_text(manifest->source).text);
    }
    return json_save(root, path, arena, error);
}

static int find_tile(const Manifest *manifest, const char *name) {
    return choice_find(&(Choices){manifest->tiles.items, sizeof(TileRecord), manifest->tiles.count},
                       name);
}

static int find_individual(const Manifest *manifest, const TileRecord *tile) {
    Choices keys = {manifest->individuals.items, sizeof(IndividualRecord),
                    manifest->individuals.count};
    return choice_find(&keys, hash_text(tile->hashes.values[STAGE_PROFILE]).text);
}

const TileRecord *manifest_tile(const Manifest *manifest, const char *name) {
    int index = find_tile(manifest, name);
    return index < 0 ? NULL : &manifest->tiles.items[index];
}

bool manifest_lists_picture(const Manifest *manifest, const char *file) {
    for (int i = 0; i < manifest->tiles.count; i++) {
        const TileRecord *record = &manifest->tiles.items[i];
        size_t length = strlen(record->name);
        if (strncmp(file, record->name, length) == 0 &&
            (strcmp(file + length, TILE_SUFFIX) == 0 || strcmp(file + length, PARTS_SUFFIX) == 0)) {
            return true;
        }
    }
    return false;
}

const IndividualRecord *manifest_individual(const Manifest *manifest, const TileRecord *tile) {
    int index = find_individual(manifest, tile);
    return index < 0 ? NULL : &manifest->individuals.items[index];
}

/* `individual` may be NULL. */
static bool put_records(Manifest *manifest, const TileRecord *tile,
                        const IndividualRecord *individual, Arena *arena, Error *error) {
    if (!stored_list_reserve(&manifest->tiles, sizeof *tile, arena, error) ||
        !stored_list_reserve(&manifest->individuals, sizeof *individual, arena, error)) {
        return false;
    }
    int index = find_tile(manifest, tile->name);
    manifest->tiles.items[index < 0 ? manifest->tiles.count++ : index] = *tile;
    if (individual) {
        index = find_individual(manifest, tile);
        manifest->individuals.items[index < 0 ? manifest->individuals.count++ : index] =
            *individual;
    }
    return true;
}

bool tile_record_make(TileRecord *out, const RenderBatch *batch, const Tile *tile, Hash source,
                      Arena *arena, Error *error) {
    cJSON *json = json_own(cJSON_CreateObject(), arena, error);
    if (!json) {
        return false;
    }
    summary_add_tile(json, tile);
    summary_add_maker(json, batch);
    cJSON_AddStringToObject(json, "source", hash_text(source).text);
    bool made = stored_read(out, &tile_table, json, arena, error);
    out->name = tile->name;
    return made;
}

bool tile_records_differ_in_gl_version(const TileRecord *a, const TileRecord *b) {
    return a->gl_version && b->gl_version && strcmp(a->gl_version, b->gl_version) != 0;
}

static bool individual_record_make(IndividualRecord *out, const Instance *instance, Arena *arena,
                                   Error *error) {
    cJSON *json = json_own(cJSON_CreateObject(), arena, error);
    if (!json) {
        return false;
    }
    json_put(json, "part_ids",
             cJSON_CreateStringArray(instance->id_names.names, instance->id_names.count));
    json_put(json, "profile", json_copy(instance->profile.document));
    *out =
        (IndividualRecord){arena_printf(arena, error, "%s", hash_text(instance->profile.hash).text),
                           instance->id_names, instance->profile.document, json};
    return out->profile_hash != NULL;
}

bool manifest_add_tile(Manifest *manifest, const RenderBatch *batch, const Tile *tile, Arena *arena,
                       Error *error) {
    TileRecord record;
    IndividualRecord individual;
    if (!tile_record_make(&record, batch, tile, manifest->source, arena, error)) {
        return false;
    }
    bool known = manifest_individual(manifest, &record) != NULL;
    return (known || individual_record_make(&individual, tile->instance, arena, error)) &&
           put_records(manifest, &record, known ? NULL : &individual, arena, error);
}

bool manifest_copy_tile(Manifest *manifest, const Manifest *from, const TileRecord *tile,
                        Arena *arena, Error *error) {
    return put_records(manifest, tile, manifest_individual(from, tile), arena, error);
}

static bool is_usable(const Camera *camera) {
    float distance = vec3_distance(camera->position, camera->target);
    return camera->lens >= 1 && camera->lens <= 170 && distance > 0 && distance < 1e13F;
}

bool manifest_keep_cameras(const Manifest *manifest, RenderBatch *batch, Error *error) {
    static const Choices levels = CHOICES(detail_levels);
    KeptCamera *cameras = ARENA_NEW(&batch->arena, KeptCamera, batch->tile_count, error);
    for (int i = 0; cameras && i < batch->tile_count; i++) {
        const TileRecord *record = manifest_tile(manifest, batch->tiles[i]->name);
        int lod = record ? choice_find(&levels, record->lod) : FIELD_ABSENT;
        if (lod >= 0 && record->camera && is_usable(&record->camera->camera)) {
            cameras[i] = (KeptCamera){record->camera->camera, (Lod)lod, record->camera->view_hash};
            batch->tiles[i]->kept = &cameras[i];
        }
    }
    return cameras != NULL;
}
