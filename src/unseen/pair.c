#include "unseen/pair.h"

#include "scene/compose.h"

#include <omp.h>

void pair_open(Pair *pair, const ProfileChange *change, const Individual *individual) {
    for (int i = 0; i < SIDES; i++) {
        PairSide *side = &pair->sides[i];
        render_batch_begin(&side->batch);
        side->batch.with_ids = side->batch.waives_budget = true;
        side->batch.mesh_cache = &pair->render_context->mesh_cache;
        side->instance = (Instance){&side->bundle,
                                    {individual->seed, .gene = individual->genes[i]},
                                    .arena = arena_make(ARENA_JOB_LIMIT),
                                    .building = arena_make(ARENA_JOB_LIMIT)};
        side->ok =
            individual_load(&side->bundle, i == APPROVED ? &change->approved : &change->current,
                            individual->variant, &side->batch.arena, &side->error);
    }
#pragma omp parallel for num_threads(pair_threads(pair))
    for (int i = 0; i < SIDES; i++) {
        PairSide *side = &pair->sides[i];
        side->ok = side->ok && instance_open(&side->instance, &side->batch, &side->error);
    }
}

void pair_close(Pair *pair) {
    for (PairSide *side = pair->sides; side < pair->sides + SIDES; side++) {
        arena_free(&side->instance.building);
        arena_free(&side->instance.arena);
        render_batch_free(&side->batch);
    }
}

static Tile tile_for(PairSide *side, const PictureRequest *request) {
    return (Tile){.instance = &side->instance,
                  .request = *request,
                  .scene_arena = arena_make(ARENA_JOB_LIMIT)};
}

static float camera_distance(const Tile *tile) {
    return vec3_distance(tile->used.camera.position, tile->used.camera.target);
}

/* Automatic framing follows the creature, and would hide a change of size or make a small change
 * move every pixel. So the approved camera serves both, as in a tile, unless the current creature
 * needs much more room. A camera that the profile itself has changed is left to show. */
static void share_camera(KeptCamera cameras[SIDES], Tile tiles[SIDES]) {
    bool grew = camera_distance(&tiles[CURRENT]) > 1.2F * camera_distance(&tiles[APPROVED]);
    for (int i = 0; i < SIDES; i++) {
        cameras[i] = tiles[i].used;
        if (tiles[APPROVED].used.view == tiles[CURRENT].used.view) {
            cameras[i].camera = tiles[grew ? CURRENT : APPROVED].used.camera;
            cameras[i].lod = asset_choose_lod(tiles[i].instance->asset, &cameras[i].camera,
                                              tiles[i].request.size);
        }
        tiles[i].kept = &cameras[i];
    }
}

static float drift_of(const Tile tiles[SIDES]) {
    const Camera *before = &tiles[APPROVED].used.camera;
    float slide =
        vec3_distance(before->target, tiles[CURRENT].used.camera.target) / camera_height(before);
    float zoom = fabsf(camera_distance(&tiles[CURRENT]) / camera_distance(&tiles[APPROVED]) - 1);
    return (slide + zoom / 2) * (float)tiles[APPROVED].request.size.height;
}

static bool compose_both(float *drift, Pair *pair, Tile tiles[SIDES], KeptCamera cameras[SIDES],
                         bool reframes) {
    for (int step = 0; step < 2; step++) {
#pragma omp parallel for num_threads(pair_threads(pair))
        for (int i = 0; i < SIDES; i++) {
            PairSide *side = &pair->sides[i];
            side->ok = step == 0
                           ? tile_place_camera(&tiles[i], &side->batch, &side->error)
                           : tile_prepare(&tiles[i], &side->batch, (PoseCallback){0}, &side->error);
        }
        if (!pair->sides[APPROVED].ok || !pair->sides[CURRENT].ok) {
            return false;
        }
        if (step == 0 && !reframes) {
            *drift = drift_of(tiles);
            share_camera(cameras, tiles);
        }
    }
    return true;
}

static bool draw(Frame *out, const Pair *pair, Tile *tile, const Scene *scene, bool with_ids,
                 Error *error) {
    /* OpenMP's idle threads would spin on the cores that llvmpipe needs. */
    omp_pause_resource_all(omp_pause_soft);
    return render_context_draw(out, pair->render_context, pair->device, scene, with_ids,
                               &tile->scene_arena, error);
}

/* Bare pictures are the quickest. Once they differ, it may be under a coat, so that is put back. */
static bool compare_roughly(bool *same, Pair *pair, Tile tiles[SIDES], Error *error) {
    Scene scenes[SIDES];
    Frame frames[SIDES];
    for (int i = 0; i < SIDES; i++) {
        if (!scene_roughen(&scenes[i], tiles[i].scene, &tiles[i].scene_arena, error)) {
            return false;
        }
    }
    if (!pair->rough_differed) {
        scenes_bare(&scenes[APPROVED], &scenes[CURRENT]);
    }
    for (int i = 0; i < SIDES; i++) {
        if (!draw(&frames[i], pair, &tiles[i], &scenes[i], false, error)) {
            return false;
        }
    }
    *same = frames_equal(&frames[APPROVED], &frames[CURRENT]) &&
            memcmp(&scenes[APPROVED].background, &scenes[CURRENT].background, sizeof(Color)) == 0;
    pair->rough_differed |= !*same;
    return true;
}

static bool draw_both(Image out[SIDES], const Pair *pair, Tile tiles[SIDES], bool of_ids,
                      Arena *arena, Error *error) {
    for (int i = 0; i < SIDES; i++) {
        Scene scene = *tiles[i].scene;
        for (int n = 0; of_ids && n < scene.draw_count; n++) {
            scene.draws[n].passes[PASS_COLOR] = scene.draws[n].passes[PASS_SHADOW] = false;
        }
        scene.antialiasing = of_ids ? AA_NONE : scene.antialiasing;
        Frame frame;
        if (!draw(&frame, pair, &tiles[i], &scene, of_ids, error) ||
            !image_make(&out[i], scene.size.width, scene.size.height, arena, error)) {
            return false;
        }
        if (of_ids) {
            frame_resolve_ids(&out[i], &frame);
        } else {
            frame_resolve(&out[i], &frame, scene.background, pair->render_context->srgb);
        }
    }
    return true;
}

/* Until an edit shows, rough pictures are enough to say that it still does not. Part ids are drawn
 * only for pictures that differ too much, to say where. */
static bool compare(PairPictures *out, Pair *pair, Tile tiles[SIDES], double threshold,
                    Arena *arena, Error *error) {
    Image *pictures = out->pictures;
    bool same = false;
    if (!pair->last_differed && !compare_roughly(&same, pair, tiles, error)) {
        return false;
    }
    if (same) {
        return true;
    }
    bool compared = draw_both(pictures, pair, tiles, false, arena, error) &&
                    flip_compare(&out->map, &pictures[APPROVED], &pictures[CURRENT], arena, error);
    pair->last_differed = out->map.worst_window > 0;
    return compared && (out->map.worst_window <= threshold ||
                        draw_both(out->ids, pair, tiles, true, arena, error));
}

bool pair_draw(PairPictures *out, Pair *pair, const PictureRequest *request, bool reframes,
               double threshold, Arena *arena, Error *error) {
    Tile tiles[SIDES] = {tile_for(&pair->sides[APPROVED], request),
                         tile_for(&pair->sides[CURRENT], request)};
    KeptCamera cameras[SIDES];
    *out = (PairPictures){0};
    bool ok = compose_both(&out->drift, pair, tiles, cameras, reframes);
    out->same_scene = tiles[APPROVED].hashes[STAGE_SCENE] == tiles[CURRENT].hashes[STAGE_SCENE];
    out->same_geometry =
        tiles[APPROVED].hashes[STAGE_GEOMETRY] == tiles[CURRENT].hashes[STAGE_GEOMETRY];
    Hash both = HASH_VALUE(tiles[APPROVED].hashes[STAGE_SCENE], tiles[CURRENT].hashes[STAGE_SCENE]);
    if (ok && !out->same_scene && !hash_list_has(&pair->passed, both)) {
        ok = compare(out, pair, tiles, threshold, arena, error) &&
             (out->map.worst_window > threshold ||
              hash_list_add(&pair->passed, both, pair->arena, error));
    }
    arena_free(&tiles[APPROVED].scene_arena);
    arena_free(&tiles[CURRENT].scene_arena);
    return ok;
}

float pair_height(Pair *pair, const PictureRequest *request) {
    PairSide *side = &pair->sides[APPROVED];
    Tile tile = tile_for(side, request);
    bool placed = tile_place_camera(&tile, &side->batch, &(Error){0});
    arena_free(&tile.scene_arena);
    return placed ? framing_height(&side->instance.asset->at_rest, &tile.used.camera, request->size)
                  : (float)request->size.height;
}
