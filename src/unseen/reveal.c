#include "unseen/reveal.h"

#include "unseen/sentence.h"

enum {
    STEPS = 40
};

#define LEAST_GROWTH 1.5F
#define LEAST_SLIDE 0.05F /* in model sizes */

static float scale_of(const Pose *pose, int node) {
    const Affine *frame = &pose->world[node];
    return cbrtf(fabsf(vec3_dot(vec3_cross(frame->x, frame->y), frame->z))) / pose->skeleton->unit;
}

/* In model sizes. The first part hangs from the root, and takes all the others with it. */
static float slide_of(const Pose *pose, const Pose *rest, int node) {
    const Skeleton *skeleton = pose->skeleton;
    float slide = 0;
    for (int i = node; skeleton->nodes[i].parent > 0; i = skeleton->nodes[i].parent) {
        slide += vec3_distance(pose->locals[i].translation, rest->locals[i].translation) *
                 scale_of(pose, skeleton->nodes[i].parent);
    }
    return slide * skeleton->unit / skeleton->size;
}

/* Above 0 when the node has come out. In a model file, the hips slide in most clips. */
static float how_far_out(const Asset *asset, const Pose *pose, const Pose *rest, int node) {
    float scale = scale_of(pose, node);
    float growth = scale - LEAST_GROWTH * scale_of(rest, node);
    return asset->file ? growth
                       : max_float(growth, scale * (slide_of(pose, rest, node) - LEAST_SLIDE));
}

/* Above 0 when the node may have uncovered another. */
static float how_far_away(const Asset *asset, const Pose *pose, const Pose *rest, int node) {
    float shrinkage = scale_of(rest, node) - LEAST_GROWTH * scale_of(pose, node);
    float slide = asset->file ? 0 : slide_of(pose, rest, node) - LEAST_SLIDE;
    return max_float(shrinkage, scale_of(rest, node) * slide);
}

/* A model file's meshes follow joints that are not their own, so there every node counts. */
static bool differs(const Asset *asset, const Digests *differences, int node) {
    bool found = false;
    for (const DigestEntry *entry = differences->items;
         entry < differences->items + differences->count; entry++) {
        found |=
            entry->group[0] &&
            (asset->file || part_is_of_group(asset->rig.skeleton.nodes[node].name, entry->group));
    }
    return found;
}

static void offer(Reveal *best, float time, float how_far) {
    *best = how_far > best->how_far ? (Reveal){time, how_far} : *best;
}

static bool search(Reveals *out, const Asset *asset, const Digests *differences,
                   const Scenario *scenario, Arena *arena, Error *error) {
    const Rig *rig = &asset->rig;
    Pose rest;
    bool *watched = ARENA_NEW(arena, bool, rig->skeleton.node_count, error);
    Animator *animator = asset_animator(asset, rig_find_state(rig, RIG_RESTING_STATE, error),
                                        (FieldMap){0}, (SimulationOptions){0}, arena, error);
    if (!watched || !animator || !animator_sample(&rest, animator, 0, arena, error)) {
        return false;
    }
    bool any = false;
    for (int node = 0; node < rig->skeleton.node_count; node++) {
        /* Of a soft body, only those that are shrunk at rest are worth the simulation. */
        watched[node] = differs(asset, differences, node) &&
                        (!rig->soft_def || LEAST_GROWTH * scale_of(&rest, node) < 1);
        any |= watched[node];
    }
    if (!any) {
        return true;
    }
    int state = rig_find_state(rig, scenario->state, error);
    animator = asset_animator(asset, state, scenario->events, (SimulationOptions){0}, arena, error);
    float cycle =
        scenario->events_json ? rig_events_end(rig, scenario->events) : rig_cycle(rig, state);
    cycle = min_float(cycle, rig->soft_def ? LONGEST_SIMULATION : REQUEST_MAX_SECONDS);
    for (int step = 0; animator && step <= STEPS; step++) {
        float moment = (float)json_round(cycle * (float)step / STEPS, 3);
        Pose pose;
        if (!animator_sample(&pose, animator, moment, arena, error)) {
            return false;
        }
        for (int node = 0; node < rig->skeleton.node_count; node++) {
            offer(&out->of_part, moment,
                  watched[node] ? how_far_out(asset, &pose, &rest, node) : 0);
            offer(&out->of_cover, moment, how_far_away(asset, &pose, &rest, node));
        }
    }
    return animator != NULL;
}

bool reveals_find(Reveals *out, const Asset *asset, const Digests *differences,
                  const Scenario *scenario, Error *error) {
    Arena scratch = arena_make(ARENA_JOB_LIMIT);
    *out = (Reveals){0};
    bool searched = search(out, asset, differences, scenario, &scratch, error);
    arena_free(&scratch);
    return searched;
}
