#include "base/clock.h"
#include "scene/compose.h"
#include "scene/framing.h"
#include "shoot/shoot.h"

/* Neighbouring tiles mostly share a state and a pose, so the last of each is kept. */
typedef struct {
    Take *take;
    Subject *subject;
    Envelope *envelopes; /* for each state, once it is measured */
    const Pose *pose;
    int posed_state;
    Figure figure;
    double lap_started;
    Error *error;
} Stagehand;

static void lap(Stagehand *hand, double *total) {
    double now = clock_ms();
    *total += now - hand->lap_started;
    hand->lap_started = now;
}

static bool aim_camera(Stagehand *hand, Tile *tile, int state) {
    const PictureRequest *request = &tile->request;
    const CameraSpec *view =
        staging_find_camera(&hand->subject->staging, request->view, hand->error);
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
        Envelope *envelope = &hand->envelopes[state];
        if (!envelope->points &&
            !envelope_measure(envelope, hand->subject, (Moment){state, 0, request->events},
                              &hand->take->building, hand->error)) {
            return false;
        }
        Camera camera = framing_fit(envelope, hand->subject, &spec, request->size, tile->orbits);
        tile->used =
            (KeptCamera){camera, framing_choose_lod(hand->subject, &camera, request->size), asked};
    }
    tile->used.lod = request->lod == LOD_AUTO ? tile->used.lod : (Lod)request->lod;
    return true;
}

/* A take's tiles all have the same events. */
static bool strike_pose(Stagehand *hand, const Body *body, Moment moment) {
    Arena *arena = &hand->take->building;
    if (!hand->pose || hand->posed_state != moment.state || hand->pose->time != moment.time) {
        Pose *pose = ARENA_NEW(arena, Pose, 1, hand->error);
        if (!pose || !pose_make(pose, &hand->subject->rig, arena, hand->error)) {
            return false;
        }
        pose_set(pose, &hand->subject->rig, moment);
        hand->pose = pose;
        hand->posed_state = moment.state;
    }
    return (hand->figure.pose == hand->pose && hand->figure.body == body) ||
           figure_make(&hand->figure, hand->subject, body, hand->pose, arena, hand->error);
}

static bool compose(Stagehand *hand, Tile *tile) {
    const PictureRequest *request = &tile->request;
    Viewpoint viewpoint = {tile->used.camera, request->size, (Antialiasing)request->aa};
    if (!debug_parse(&viewpoint.overlays, request->debug, hand->error)) {
        return FAIL_WITHIN(hand->error, "debug");
    }
    tile->scene = ARENA_NEW(&hand->take->building, Scene, 1, hand->error);
    if (!tile->scene ||
        !request_background(&viewpoint.background, request, hand->subject->staging.world.paper,
                            hand->error) ||
        !scene_compose(tile->scene, &hand->figure, &viewpoint, &hand->take->building,
                       hand->error)) {
        return false;
    }
    tile->counts = hand->figure.body->counts;
    tile->hashes[STAGE_PROFILE] = hand->take->profile.hash;
    tile->hashes[STAGE_GEOMETRY] = hand->figure.body->hash;
    tile->hashes[STAGE_STATE] = pose_hash(hand->pose);
    tile->hashes[STAGE_SCENE] = scene_hash(tile->scene);
    return true;
}

static bool prepare_tile(Stagehand *hand, Tile *tile) {
    const Rig *rig = &hand->subject->rig;
    int state = rig_find_state(rig, tile->request.state, hand->error);
    if (state < 0) {
        return FAIL_WITHIN(hand->error, "state");
    }
    tile->state = rig->states[state].name;
    if (!aim_camera(hand, tile, state)) {
        return false;
    }
    lap(hand, &tile->timings.compose);
    const Body *body = subject_body(hand->subject, tile->used.lod, hand->error);
    lap(hand, &tile->timings.build);
    if (!body ||
        !strike_pose(hand, body, (Moment){state, tile->request.time, tile->request.events})) {
        return false;
    }
    lap(hand, &tile->timings.simulate);
    bool composed = compose(hand, tile);
    lap(hand, &tile->timings.compose);
    return composed;
}

bool take_prepare(Take *take, bool with_ids, Error *error) {
    Stagehand hand = {.take = take, .lap_started = clock_ms(), .error = error};
    hand.subject = ARENA_NEW(&take->building, Subject, 1, error);
    if (!hand.subject ||
        !profile_resolve(&take->profile, take->bundle, &take->options, &take->arena, error) ||
        !subject_open(hand.subject, &take->profile, &take->building, error) ||
        (with_ids && !subject_name_ids(&take->id_names, hand.subject, &take->arena, error))) {
        return false;
    }
    take->joint_count = hand.subject->rig.joint_count;
    hand.envelopes = ARENA_NEW(&take->building, Envelope, hand.subject->rig.state_count, error);
    lap(&hand, &take->tiles[0]->timings.build);
    bool prepared = hand.envelopes != NULL;
    for (int i = 0; prepared && i < take->tile_count; i++) {
        prepared = prepare_tile(&hand, take->tiles[i]);
    }
    return prepared;
}
