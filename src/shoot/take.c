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
    Student student;
    double lap_started;
    Checkpoints *checkpoints;
    bool rehearses; /* a soft toy stays at rest, and no scene is composed */
    Error *error;
};

static void lap(Stagehand *hand, double *total) {
    double now = clock_ms();
    *total += now - hand->lap_started;
    hand->lap_started = now;
}

/* An envelope holds the base and every variant. A shelf is one job's, so the events need no place
 * in the key. */
static bool measure(Envelope *out, Stagehand *hand, int state, FieldMap events) {
    const Take *take = hand->take;
    Arena *arena = hand->subject.arena;
    Hash key = hash_string(HASH_VALUE(take->profile.hash, state), "envelope");
    key = bundle_variants(take->bundle) ? json_hash(key, take->bundle->document) : key;
    out->points = shelf_take(hand->subject.shelf, key, sizeof(Vec3), &out->count, arena);
    if (out->points) {
        return true;
    }
    if (!envelope_measure(out, &hand->subject, state, events, arena, hand->error)) {
        return false;
    }
    shelf_put(hand->subject.shelf, key, out->points, (size_t)out->count * sizeof(Vec3));
    return true;
}

static bool fit_camera(Stagehand *hand, Tile *tile, CameraSpec spec, const Pose *pose) {
    const PictureRequest *request = &tile->request;
    const Subject *subject = &hand->subject;
    Envelope *envelope = &hand->acts[pose->moment.state].envelope;
    if (!framing_aim(&spec, subject, pose, hand->error)) {
        return FAIL_WITHIN(hand->error, "view");
    }
    if (!envelope->points && !measure(envelope, hand, pose->moment.state, request->events)) {
        return false;
    }
    spec = request_adjust_camera(request, spec);
    tile->used.camera = framing_fit(envelope, subject, &spec, request->size, tile->orbits);
    if (tile->switches_to != LOD_CLOSE) {
        float wanted = tile->switches_to == LOD_MEDIUM ? subject->lod.above_pixels.x
                                                       : subject->lod.above_pixels.y;
        float side = (float)request->size.height * wanted /
                     framing_height(subject, &tile->used.camera, request->size);
        tile->request.size.width = tile->request.size.height = (int)clamp(side, 16, 1024);
    }
    /* A turntable keeps one level all the way round. */
    spec.azimuth = 0;
    Camera judged = tile->orbits ? framing_fit(envelope, subject, &spec, request->size, true)
                                 : tile->used.camera;
    tile->used.lod = framing_choose_lod(subject, &judged, request->size);
    return true;
}

static bool aim_camera(Stagehand *hand, Tile *tile, const CameraSpec *view, const Pose *pose) {
    const PictureRequest *request = &tile->request;
    CameraSpec spec = request_adjust_camera(request, *view);
    tile->used.view = HASH_VALUE(camera_spec_hash(&spec), request->size);
    if (tile->kept && tile->kept->view == tile->used.view) {
        tile->used = *tile->kept;
    } else if (!fit_camera(hand, tile, *view, pose)) {
        return false;
    }
    tile->used.lod = request->lod == LOD_AUTO ? tile->used.lod : (Lod)request->lod;
    return true;
}

/* A take's tiles all have the same events. */
static bool strike_pose(Pose *pose, Stagehand *hand, Tile *tile, int state) {
    Performance *performance = &hand->acts[state].performance;
    if (!performance->rig &&
        !performance_begin(performance, &hand->subject.rig, state, tile->request.events,
                           &hand->take->building, hand->error)) {
        return false;
    }
    if (performance->plush) {
        performance->plush->trace = tile->trace;
        performance->checkpoints = tile->trace ? NULL : hand->checkpoints;
    }
    float time = hand->rehearses && performance->plush ? 0 : tile->request.time;
    if (!performance_pose(pose, performance, time, &tile->scene_arena, hand->error)) {
        return false;
    }
    tile->travel = pose->travel;
    tile->resumed = performance->resumed;
    tile->simulated = pose->deformation != NULL;
    tile->readouts = tile->simulated ? pose->deformation->readouts : tile->readouts;
    tile->hashes[STAGE_STATE] = pose_hash(pose);
    return true;
}

static bool compose(Stagehand *hand, Tile *tile, const Body *body, const Pose *pose,
                    const CameraSpec *view) {
    const PictureRequest *request = &tile->request;
    Arena *arena = &tile->scene_arena;
    Viewpoint viewpoint = {tile->used.camera,
                           request->size,
                           (Antialiasing)request->aa,
                           .shows_world = !request->background,
                           .keeps_clear = view->keep_clear,
                           .only_ids = tile->only_ids,
                           .only_face = tile->only_face};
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
    if (given(request->pick.x)) {
        tile->picked = pick_at(&figure, &tile->used.camera, request->size, request->pick);
    }
    tile->counts = body->counts;
    tile->hashes[STAGE_PROFILE] = hand->take->profile.hash;
    tile->hashes[STAGE_GEOMETRY] = body->hash;
    tile->hashes[STAGE_SCENE] = scene_hash(tile->scene);
    Student student = hand->student;
    return !student.study ||
           student.study(student.context, student.number, tile, &figure, hand->error);
}

static bool prepare_tile(Stagehand *hand, Tile *tile) {
    const Rig *rig = &hand->subject.rig;
    int state = rig_find_state(rig, tile->request.state, hand->error);
    if (state < 0) {
        return FAIL_WITHIN(hand->error, "state");
    }
    tile->state = rig->states[state].name;
    const CameraSpec *view =
        staging_find_camera(&hand->subject.staging, tile->request.view, hand->error);
    if (!view) {
        return FAIL_WITHIN(hand->error, "view");
    }
    Pose pose;
    if (!strike_pose(&pose, hand, tile, state)) {
        return false;
    }
    lap(hand, &tile->timings.simulate);
    if (!aim_camera(hand, tile, view, &pose)) {
        return false;
    }
    lap(hand, &tile->timings.compose);
    const Body *body = subject_body(&hand->subject, tile->used.lod, hand->error);
    lap(hand, &tile->timings.build);
    bool composed = body && (hand->rehearses || compose(hand, tile, body, &pose, view));
    lap(hand, &tile->timings.compose);
    return composed;
}

static bool open_take(Take *take, const Shoot *shoot, Error *error) {
    Stagehand *hand = take->hand = ARENA_NEW(&take->building, Stagehand, 1, error);
    if (!hand ||
        !profile_resolve(&take->profile, take->bundle, &take->options, &take->arena, error) ||
        !subject_open(&hand->subject, &take->profile, &take->building, error) ||
        (shoot->with_ids &&
         !subject_name_ids(&take->id_names, &hand->subject, &take->arena, error))) {
        return false;
    }
    take->joint_count = hand->subject.rig.joint_count;
    hand->take = take;
    hand->checkpoints = shoot->checkpoints;
    hand->subject.waives_budget = shoot->waives_budget;
    hand->subject.shelf = shoot->shelf;
    hand->acts = ARENA_NEW(&take->building, Act, hand->subject.rig.state_count, error);
    return hand->acts && (!hand->subject.rig.toy ||
                          plush_check_time(take->tiles[take->tile_count - 1]->request.time, error));
}

bool take_prepare_next(Take *take, const Shoot *shoot, Student student, Error *error) {
    double started = clock_ms();
    Tile *tile = take->tiles[take->prepared];
    if (!take->hand && !open_take(take, shoot, error)) {
        return false;
    }
    take->hand->lap_started = started;
    take->hand->error = error;
    take->hand->student = student;
    lap(take->hand, &tile->timings.build);
    return prepare_tile(take->hand, tile);
}

static bool vet_tile(const Subject *subject, const PictureRequest *request, Arena *arena,
                     Error *error) {
    int state = rig_find_state(&subject->rig, request->state, error);
    Timeline timeline;
    unsigned overlays;
    Color background;
    return (state >= 0 || FAIL_WITHIN(error, "state")) &&
           (staging_find_camera(&subject->staging, request->view, error) ||
            FAIL_WITHIN(error, "view")) &&
           timeline_make(&timeline, &subject->rig, state, request->events, arena, error) &&
           (debug_parse(&overlays, request->debug, error) || FAIL_WITHIN(error, "debug")) &&
           request_background(&background, request, (Color){0}, error);
}

static bool rehearse_tile(Stagehand *hand, Tile *tile, Error *error) {
    hand->rehearses = true;
    hand->error = error;
    bool sound = prepare_tile(hand, tile);
    arena_free(&tile->scene_arena);
    return sound;
}

bool take_vet(Take *take, const Shoot *shoot, bool builds, Error *error) {
    bool sound = open_take(take, shoot, error);
    for (int i = 0; sound && i < take->tile_count; i++) {
        sound = vet_tile(&take->hand->subject, &take->tiles[i]->request, &take->building, error) &&
                (!builds || rehearse_tile(take->hand, take->tiles[i], error));
    }
    arena_free(&take->building);
    arena_free(&take->arena);
    take->hand = NULL;
    return sound;
}
