#include "base/clock.h"
#include "scene/compose.h"
#include "scene/framing.h"
#include "shoot/shoot.h"

/* What is worked out once for a state. */
typedef struct {
    Envelope envelope;
    Performance performance;
} Act;

struct Stagehand {
    Take *take;
    Subject subject;
    Act *acts; /* for each state */
    double lap_started;
    Error *error;
};

static void lap(Stagehand *hand, double *total) {
    double now = clock_ms();
    *total += now - hand->lap_started;
    hand->lap_started = now;
}

static bool aim_camera(Stagehand *hand, Tile *tile, int state) {
    const PictureRequest *request = &tile->request;
    const CameraSpec *view =
        staging_find_camera(&hand->subject.staging, request->view, hand->error);
    if (!view) {
        return FAIL_WITHIN(hand->error, "view");
    }
    CameraSpec spec = *view;
    spec.azimuth = given_or(request->azimuth, spec.azimuth);
    spec.elevation = given_or(request->elevation, spec.elevation);
    spec.zoom *= request->zoom;
    Hash asked = HASH_VALUE(camera_spec_hash(&spec), request->size);

    if (tile->kept && tile->kept->view == asked) {
        tile->used = *tile->kept;
    } else {
        Envelope *envelope = &hand->acts[state].envelope;
        if (!envelope->points && !envelope_measure(envelope, &hand->subject, state, request->events,
                                                   &hand->take->building, hand->error)) {
            return false;
        }
        Camera camera = framing_fit(envelope, &hand->subject, &spec, request->size, tile->orbits);
        tile->used =
            (KeptCamera){camera, framing_choose_lod(&hand->subject, &camera, request->size), asked};
    }
    tile->used.lod = request->lod == LOD_AUTO ? tile->used.lod : (Lod)request->lod;
    return true;
}

/* A take's tiles all have the same events. */
static bool strike_pose(Pose *pose, Stagehand *hand, Tile *tile, int state) {
    Performance *performance = &hand->acts[state].performance;
    if ((!performance->rig &&
         !performance_begin(performance, &hand->subject.rig, state, tile->request.events,
                            &hand->take->building, hand->error)) ||
        !performance_pose(pose, performance, tile->request.time, &tile->scene_arena, hand->error)) {
        return false;
    }
    tile->travel = pose->travel;
    tile->simulated = pose->deformation != NULL;
    tile->readouts = tile->simulated ? pose->deformation->readouts : tile->readouts;
    tile->hashes[STAGE_STATE] = pose_hash(pose);
    return true;
}

static bool compose(Stagehand *hand, Tile *tile, const Body *body, const Pose *pose) {
    const PictureRequest *request = &tile->request;
    Arena *arena = &tile->scene_arena;
    Viewpoint viewpoint = {tile->used.camera, request->size, (Antialiasing)request->aa};
    if (!debug_parse(&viewpoint.overlays, request->debug, hand->error)) {
        return FAIL_WITHIN(hand->error, "debug");
    }
    Figure figure;
    tile->scene = ARENA_NEW(arena, Scene, 1, hand->error);
    if (!tile->scene ||
        !request_background(&viewpoint.background, request, hand->subject.staging.world.paper,
                            hand->error) ||
        !figure_make(&figure, &hand->subject, body, pose, arena, hand->error) ||
        !scene_compose(tile->scene, &figure, &viewpoint, arena, hand->error)) {
        return false;
    }
    tile->counts = body->counts;
    tile->hashes[STAGE_PROFILE] = hand->take->profile.hash;
    tile->hashes[STAGE_GEOMETRY] = body->hash;
    tile->hashes[STAGE_SCENE] = scene_hash(tile->scene);
    return true;
}

static bool prepare_tile(Stagehand *hand, Tile *tile) {
    const Rig *rig = &hand->subject.rig;
    int state = rig_find_state(rig, tile->request.state, hand->error);
    if (state < 0) {
        return FAIL_WITHIN(hand->error, "state");
    }
    tile->state = rig->states[state].name;
    if (!aim_camera(hand, tile, state)) {
        return false;
    }
    lap(hand, &tile->timings.compose);
    const Body *body = subject_body(&hand->subject, tile->used.lod, hand->error);
    lap(hand, &tile->timings.build);
    Pose pose;
    if (!body || !strike_pose(&pose, hand, tile, state)) {
        return false;
    }
    lap(hand, &tile->timings.simulate);
    bool composed = compose(hand, tile, body, &pose);
    lap(hand, &tile->timings.compose);
    return composed;
}

static bool open_take(Take *take, bool with_ids, Error *error) {
    Stagehand *hand = take->hand = ARENA_NEW(&take->building, Stagehand, 1, error);
    if (!hand ||
        !profile_resolve(&take->profile, take->bundle, &take->options, &take->arena, error) ||
        !subject_open(&hand->subject, &take->profile, &take->building, error) ||
        (with_ids && !subject_name_ids(&take->id_names, &hand->subject, &take->arena, error))) {
        return false;
    }
    take->joint_count = hand->subject.rig.joint_count;
    hand->take = take;
    hand->acts = ARENA_NEW(&take->building, Act, hand->subject.rig.state_count, error);
    return hand->acts != NULL;
}

bool take_prepare_next(Take *take, bool with_ids, Error *error) {
    double started = clock_ms();
    Tile *tile = take->tiles[take->prepared];
    if (!take->hand && !open_take(take, with_ids, error)) {
        return false;
    }
    take->hand->lap_started = started;
    take->hand->error = error;
    lap(take->hand, &tile->timings.build);
    return prepare_tile(take->hand, tile);
}
