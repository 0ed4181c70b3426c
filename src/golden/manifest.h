/* A case's folder, among the goldens or as a check wrote it: TILE.png, TILE.parts.png and
 * manifest.json. Each tile's record stands alone, so that tiles can be approved one at a time. */
#pragma once

#include "pipeline/render_batch.h"

#define MANIFEST_FILE "manifest.json"
#define TILE_SUFFIX ".png"
#define PARTS_SUFFIX ".parts.png"
#define HEAT_SUFFIX ".heat.png"
#define GOLDEN_SUFFIX ".golden.png"
/* HASH.file is a copy of a file that an approved profile names. */
#define COPY_SUFFIX ".file"

typedef struct {
    Camera camera;
    Hash view_hash;
} RecordedCamera;

/* What was drawn, and by what. */
typedef struct {
    const char *name;
    StoredHashes hashes;
    const RecordedCamera *camera; /* or NULL */
    const char *lod, *renderer, *device;
    const char *gl_version; /* NULL where an older release approved it */
    int look_version;
    Hash source; /* see suite_plan_case. 0 where the first release approved it */
    /* The whole record. It is what is saved, so a tile that is not approved again keeps every field
     * as the version that drew it wrote them. */
    const cJSON *json;
} TileRecord;

/* The tiles of one profile, seed and variant share this. */
typedef struct {
    const char *profile_hash;
    NameList part_ids;    /* the name of each id in TILE.parts.png */
    const cJSON *profile; /* resolved */
    const cJSON *json;
} IndividualRecord;

/* One of the case's profiles, as it was when the case was last approved as a whole. */
typedef struct {
    const cJSON *document;  /* resolved, as an individual's is */
    const cJSON *variants;  /* its patches. NULL when they are not known; see manifest_read */
    const cJSON *applied;   /* only then: the names of the variants that `document` has */
    const cJSON *plain;     /* the document without the case's `variant`, if it has one */
    const char *individual; /* in the file, this stands in for a document that one of them has */
} ProfileRecord;

typedef struct {
    const char *case_name;
    STORED_LIST(TileRecord) tiles;
    STORED_LIST(IndividualRecord) individuals;
    STORED_LIST(ProfileRecord) profiles;
    Hash source;       /* only in a check's output */
    Hash rules_passed; /* see check/unchanged.h; or 0 */
} Manifest;

/* The manifest points into the document. The first release recorded no `profiles`, so they are then
 * worked out from its tiles, and not `listed`. */
bool manifest_read(Manifest *out, const JsonDocument *document, Arena *arena, Error *error);
/* A folder with no manifest gives an empty one, whose `tiles` are not `listed`. */
bool manifest_load(Manifest *out, const char *folder, Arena *arena, Error *error);
bool manifest_save(const Manifest *manifest, const char *folder, Arena *arena, Error *error);

/* The record of a tile that has just been drawn. */
bool tile_record_make(TileRecord *out, const RenderBatch *batch, const Tile *tile, Hash source,
                      Arena *arena, Error *error);
/* Whether both record the driver's version, and those differ. */
bool tile_records_differ_in_gl_version(const TileRecord *a, const TileRecord *b);
/* Adds the record of such a tile, with the manifest's `source`, and the record of the tile's
 * individual. */
bool manifest_add_tile(Manifest *manifest, const RenderBatch *batch, const Tile *tile, Arena *arena,
                       Error *error);
/* Copies both records from another manifest, in place of any tile of that name. */
bool manifest_copy_tile(Manifest *manifest, const Manifest *from, const TileRecord *tile,
                        Arena *arena, Error *error);

/* Whether a file of that name is one of its tiles, or a tile's part ids. */
bool manifest_lists_picture(const Manifest *manifest, const char *file);
/* NULL when there is none. */
const TileRecord *manifest_tile(const Manifest *manifest, const char *name);
const IndividualRecord *manifest_individual(const Manifest *manifest, const TileRecord *tile);
/* Gives each of the batch's tiles the camera and detail level that the manifest has for it. */
bool manifest_keep_cameras(const Manifest *manifest, RenderBatch *batch, Error *error);

const char *manifest_path(const char *folder, const char *tile, const char *suffix, Arena *arena,
                          Error *error);
