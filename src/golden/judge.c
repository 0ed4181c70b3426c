#include "golden/judge.h"

#include "golden/changed_model.h"
#include "golden/changed_parts.h"
#include "golden/diff.h"
#include "golden/difference_text.h"
#include "golden/file_copies.h"
#include "golden/look.h"
#include "image/png_file.h"

typedef struct {
    TileResult *result;
    const Tile *tile;
    const CaseGoldens *goldens;
    ResultMemory *memory;
    Arena scratch;
    Error *error;

    /* Filled in on the way. */
    Image ids, golden, golden_ids;
    const TileRecord *approved;
    IndividualRecord individual; /* as it was approved; zero when the manifest lacks it */
    TileRecord drawn;
    FlipMap map;
} TileComparison;

static const char *path_in(TileComparison *comparison, const char *folder, const char *suffix) {
    return manifest_path(folder, comparison->tile->name, suffix, &comparison->scratch,
                         comparison->error);
}

/* The manifest may spell the tile's name in another way. */
static const char *golden_path(TileComparison *comparison, const char *suffix) {
    const char *name = comparison->approved ? comparison->approved->name : comparison->tile->name;
    return manifest_path(comparison->goldens->golden_folder, name, suffix, &comparison->scratch,
                         comparison->error);
}

/* Packing a small PNG is slow, and few tiles that pass are ever approved. `approve` packs those. */
static bool save(TileComparison *comparison, const Image *image, const char *suffix) {
    PngEffort effort =
        comparison->result->item.verdict == VERDICT_PASS ? PNG_EFFORT_FAST : PNG_EFFORT_SMALL;
    const char *path = path_in(comparison, comparison->goldens->output_folder, suffix);
    return path && png_file_save(path, &(PngFile){*image}, effort, comparison->error);
}

/* The golden's file is copied where it holds the same pixels. */
static bool save_or_copy(TileComparison *comparison, const Image *image, const Image *golden,
                         const char *suffix) {
    if (!image_equal(golden, image)) {
        return save(comparison, image, suffix);
    }
    const char *from = golden_path(comparison, suffix);
    const char *to = path_in(comparison, comparison->goldens->output_folder, suffix);
    return from && to && file_copy(from, to, comparison->error);
}

/* It has no pixels if the file is missing or damaged, or of another size than the tile. */
static Image load_ids(const Tile *tile, const TileRecord *approved, const CaseGoldens *goldens,
                      Arena *arena) {
    Error ignored;
    PngFile file;
    const char *path =
        manifest_path(goldens->golden_folder, approved->name, PARTS_SUFFIX, arena, &ignored);
    bool usable = path && png_file_load(&file, path, arena, &ignored) &&
                  file.image.width == tile->request.size.width &&
                  file.image.height == tile->request.size.height;
    return usable ? file.image : (Image){0};
}

void judge_reuse_ids(Tile *tile, const CaseGoldens *goldens) {
    const TileRecord *approved = manifest_tile(goldens->golden, tile->name);
    if (approved && stored_hashes_match(&approved->hashes, STAGE_SCENE,
                                        tile->hashes[STAGE_SCENE]) == HASH_SAME) {
        tile->approved_ids = load_ids(tile, approved, goldens, &tile->frame_arena);
        tile->skips_ids = tile->approved_ids.pixels && !image_is_blank(&tile->approved_ids);
    }
}

/* Returns true: the tile has been judged. */
static bool fail_for(const TileComparison *comparison, TileReason reason, const char *message) {
    comparison->result->item.verdict = VERDICT_FAIL;
    comparison->result->item.message = result_printf(comparison->memory, "%s", message);
    comparison->result->reason = reason;
    return true;
}

static HashMatch match(const TileComparison *comparison, Stage stage) {
    return stored_hashes_match(&comparison->approved->hashes, stage,
                               comparison->tile->hashes[stage]);
}

static ChangedFields find_edits(const TileComparison *comparison, ResultMemory *memory) {
    ChangedFields edits = {0};
    if (comparison->individual.profile) {
        Uploads store = file_copies_store(comparison->goldens->golden_folder);
        changed_model_find(&edits, comparison->individual.profile, &(Library){.uploads = &store},
                           &comparison->tile->instance->profile, memory);
        changed_fields_find(&edits, "", comparison->individual.profile,
                            comparison->tile->instance->profile.document, memory);
    }
    changed_fields_of_request(&edits, comparison->approved, &comparison->drawn, memory);
    return edits;
}

static bool is_same_camera(const RecordedCamera *a, const RecordedCamera *b) {
    return a && b && a->view_hash == b->view_hash && a->camera.lens == b->camera.lens &&
           vec3_distance(a->camera.position, b->camera.position) == 0 &&
           vec3_distance(a->camera.target, b->camera.target) == 0;
}

/* The first release recorded no background. But no driver has a part in that colour, so a corner
 * that shows it must match exactly. */
static bool is_same_background(const Tile *tile, const Image *golden) {
    return memcmp(tile->image.pixels, &tile->background, sizeof(Color)) != 0 ||
           memcmp(golden->pixels, &tile->background, sizeof(Color)) == 0;
}

/* The scene hashes tell, when they can be compared. Otherwise all that leads to the scene must be
 * as it was approved. */
static bool is_same_scene(TileComparison *comparison) {
    if (match(comparison, STAGE_SCENE) != HASH_NOT_COMPARABLE) {
        return match(comparison, STAGE_SCENE) == HASH_SAME;
    }
    for (Stage stage = 0; stage < STAGE_SCENE; stage++) {
        if (match(comparison, stage) == HASH_DIFFERENT) {
            return false;
        }
    }
    const TileRecord *approved = comparison->approved;
    const TileRecord *drawn = &comparison->drawn;
    return approved->look_version == drawn->look_version &&
           (!approved->source || approved->source == drawn->source) &&
           is_same_camera(approved->camera, drawn->camera) &&
           is_same_background(comparison->tile, &comparison->golden) &&
           find_edits(comparison, &(ResultMemory){&comparison->scratch}).count == 0;
}

/* An edit to the profile always moves its hash, so the stage that tells most is the next. */
static Stage first_moved(const TileComparison *comparison, bool same_scene) {
    for (Stage stage = STAGE_GEOMETRY; stage < STAGE_SCENE; stage++) {
        if (match(comparison, stage) == HASH_DIFFERENT) {
            return stage;
        }
    }
    if (!same_scene) {
        return STAGE_SCENE;
    }
    return match(comparison, STAGE_PIXELS) == HASH_SAME ? STAGE_COUNT : STAGE_PIXELS;
}

static bool explain(TileComparison *comparison, bool same_scene, double threshold) {
    Arena *scratch = &comparison->scratch;
    const Image *old_ids = &comparison->golden_ids;
    Difference difference = {first_moved(comparison, same_scene),
                             .changes = find_edits(comparison, comparison->memory),
                             comparison->approved->look_version != comparison->drawn.look_version};
    PartSearch search = {
        &comparison->map, threshold,
        .before = {old_ids->pixels ? old_ids : NULL, comparison->individual.part_ids},
        .after = {&comparison->ids, comparison->tile->instance->id_names},
        .edits = difference.changes};
    if (!changed_parts_find(&difference.parts, &search, comparison->memory, scratch,
                            comparison->error)) {
        return false;
    }
    comparison->result->difference = RESULT_COPY(comparison->memory, &difference);
    const char *message = difference_text(&difference, comparison->approved, &comparison->drawn,
                                          scratch, comparison->error);
    return message && fail_for(comparison, REASON_DIFFERS, message);
}

/* The pixel hash is of the decoded picture, so a lossless optimiser leaves it alone. Some of those
 * recolour what is wholly transparent, which is black as it is drawn. */
static bool is_as_recorded(const TileComparison *comparison) {
    const Image *golden = &comparison->golden;
    const StoredHashes *recorded = &comparison->approved->hashes;
    if (stored_hashes_match(recorded, STAGE_PIXELS, image_hash(golden)) != HASH_DIFFERENT) {
        return true;
    }
    for (int y = 0; y < golden->height; y++) {
        Color *row = image_row(golden, y);
        for (int x = 0; x < golden->width; x++) {
            row[x] = row[x].a == 0 ? (Color){0} : row[x];
        }
    }
    return stored_hashes_match(recorded, STAGE_PIXELS, image_hash(golden)) == HASH_SAME;
}

/* For a tile that looks like its golden. If its scene is the approved one, the manifest holds for
 * all but the pixels, and the tile passes with a message. */
static bool check_manifest(const TileComparison *comparison, bool same_scene) {
    static const char message[] =
        "the golden is not the picture that its manifest records, as after a copy by hand or a "
        "merge in git; `approve` writes the two together";
    if (is_as_recorded(comparison)) {
        return true;
    }
    comparison->result->item.message = message;
    return same_scene || fail_for(comparison, REASON_STALE_MANIFEST, message);
}

static bool compare(TileComparison *comparison) {
    const Tile *tile = comparison->tile;
    const CaseGoldens *goldens = comparison->goldens;
    ResultItem *item = &comparison->result->item;
    Arena *scratch = &comparison->scratch;
    Error *error = comparison->error;
    if (!diff_judge_sizes(item, &comparison->golden, &tile->image, comparison->memory)) {
        comparison->result->reason = REASON_SIZE_MISMATCH;
        return true;
    }
    if (!flip_compare(&comparison->map, &comparison->golden, &tile->image, scratch, error) ||
        !tile_record_make(&comparison->drawn, goldens->batch, tile, goldens->source, scratch,
                          error)) {
        return false;
    }
    const IndividualRecord *individual = manifest_individual(goldens->golden, comparison->approved);
    comparison->individual = individual ? *individual : (IndividualRecord){0};
    if (!look_change_reaches(comparison->approved, comparison->individual.profile, tile)) {
        comparison->drawn.look_version = comparison->approved->look_version;
    }
    item->not_compared = stored_hashes_not_comparable(&comparison->approved->hashes);
    bool same_scene = is_same_scene(comparison);
    double threshold = same_scene ? goldens->driver_threshold : goldens->threshold;
    if (diff_judge_map(item, &comparison->map, threshold, comparison->memory)) {
        return check_manifest(comparison, same_scene);
    }
    const char *heat = path_in(comparison, goldens->output_folder, HEAT_SUFFIX);
    return heat && save(comparison, &comparison->golden, GOLDEN_SUFFIX) &&
           diff_save_heat_map(heat, &comparison->map, &comparison->golden, scratch, error) &&
           explain(comparison, same_scene, threshold);
}

static bool find_ids(TileComparison *comparison) {
    const Tile *tile = comparison->tile;
    if (tile->skips_ids) {
        comparison->ids = comparison->golden_ids = tile->approved_ids;
        return true;
    }
    if (!image_make(&comparison->ids, tile->image.width, tile->image.height, &comparison->scratch,
                    comparison->error)) {
        return false;
    }
    frame_resolve_ids(&comparison->ids, &tile->frame);
    if (comparison->approved) {
        comparison->golden_ids =
            load_ids(tile, comparison->approved, comparison->goldens, &comparison->scratch);
    }
    return true;
}

static bool judge(TileComparison *comparison) {
    const Tile *tile = comparison->tile;
    Error *error = comparison->error;
    comparison->approved = manifest_tile(comparison->goldens->golden, tile->name);
    const char *path = golden_path(comparison, TILE_SUFFIX);
    PngFile golden;
    Error unreadable = {0};
    if (path && comparison->approved &&
        png_file_load(&golden, path, &comparison->scratch, &unreadable)) {
        comparison->golden = golden.image;
    }
    if (!path || !find_ids(comparison)) {
        return false;
    }
    /* A model with one-sided faces is rightly blank from behind; `approve` looks at all its tiles.
     */
    if (judge_is_blank(&tile->image, &comparison->ids) &&
        !json_get(tile->instance->profile.document, "model")) {
        return fail_for(comparison, REASON_BLANK,
                        "the frame is blank: no part of the creature shows");
    }
    if (!comparison->approved || !file_exists(path)) {
        return fail_for(comparison, REASON_MISSING_GOLDEN,
                        file_exists(path) ? "there is no golden, but only a PNG that no manifest "
                                            "lists; `approve` writes the two together"
                                          : "there is no golden");
    }
    if (!comparison->golden.pixels) {
        *error = unreadable;
        error_append(error, ", in %s", path);
        return error_status(error) == STATUS_BAD_INPUT &&
               fail_for(comparison, REASON_UNREADABLE_GOLDEN, error->message);
    }
    return compare(comparison);
}

bool judge_is_blank(const Image *picture, const Image *ids) {
    return image_is_blank(picture) || (image_is_blank(ids) && part_id_of(ids->pixels[0]) == 0);
}

bool judge_tile(TileResult *out, const Tile *tile, const CaseGoldens *goldens, ResultMemory *memory,
                Error *error) {
    *out = (TileResult){{result_printf(memory, "%s", tile->name), VERDICT_FAIL, ""}};
    memcpy(out->hashes, tile->hashes, sizeof out->hashes);
    TileComparison comparison = {out, tile, goldens, memory, arena_make(ARENA_JOB_LIMIT), error};
    bool judged = judge(&comparison) &&
                  save_or_copy(&comparison, &tile->image, &comparison.golden, TILE_SUFFIX) &&
                  save_or_copy(&comparison, &comparison.ids, &comparison.golden_ids, PARTS_SUFFIX);
    arena_free(&comparison.scratch);
    return judged;
}
