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

/* A model file's meshes follow joints that are not their own, so there every node is watched. Of a
 * soft body, only those that are shrunk at rest are worth the simulation. */
static bool is_watched(const Asset *asset, const Digests *differences, const Pose *rest, int node) {
    bool differs = false;
    for (const DigestEntry *entry = differences->items;
         entry < differences->items + differences->count; entry++) {
        differs |=
            entry->group[0] &&
            (asset->file || part_is_of_group(rest->skeleton->nodes[node].name, entry->group));
    }
    return differs && (!asset->rig.soft_def || LEAST_GROWTH * scale_of(rest, node) < 1);
}

static Animator *animator_for(const Asset *asset, int state, Arena *arena, Error *error) {
    return asset_animator(asset, state, (FieldMap){0}, (SimulationOptions){0}, arena, error);
}

static bool search(Reveal *out, const Asset *asset, const Digests *differences, int state,
                   Arena *arena, Error *error) {
    const Rig *rig = &asset->rig;
    Pose rest;
    int *watched = ARENA_NEW(arena, int, rig->skeleton.node_count, error);
    Animator *animator =
        animator_for(asset, rig_find_state(rig, RIG_RESTING_STATE, error), arena, error);
    if (!watched || !animator || !animator_sample(&rest, animator, 0, arena, error)) {
        return false;
    }
    int count = 0;
    for (int node = 0; node < rig->skeleton.node_count; node++) {
        watched[count] = node;
        count += is_watched(asset, differences, &rest, node);
    }
    if (count == 0) {
        return true;
    }
    animator = animator_for(asset, state, arena, error);
    float cycle =
        min_float(rig_cycle(rig, state), rig->soft_def ? LONGEST_SIMULATION : REQUEST_MAX_SECONDS);
    for (int step = 0; animator && step <= STEPS; step++) {
        float moment = (float)json_round(cycle * (float)step / STEPS, 3);
        Pose pose;
        if (!animator_sample(&pose, animator, moment, arena, error)) {
            return false;
        }
        for (int i = 0; i < count; i++) {
            float how_far = how_far_out(asset, &pose, &rest, watched[i]);
            *out = how_far > out->how_far ? (Reveal){moment, how_far} : *out;
        }
    }
    return animator != NULL;
}

bool reveal_find(Reveal *out, const Asset *asset, const Digests *differences, int state,
                 Error *error) {
    Arena scratch = arena_make(ARENA_JOB_LIMIT);
    *out = (Reveal){0};
    bool searched = search(out, asset, differences, state, &scratch, error);
    arena_free(&scratch);
    return searched;
}
