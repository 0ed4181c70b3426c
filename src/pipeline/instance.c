#include "pipeline/instance.h"

#include "asset/asset_envelope.h"
#include "asset/asset_geometry.h"
#include "asset/asset_guides.h"
#include "asset/foot_guides.h"
#include "base/clock.h"
#include "model/finish.h"
#include "pipeline/blank.h"
#include "pipeline/steering.h"
#include "profile/aspects.h"
#include "scene/compose.h"

/* What the tiles of one state share. There are two for each state: for tiles with no events, as the
 * art rules' are, and for those with the list that was last asked for. */
struct StateCache {
    const void *events;
    Envelope envelope;
    Animator *animator;
};

/* One tile on its way. */
typedef struct {
    Tile *tile;
    const RenderBatch *batch;
    Asset *asset;
    bool dry_run; /* a soft body stays at rest, and no scene is composed */
    PoseCallback callback;
    double lap_started;
    Error *error;

    int state;
    StateCache *cache;
    const CameraSpec *view;
    Pose pose;
} TileBuilder;

static void lap(TileBuilder *builder, double *total) {
    double now = clock_ms();
    *total += now - builder->lap_started;
    builder->lap_started = now;
}

/* An envelope holds the base and every variant. */
static bool measure_envelope(const TileBuilder *builder) {
    const Instance *instance = builder->tile->instance;
    const Asset *asset = builder->asset;
    FieldMap events = builder->tile->request.events;
    Envelope *out = &builder->cache->envelope;
    Hash key = hash_string(HASH_VALUE(profile_family_hash(&instance->profile), builder->state),
                           "envelope");
    for (int i = 0; i < events.count; i++) {
        key = event_hash(key, (const Event *)events.items + i);
    }
    out->points = mesh_cache_get(asset->mesh_cache, key, sizeof(Vec3), &out->count, asset->arena);
    if (out->points) {
        return true;
    }
    if (!asset_envelope(out, asset, builder->state, events, builder->batch->variant_envelopes,
                        builder->error)) {
        return false;
    }
    mesh_cache_put(asset->mesh_cache, key, out->points, (size_t)out->count * sizeof(Vec3));
    return true;
}

static bool fit_camera(const TileBuilder *builder) {
    Tile *tile = builder->tile;
    const PictureRequest *request = &tile->request;
    const Asset *asset = builder->asset;
    CameraSpec spec = *builder->view;
    if (!asset_aim(&spec, asset, &builder->pose, builder->error)) {
        return FAIL_WITHIN(builder->error, "view");
    }
    if (!builder->cache->envelope.points && !measure_envelope(builder)) {
        return false;
    }
    spec = request_adjust_camera(request, spec);
    Framing framing = {builder->cache->envelope, &asset->settings, asset->size, request->size,
                       tile->orbits};
    tile->used.camera = framing_fit(&framing, &spec);
    if (tile->switches_to != LOD_CLOSE) {
        float wanted =
            tile->switches_to == LOD_MEDIUM ? asset->lod.above_pixels.x : asset->lod.above_pixels.y;
        float side = (float)request->size.height * wanted /
                     framing_height(&asset->at_rest, &tile->used.camera, request->size);
        tile->request.size.width = tile->request.size.height = (int)clamp(side, 16, 1024);
    }
    /* A turntable keeps one level all the way round. */
    spec.azimuth = 0;
    Camera judged = tile->orbits ? framing_fit(&framing, &spec) : tile->used.camera;
    tile->used.lod = asset_choose_lod(asset, &judged, request->size);
    return true;
}

static bool place_camera(const TileBuilder *builder) {
    Tile *tile = builder->tile;
    const PictureRequest *request = &tile->request;
    CameraSpec spec = request_adjust_camera(request, *builder->view);
    tile->used.view = HASH_VALUE(camera_spec_hash(&spec), request->size);
    if (tile->kept && tile->kept->view == tile->used.view) {
        tile->used = *tile->kept;
        tile->used.camera.orthographic = spec.orthographic;
    } else if (tile->sprite) {
        tile->used.camera = tile->sprite->camera;
    } else if (!fit_camera(builder)) {
        return false;
    }
    tile->used.lod = request->lod == LOD_AUTO ? tile->used.lod : (Lod)request->lod;
    return true;
}

static bool make_pose(TileBuilder *builder) {
    Tile *tile = builder->tile;
    Animator **animator = &builder->cache->animator;
    const Loop *loop = tile->sprite ? tile->sprite->loop : NULL;
    if (!*animator) {
        SimulationOptions options = {builder->batch->checkpoints, tile->trace};
        *animator = asset_animator(builder->asset, builder->state, tile->request.events, options,
                                   &tile->instance->building, builder->error);
        if (*animator && loop && !builder->dry_run) {
            *animator = asset_loop(*animator, *loop, &tile->instance->building, builder->error);
        }
    }
    float time = builder->dry_run && builder->asset->rig.soft_def ? 0 : tile->request.time;
    if (!*animator ||
        !animator_pose(&builder->pose, *animator, time, &tile->scene_arena, builder->error)) {
        return false;
    }
    if (loop) {
        builder->pose.time = loop_wind_time(loop, time);
    }
    const SoftBodyPose *soft = soft_body_pose_of(&builder->pose);
    if (soft) {
        tile->simulated = true;
        tile->resumed = soft->resumed;
        tile->readouts = soft->readouts;
    }
    tile->steering_fault =
        steering_fault(&builder->asset->rig, builder->state, tile->request.events);
    tile->travel = builder->pose.travel;
    tile->hashes[STAGE_STATE] = pose_hash(&builder->pose);
    return true;
}

static bool check_picks(NumberList picks, Error *error) {
    return (picks.count % 2 == 0 && picks.count <= 2 * PICK_MAX_POINTS) ||
           FAIL_AT(error, "picks", ERROR_OUT_OF_RANGE,
                   "expected an x and a y for each of up to %d points, and there are %d numbers",
                   PICK_MAX_POINTS, picks.count);
}

static bool pick_points(Tile *tile, const Asset *asset, const PosedModel *posed, Error *error) {
    const PictureRequest *request = &tile->request;
    if (given(request->pick.x)) {
        tile->picked = pick_at(asset, posed, &tile->used.camera, request->size, request->pick);
    }
    if (request->picks.count == 0) {
        return true;
    }
    tile->picks = check_picks(request->picks, error)
                      ? ARENA_NEW(&tile->instance->arena, Pick, request->picks.count / 2, error)
                      : NULL;
    for (int i = 0; tile->picks && i < request->picks.count; i += 2) {
        Vec2 point = {(float)request->picks.values[i], (float)request->picks.values[i + 1]};
        tile->picks[i / 2] = pick_at(asset, posed, &tile->used.camera, request->size, point);
    }
    return tile->picks != NULL;
}

static bool compose(const TileBuilder *builder, const LodGeometry *level) {
    Tile *tile = builder->tile;
    const PictureRequest *request = &tile->request;
    const Asset *asset = builder->asset;
    Arena *arena = &tile->scene_arena;
    Error *error = builder->error;
    Viewpoint viewpoint = {tile->used.camera,
                           request->size,
                           (Antialiasing)request->aa,
                           .shows_world = !request->background,
                           .keeps_clear = builder->view->keep_clear,
                           .no_ground = tile->only_parts || asset->is_bare ||
                                        (tile->sprite && !tile->sprite->has_shadow),
                           .only_ids = tile->only_ids,
                           .only_parts = tile->only_parts,
                           .only_face = tile->only_face};
    if (!debug_parse(&viewpoint.overlays, request->debug, error)) {
        return FAIL_WITHIN(error, "debug");
    }
    SceneSettings settings = asset->settings;
    if (tile->sprite) {
        settings.light.key_angle.x += tile->sprite->turn;
    }
    PosedModel posed;
    tile->scene = ARENA_NEW(arena, Scene, 1, error);
    if (!tile->scene ||
        !request_background(&viewpoint.background, request, asset->settings.world.paper, error) ||
        !posed_model_make(&posed, &level->model, &builder->pose, arena, error) ||
        !asset_guides(&viewpoint.guides, asset, &posed, viewpoint.overlays, arena, error) ||
        (debug_has(viewpoint.overlays, DEBUG_FEET) &&
         !foot_guides_add(&viewpoint.guides.lines, asset, builder->state, builder->cache->animator,
                          &posed, arena, error)) ||
        !scene_compose(tile->scene, &posed, &settings, &viewpoint, arena, error)) {
        return false;
    }
    if (!pick_points(tile, asset, &posed, error)) {
        return false;
    }
    tile->counts = level->counts;
    tile->has_corrected_part = level->skin.is_repaired || faces_have_deep_jaw(&asset->faces) ||
                               finish_has_flat_gloss(&level->skin, &level->model);
    tile->may_be_blank = blank_is_possible(tile, &posed);
    tile->hashes[STAGE_PROFILE] = tile->instance->profile.hash;
    tile->hashes[STAGE_GEOMETRY] = level->hash;
    tile->hashes[STAGE_SCENE] = scene_hash(tile->scene);
    PoseCallback callback = builder->callback;
    return !callback.on_pose ||
           callback.on_pose(callback.context, callback.number, tile, &posed, error);
}

static bool find_state_and_view(TileBuilder *builder) {
    Tile *tile = builder->tile;
    const Asset *asset = builder->asset = tile->instance->asset;
    builder->state = rig_find_state(&asset->rig, tile->request.state, builder->error);
    if (builder->state < 0) {
        return FAIL_WITHIN(builder->error, "state");
    }
    tile->state = asset->rig.states[builder->state].name;
    builder->cache = &tile->instance->states[2 * builder->state + (tile->request.events.count > 0)];
    if (tile->request.events.count > 0 && builder->cache->events != tile->request.events.items) {
        *builder->cache = (StateCache){tile->request.events.items};
    }
    builder->view = settings_find_camera(&asset->settings, tile->request.view, builder->error);
    return builder->view || FAIL_WITHIN(builder->error, "view");
}

static bool build_tile(TileBuilder *builder) {
    Tile *tile = builder->tile;
    if (!make_pose(builder)) {
        return false;
    }
    lap(builder, &tile->timings.simulate);
    if (!place_camera(builder)) {
        return false;
    }
    lap(builder, &tile->timings.compose);
    const LodGeometry *level = asset_geometry(builder->asset, tile->used.lod, builder->error);
    lap(builder, &tile->timings.build);
    bool composed = level && (builder->dry_run || compose(builder, level));
    lap(builder, &tile->timings.compose);
    return composed;
}

bool instance_open(Instance *instance, const RenderBatch *batch, Error *error) {
    Asset *asset = instance->asset = ARENA_NEW(&instance->building, Asset, 1, error);
    if (!asset ||
        !profile_resolve(&instance->profile, instance->bundle, &instance->options, &instance->arena,
                         error) ||
        !asset_open(asset, &instance->profile, &instance->building, error) ||
        (batch->with_ids && !model_name_ids(&instance->id_names, asset->parts, asset->part_count,
                                            &instance->arena, error))) {
        return false;
    }
    instance->joint_count = asset->rig.joint_count;
    asset->waives_budget = batch->waives_budget;
    asset->is_bare = batch->without_coats;
    asset->mesh_cache = batch->mesh_cache;
    instance->states =
        ARENA_NEW(&instance->building, StateCache, 2 * asset->rig.state_count, error);
    return instance->states != NULL;
}

static bool open_for_tiles(Instance *instance, const RenderBatch *batch, Error *error) {
    return instance_open(instance, batch, error) &&
           (!instance->asset->rig.soft_def ||
            soft_body_check_time(instance->tiles[instance->tile_count - 1]->request.time, error));
}

bool tile_place_camera(Tile *tile, const RenderBatch *batch, Error *error) {
    TileBuilder builder = {tile, batch, .error = error};
    return find_state_and_view(&builder) && make_pose(&builder) && place_camera(&builder);
}

bool tile_prepare(Tile *tile, const RenderBatch *batch, PoseCallback callback, Error *error) {
    TileBuilder builder = {tile, batch, .callback = callback, .lap_started = clock_ms(),
                           .error = error};
    return find_state_and_view(&builder) && build_tile(&builder);
}

bool instance_prepare_next(Instance *instance, const RenderBatch *batch, PoseCallback callback,
                           Error *error) {
    Tile *tile = instance->tiles[instance->prepared];
    double started = clock_ms();
    bool opened = instance->asset || open_for_tiles(instance, batch, error);
    tile->timings.build += clock_ms() - started;
    return opened && tile_prepare(tile, batch, callback, error);
}

static bool validate_tile(Tile *tile, const RenderBatch *batch, bool builds, Error *error) {
    const PictureRequest *request = &tile->request;
    TileBuilder builder = {tile, batch, .dry_run = true, .error = error};
    Timeline timeline;
    unsigned overlays;
    Color background;
    bool valid = find_state_and_view(&builder) &&
                 timeline_make(&timeline, &builder.asset->rig, builder.state, request->events,
                               &tile->scene_arena, error) &&
                 (debug_parse(&overlays, request->debug, error) || FAIL_WITHIN(error, "debug")) &&
                 request_background(&background, request, (Color){0}, error) &&
                 check_picks(request->picks, error) && (!builds || build_tile(&builder));
    arena_free(&tile->scene_arena);
    return valid;
}

bool instance_validate(Instance *instance, const RenderBatch *batch, bool builds, Error *error) {
    bool valid = open_for_tiles(instance, batch, error);
    for (int i = 0; valid && i < instance->tile_count; i++) {
        valid = validate_tile(instance->tiles[i], batch, builds, error);
    }
    arena_free(&instance->building);
    arena_free(&instance->arena);
    instance->asset = NULL;
    return valid;
}
