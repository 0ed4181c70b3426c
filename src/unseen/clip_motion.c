#include "unseen/clip_motion.h"

#include <stdlib.h>

enum {
    /* A joint or a morph target has one vertex that is followed at every step, and this many more
     * are spread over the model. */
    SPREAD_VERTICES = 256,
    /* A changed weight shows whenever its joints are bent, so far more are followed in a few steps.
     */
    PROBED_VERTICES = 50000,
    PROBES = 5,
    MOST_STEPS = 4000,
    SAMPLES_A_SECOND = 30,
    NEIGHBOURS_TRIED = 128
};

typedef struct {
    const TriangleMesh *mesh;
    int index;
    Vec3 rest;   /* in the world */
    float along; /* the distance of that along one slanted line, for sorting */
} Point;

typedef struct {
    Point *items;
    int count;
} Points;

typedef struct {
    const Point *sides[SIDES];
} Match;

struct ClipMotion {
    const Pair *pair;
    bool same_binding;
    STORED_LIST(Match) matches;
    int followed; /* the first of those, at every step */
};

Hash clip_binding_hash(const Model *model) {
    const Skeleton *skeleton = model->skeleton;
    Hash hash = HASH_ARRAY(0, skeleton->joints, skeleton->joint_count);
    for (const Node *node = skeleton->nodes; node < skeleton->nodes + skeleton->node_count;
         node++) {
        hash = HASH_VALUE(HASH_VALUE(hash, node->parent), node->rest);
    }
    for (int i = 0; i < model->mesh_count; i++) {
        hash = HASH_VALUE(hash, model->meshes[i].triangles.hashes.vertices);
    }
    return hash;
}

static Vec3 place(const Point *point, const Pose *pose) {
    Vertex vertex = triangle_mesh_morphed(point->mesh, point->index, pose->weights);
    Affine skinning = pose_skinning(pose, &vertex);
    return affine_point(&skinning, vertex.position);
}

static int by_distance_along(const void *left, const void *right) {
    const Point *a = left;
    const Point *b = right;
    if (a->along != b->along) {
        return a->along < b->along ? -1 : 1;
    }
    return a->mesh != b->mesh ? (a->mesh < b->mesh ? -1 : 1) : a->index - b->index;
}

static bool list_points(Points *out, const Model *model, Arena *arena, Error *error) {
    int total = 0;
    for (int i = 0; i < model->mesh_count; i++) {
        total += model->meshes[i].triangles.vertex_count;
    }
    ClipPlayer player = clip_player(model->skeleton, NULL, false);
    Pose rest;
    *out = (Points){ARENA_NEW(arena, Point, total, error)};
    if (!out->items || !animator_sample(&rest, &player.animator, 0, arena, error)) {
        return false;
    }
    for (const ModelMesh *mesh = model->meshes; mesh < model->meshes + model->mesh_count; mesh++) {
        for (int i = 0; i < mesh->triangles.vertex_count; i++) {
            Point *point = &out->items[out->count++];
            *point = (Point){&mesh->triangles, i};
            point->rest = place(point, &rest);
            point->along = vec3_dot(point->rest, vec3(0.48F, 0.64F, 0.6F));
        }
    }
    qsort(out->items, (size_t)total, sizeof(Point), by_distance_along);
    return true;
}

typedef struct {
    const Model *models[SIDES];
    Points points[SIDES];
    ClipMotion *motion;
    Arena *arena;
    Error *error;
} Matcher;

static const char *part_of(const Model *model, const Point *point) {
    return model->parts[point->mesh->vertices[0].part].name;
}

/* Vertices often share a place, as where two pieces touch. Then the part's name decides, and after
 * that the vertex's number. */
static const Point *nearest(const Matcher *matcher, int side, const Point *point) {
    Points others = matcher->points[1 - side];
    int low = 0;
    for (int high = others.count - 1; low < high;) {
        int middle = (low + high) / 2;
        if (others.items[middle].along < point->along) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    float tie = NO_GAP * matcher->models[side]->skeleton->size;
    const Point *best = NULL;
    float least = INFINITY;
    for (int step = -1; step <= 1; step += 2) {
        for (int n = 0, i = low - (step < 0); n < NEIGHBOURS_TRIED && i >= 0 && i < others.count &&
                                              fabsf(others.items[i].along - point->along) <= least;
             n++, i += step) {
            const Point *other = &others.items[i];
            bool same_part = strcmp(part_of(matcher->models[side], point),
                                    part_of(matcher->models[1 - side], other)) == 0;
            float cost =
                vec3_distance(point->rest, other->rest) +
                tie * ((same_part ? 1.0F : 3.0F) + (other->index == point->index ? 0.0F : 1.0F));
            best = cost < least ? other : best;
            least = min_float(least, cost);
        }
    }
    return best;
}

static bool add_match(const Matcher *matcher, int side, const Point *point) {
    Match match = {0};
    match.sides[side] = point;
    match.sides[1 - side] = point ? nearest(matcher, side, point) : NULL;
    if (!match.sides[1 - side]) {
        return true;
    }
    ClipMotion *motion = matcher->motion;
    if (!stored_list_reserve(&motion->matches, sizeof match, matcher->arena, matcher->error)) {
        return false;
    }
    motion->matches.items[motion->matches.count++] = match;
    return true;
}

static bool add_spread(const Matcher *matcher, int side, int most) {
    Points points = matcher->points[side];
    bool added = true;
    for (int i = 0; added && i < points.count; i += 1 + points.count / most) {
        added = add_match(matcher, side, &points.items[i]);
    }
    return added;
}

typedef struct {
    const Point *point;
    float reach;
} Lever;

static void offer(Lever *lever, const Point *point, float reach) {
    *lever = reach > lever->reach ? (Lever){point, reach} : *lever;
}

/* For each joint and each morph target, the vertex that it moves furthest. */
static bool add_levers(const Matcher *matcher, int side) {
    const Skeleton *skeleton = matcher->models[side]->skeleton;
    int count = skeleton->joint_count + skeleton->weight_count;
    Lever *levers = ARENA_NEW(matcher->arena, Lever, count, matcher->error);
    Points points = matcher->points[side];
    for (const Point *point = points.items; levers && point < points.items + points.count;
         point++) {
        const Vertex *vertex = &point->mesh->vertices[point->index];
        for (int i = 0; i < VERTEX_INFLUENCES; i++) {
            Vec3 origin = skeleton->joints[vertex->joints[i]].bind.origin;
            offer(&levers[vertex->joints[i]], point,
                  vertex->weights[i] * vec3_distance(vertex->position, origin));
        }
        for (int i = 0; i < point->mesh->target_count; i++) {
            const MorphTarget *target = &point->mesh->targets[i];
            offer(&levers[skeleton->joint_count + target->weight], point,
                  vec3_length(target->positions[point->index]));
        }
    }
    bool added = levers != NULL;
    for (int i = 0; added && i < count; i++) {
        added = add_match(matcher, side, levers[i].point);
    }
    return added;
}

ClipMotion *clip_motion_begin(const Pair *pair, Arena *arena, Error *error) {
    Matcher matcher = {
        {&pair_asset(pair, APPROVED)->file->model, &pair_asset(pair, CURRENT)->file->model},
        .motion = ARENA_NEW(arena, ClipMotion, 1, error),
        arena,
        error};
    ClipMotion *motion = matcher.motion;
    bool ok = motion != NULL;
    for (int side = 0; ok && side < SIDES; side++) {
        ok = list_points(&matcher.points[side], matcher.models[side], arena, error);
    }
    for (int side = 0; ok && side < SIDES; side++) {
        ok = add_levers(&matcher, side) && add_spread(&matcher, side, SPREAD_VERTICES);
    }
    if (!ok) {
        return NULL;
    }
    motion->pair = pair;
    motion->followed = motion->matches.count;
    motion->same_binding =
        clip_binding_hash(matcher.models[APPROVED]) == clip_binding_hash(matcher.models[CURRENT]);
    return motion->same_binding || add_spread(&matcher, CURRENT, PROBED_VERTICES) ? motion : NULL;
}

typedef struct {
    const ClipMotion *motion;
    ClipPlayer players[SIDES];
    MotionDifference *worst;
    Error *error;
} Playback;

/* A request's time is in whole milliseconds, and must not fall short of a step's key. */
static float in_milliseconds(double time) {
    return (float)(ceil(1000 * time - 1e-3) / 1000);
}

/* At its very end, a loop is back at its start. */
float clip_request_time(const Clip *clip, float key_time) {
    return in_milliseconds(clamp(key_time, 0, max_float(clip->duration - 0.002F, 0)));
}

static bool compare_at(Playback *playback, float time, int count) {
    const ClipMotion *motion = playback->motion;
    const Asset *asset = pair_asset(motion->pair, CURRENT);
    Arena scratch = arena_make(ARENA_JOB_LIMIT);
    Pose poses[SIDES];
    bool posed = true;
    for (int side = 0; posed && side < SIDES; side++) {
        posed = animator_sample(&poses[side], &playback->players[side].animator, time, &scratch,
                                playback->error);
    }
    for (int i = 0; posed && i < count; i++) {
        const Point *old = motion->matches.items[i].sides[APPROVED];
        const Point *now = motion->matches.items[i].sides[CURRENT];
        float gap = vec3_distance(vec3_sub(place(old, &poses[APPROVED]), old->rest),
                                  vec3_sub(place(now, &poses[CURRENT]), now->rest)) /
                    asset->size;
        if (gap > max_float(NO_GAP, 1.001F * playback->worst->gap)) {
            unsigned levels = asset->file->part_levels[now->mesh->vertices[0].part];
            *playback->worst =
                (MotionDifference){gap, time, .lod = (Lod)__builtin_ctz(levels | 1U << LOD_FAR)};
        }
    }
    arena_free(&scratch);
    return posed;
}

static int by_time(const void *left, const void *right) {
    float a = *(const float *)left;
    float b = *(const float *)right;
    return (a > b) - (a < b);
}

/* Once for each time at which a track has a key, since a single wrong one may last a moment. */
static bool compare_at_keys(Playback *playback, const Clip *clip) {
    int count = 0;
    for (int i = 0; clip && i < clip->track_count; i++) {
        count += clip->tracks[i].key_count;
    }
    Arena scratch = arena_make(ARENA_JOB_LIMIT);
    float *times = ARENA_NEW(&scratch, float, count, playback->error);
    bool ok = times != NULL;
    for (int i = 0, filled = 0; ok && filled < count; filled += clip->tracks[i++].key_count) {
        memcpy(times + filled, clip->tracks[i].times,
               (size_t)clip->tracks[i].key_count * sizeof *times);
    }
    if (ok) {
        qsort(times, (size_t)count, sizeof *times, by_time);
    }
    for (int i = 0; ok && i < count; i++) {
        ok = (i > 0 && times[i] == times[i - 1]) ||
             compare_at(playback, clip_request_time(clip, times[i]), playback->motion->followed);
    }
    arena_free(&scratch);
    return ok;
}

bool clip_motion_compare(MotionDifference *out, const ClipMotion *motion, const char *state,
                         Error *error) {
    Playback playback = {motion, .worst = out, error};
    float span = 0;
    for (int side = 0; side < SIDES; side++) {
        const Rig *rig = &pair_asset(motion->pair, side)->rig;
        const State *own = &rig->states[rig_find_state(rig, state, error)];
        playback.players[side] = clip_player(&rig->skeleton, own->clip, own->spec.loop);
        span = max_float(span, own->clip ? own->clip->duration : 0);
    }
    const ClipPlayer *old = &playback.players[APPROVED];
    const ClipPlayer *now = &playback.players[CURRENT];
    *out = (MotionDifference){0, (float)json_round(0.4 * span, 3)};
    if (motion->same_binding && old->loops == now->loops &&
        clip_hash(old->clip) == clip_hash(now->clip)) {
        return true;
    }
    /* A second cycle shows a change in the length of a loop, or in whether it loops. */
    span = min_float(2 * span, REQUEST_MAX_SECONDS);
    int steps = clamp_int((int)(SAMPLES_A_SECOND * span), 1, MOST_STEPS);
    bool ok = compare_at_keys(&playback, old->clip) && compare_at_keys(&playback, now->clip);
    for (int step = 0; ok && step < steps; step++) {
        ok = compare_at(&playback, in_milliseconds((double)span * step / steps), motion->followed);
    }
    for (int probe = 0; ok && !motion->same_binding && probe < PROBES; probe++) {
        ok = compare_at(&playback, in_milliseconds(span / 2 * (probe + 0.5) / PROBES),
                        motion->matches.count);
    }
    out->nodes = name_hash(state);
    return ok;
}
