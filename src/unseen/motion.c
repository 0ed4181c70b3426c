#include "unseen/motion.h"

#include "base/fields_hash.h"

/* Long enough for a few blinks and glances, which are no part of a state's cycle. */
#define SHORTEST_SPAN 14.0F

/* The times that are compared: closely through the cycle, and then more thinly. */
typedef struct {
    float cycle, span;
    int in_cycle, count;
} Schedule;

static float longest_wait_for_a_blink(const Creature *creature) {
    float longest = 0;
    for (int i = 0; i < creature->part_count; i++) {
        const Part *part = &creature->parts[i];
        const EyesSpec *eyes = part_is_solid(part) ? NULL : part->spec.face.eyes;
        longest = max_float(longest, eyes ? eyes->blink_interval.y : 0);
    }
    return longest;
}

static Schedule schedule_for(const Pair *pair, const Scenario *scenario) {
    Schedule schedule = {0.5F};
    bool simulated = false;
    float blink = 0;
    Hash states[SIDES];
    for (int side = 0; side < SIDES; side++) {
        const Rig *rig = &pair_asset(pair, side)->rig;
        int state = rig_find_state(rig, scenario->state, &(Error){0});
        float cycle = scenario->events.count > 0 ? rig_events_end(rig, scenario->events)
                                                 : rig_cycle(rig, state);
        schedule.cycle = max_float(schedule.cycle, cycle);
        blink = max_float(blink, longest_wait_for_a_blink(&pair_asset(pair, side)->creature));
        simulated |= rig->soft_def != NULL;
        states[side] = fields_hash(0, &state_table, &rig->states[state].spec);
        for (int i = 0; i < rig->channel_count; i++) {
            schedule.span = max_float(schedule.span, 1 / rig->channels[i].hz);
        }
    }
    if (simulated) {
        /* The events of an edited state may wait or walk for long before they part. */
        bool is_edited = states[APPROVED] != states[CURRENT] && scenario->events.count == 0;
        schedule.cycle =
            is_edited ? LONGEST_SIMULATION : min_float(schedule.cycle, LONGEST_SIMULATION);
    }
    schedule.cycle = min_float(schedule.cycle, REQUEST_MAX_SECONDS);
    schedule.span = clamp(max_float(schedule.span, blink + 1),
                          max_float(schedule.cycle, SHORTEST_SPAN), REQUEST_MAX_SECONDS);
    float rate = simulated ? 8.0F : scenario->events.count > 0 ? 30.0F : 120.0F;
    schedule.in_cycle = (int)clamp(rate * schedule.cycle, simulated ? 8 : 61, 4000);
    int later = (int)max_float(307, 10 * min_float(blink, schedule.span));
    schedule.count = schedule.in_cycle + 1 + (simulated || scenario->events.count > 0 ? 0 : later);
    return schedule;
}

/* In whole milliseconds, as a request will have it. */
static float time_at(const Schedule *schedule, int step) {
    double time = step <= schedule->in_cycle
                      ? (double)schedule->cycle * step / schedule->in_cycle
                      : mix(schedule->cycle, schedule->span,
                            (float)(step - schedule->in_cycle) /
                                (float)(schedule->count - 1 - schedule->in_cycle));
    return (float)json_round(time, 3);
}

/* How far the node's own motion may carry a point, in model sizes. Where it rests is left out,
 * since that is a matter of shape. */
static float node_gap(const Pose *a, int in_a, const Pose *b, int in_b) {
    const Transform *now[] = {&a->locals[in_a], &b->locals[in_b]};
    const Node *nodes[] = {&a->skeleton->nodes[in_a], &b->skeleton->nodes[in_b]};
    Vec3 moved = vec3_sub(vec3_sub(now[0]->translation, nodes[0]->rest.translation),
                          vec3_sub(now[1]->translation, nodes[1]->rest.translation));
    float unit = nodes[0]->parent == NO_NODE ? 1 : vec3_length(a->world[nodes[0]->parent].y);
    float scale = max_float(vec3_length(now[0]->scale), 1e-9F);
    float gap = vec3_length(moved) * unit / a->skeleton->size +
                vec3_distance(now[0]->rotation.x, now[1]->rotation.x) / 2 +
                vec3_distance(now[0]->rotation.y, now[1]->rotation.y) / 2 +
                vec3_distance(now[0]->scale, now[1]->scale) / scale;
    /* A soft body takes a node, and points all over its part, wherever the simulation says. */
    const Proxy *proxy = &nodes[0]->proxy;
    for (int i = 0; a->deformation && b->deformation && i < proxy->count; i += 7) {
        Vertex vertex = {.part = in_a - 1, .joints = {in_a - 1}, .weights = {1}};
        vertex.position = affine_point(&a->skeleton->joints[in_a - 1].bind, proxy->points[i]);
        Affine from = pose_skinning(a, &vertex);
        vertex.part = vertex.joints[0] = in_b - 1;
        Affine to = pose_skinning(b, &vertex);
        gap = max_float(gap, vec3_distance(affine_point(&from, vertex.position),
                                           affine_point(&to, vertex.position)) /
                                 a->skeleton->size);
    }
    return gap;
}

/* `matches` has the node of `b` for each of `a`, or is NULL for the same skeleton. `differs` may be
 * NULL. */
static float pose_gap(const Pose *a, const Pose *b, const int *matches, bool *differs) {
    float gap = 0;
    for (int i = 0; i < a->skeleton->node_count; i++) {
        int match = matches ? matches[i] : i;
        float own = match == NO_NODE ? 0 : node_gap(a, i, b, match);
        gap += own;
        if (differs) {
            differs[i] |= own > NO_GAP;
        }
    }
    /* Weights have no names to be matched by, and their order is that of the parts. */
    float weights = 0;
    bool in_order = a->skeleton->weight_count == b->skeleton->weight_count;
    for (int i = 0; in_order && i < a->skeleton->weight_count; i++) {
        weights += fabsf(a->weights[i] - b->weights[i]);
    }
    bool combed = HASH_ARRAY(0, a->combs, a->comb_count) != HASH_ARRAY(0, b->combs, b->comb_count);
    return gap + 0.05F * (weights + (float)combed) +
           (matches ? 0.1F * vec3_distance(a->travel, b->travel) / a->skeleton->size : 0);
}

static int *match_nodes(const Skeleton *a, const Skeleton *b, Arena *arena, Error *error) {
    int *matches = ARENA_NEW(arena, int, a->node_count, error);
    Choices names = {b->nodes, sizeof(Node), b->node_count};
    for (int i = 0; matches && i < a->node_count; i++) {
        bool in_place = i < b->node_count && name_equal(a->nodes[i].name, b->nodes[i].name);
        matches[i] = in_place ? i : choice_find(&names, a->nodes[i].name);
    }
    return matches;
}

typedef struct {
    Animator *animators[SIDES];
    Schedule schedule;
    int *matches;
    bool *differs; /* for each approved node */
    float *gaps;   /* at each step */
    Pose rest;
    float boldest, boldest_time; /* see MotionDifference.time */
} Comparison;

enum {
    STEPS_AT_ONCE = 32
};

/* The two are posed side by side, a few steps at a time, so that few poses are alive at once. */
static bool compare_steps(Comparison *comparison, int first, int threads, Error *error) {
    int count = min_int(STEPS_AT_ONCE, comparison->schedule.count - first);
    Arena arenas[SIDES] = {arena_make(ARENA_JOB_LIMIT), arena_make(ARENA_JOB_LIMIT)};
    Pose poses[SIDES][STEPS_AT_ONCE];
    Error errors[SIDES];
    bool posed[SIDES] = {true, true};
#pragma omp parallel for num_threads(threads)
    for (int side = 0; side < SIDES; side++) {
        for (int i = 0; posed[side] && i < count; i++) {
            posed[side] = animator_sample(&poses[side][i], comparison->animators[side],
                                          time_at(&comparison->schedule, first + i), &arenas[side],
                                          &errors[side]);
        }
    }
    bool ok = posed[APPROVED] && posed[CURRENT];
    for (int i = 0; ok && i < count; i++) {
        const Pose *pose = &poses[APPROVED][i];
        comparison->gaps[first + i] =
            pose_gap(pose, &poses[CURRENT][i], comparison->matches, comparison->differs);
        bool in_cycle = i > 0 && first + i <= comparison->schedule.in_cycle;
        const Pose *other = pose->skeleton->trails && i > 0 ? pose - 1 : &comparison->rest;
        float boldness = in_cycle ? pose_gap(pose, other, NULL, NULL) : 0;
        if (boldness > comparison->boldest) {
            comparison->boldest = boldness;
            comparison->boldest_time = (float)pose->time;
        }
    }
    if (!ok) {
        *error = errors[posed[APPROVED]];
    }
    arena_free(&arenas[APPROVED]);
    arena_free(&arenas[CURRENT]);
    return ok;
}

static bool compare(MotionDifference *out, const Pair *pair, const Scenario *scenario, Arena *arena,
                    Error *error) {
    const Skeleton *skeleton = &pair_asset(pair, APPROVED)->rig.skeleton;
    Comparison comparison = {.schedule = schedule_for(pair, scenario)};
    int count = comparison.schedule.count;
    comparison.matches =
        match_nodes(skeleton, &pair_asset(pair, CURRENT)->rig.skeleton, arena, error);
    comparison.differs = ARENA_NEW(arena, bool, skeleton->node_count, error);
    comparison.gaps = ARENA_NEW(arena, float, count, error);
    bool ok = comparison.matches && comparison.differs && comparison.gaps &&
              pose_make(&comparison.rest, skeleton, arena, error);
    for (int side = 0; ok && side < SIDES; side++) {
        const Asset *asset = pair_asset(pair, side);
        comparison.animators[side] =
            asset_animator(asset, rig_find_state(&asset->rig, scenario->state, error),
                           scenario->events, (SimulationOptions){0}, arena, error);
        ok = comparison.animators[side] != NULL;
    }
    int threads = pair_asset(pair, APPROVED)->rig.soft_def ? pair_threads(pair) : 1;
    for (int first = 0; ok && first < count; first += STEPS_AT_ONCE) {
        ok = compare_steps(&comparison, first, threads, error);
    }
    *out = (MotionDifference){0, comparison.boldest_time};
    for (int step = 0; ok && step < count; step++) {
        out->gap = max_float(out->gap, comparison.gaps[step]);
    }
    out->gap = out->gap > NO_GAP ? out->gap : 0;
    /* An early moment that is nearly the worst is easier to follow. */
    for (int step = count - 1; ok && out->gap > 0 && step >= 0; step--) {
        bool near_worst = comparison.gaps[step] >= (out->gap > 0.2F ? 0.7F : 0.97F) * out->gap;
        out->time = near_worst ? time_at(&comparison.schedule, step) : out->time;
    }
    out->nodes = ok ? HASH_ARRAY(0, comparison.differs, skeleton->node_count) : 0;
    return ok;
}

bool motion_compare(MotionDifference *out, const Pair *pair, const Scenario *scenario,
                    Error *error) {
    Arena scratch = arena_make(ARENA_JOB_LIMIT);
    bool compared = compare(out, pair, scenario, &scratch, error);
    arena_free(&scratch);
    return compared;
}
