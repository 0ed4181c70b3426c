#include "unseen/reveal.h"

#include "unseen/clip_motion.h"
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

/* With no name, whether any part does. */
static bool differs(const Digests *differences, const char *part) {
    bool found = false;
    for (const DigestEntry *entry = differences->items;
         entry < differences->items + differences->count; entry++) {
        found |= entry->group[0] && (!part || part_is_of_group(part, entry->group));
    }
    return found;
}

static void offer(Reveal *best, float time, float how_far) {
    *best = how_far > best->how_far ? (Reveal){time, how_far} : *best;
}

typedef struct {
    Reveals *found;
    const Asset *asset;
    const Digests *differences;
    const bool *watched; /* for each node */
    Pose rest;
    Animator *animator;
    Arena *arena;
    Error *error;
} Watcher;

/* The sum of how far the weights of a mesh's morph targets are from those at rest. */
static float how_far_morphed(const TriangleMesh *mesh, const Pose *pose, const Pose *rest) {
    float sum = 0;
    for (int i = 0; i < mesh->target_count; i++) {
        int weight = mesh->targets[i].weight;
        sum += fabsf(pose->weights[weight] - rest->weights[weight]);
    }
    return sum;
}

static bool watch_at(const Watcher *watcher, float moment) {
    const Asset *asset = watcher->asset;
    const Pose *rest = &watcher->rest;
    Pose pose;
    if (!animator_sample(&pose, watcher->animator, moment, watcher->arena, watcher->error)) {
        return false;
    }
    for (int node = 0; node < asset->rig.skeleton.node_count; node++) {
        offer(&watcher->found->of_part, moment,
              watcher->watched[node] ? how_far_out(asset, &pose, rest, node) : 0);
        offer(&watcher->found->of_cover, moment, how_far_away(asset, &pose, rest, node));
    }
    for (int i = 0; asset->file && i < asset->file->model.mesh_count; i++) {
        const Model *model = &asset->file->model;
        const TriangleMesh *mesh = &model->meshes[i].triangles;
        float how_far = how_far_morphed(mesh, &pose, rest);
        bool is_edited =
            how_far > 0 && differs(watcher->differences, model->parts[mesh->vertices[0].part].name);
        offer(is_edited ? &watcher->found->of_part : &watcher->found->of_cover, moment, how_far);
    }
    return true;
}

/* A clip may bring a part out for one key alone, so the ends of each track's range are watched. */
static bool watch_extremes(const Watcher *watcher, const Clip *clip) {
    bool ok = true;
    for (const Track *track = clip->tracks; ok && track < clip->tracks + clip->track_count;
         track++) {
        bool is_cubic = track->interpolation == INTERPOLATE_CUBIC;
        const float *values = track->values + (is_cubic ? track_width(track->kind) : 0);
        ptrdiff_t stride = (ptrdiff_t)track_width(track->kind) * (is_cubic ? 3 : 1);
        int ends[2] = {0};
        for (int key = 1; key < track->key_count; key++) {
            ends[0] = values[key * stride] < values[ends[0] * stride] ? key : ends[0];
            ends[1] = values[key * stride] > values[ends[1] * stride] ? key : ends[1];
        }
        bool can_reveal = track->kind == TRACK_WEIGHT || track->kind == TRACK_SCALE;
        for (int i = 0; ok && can_reveal && i < COUNT_OF(ends); i++) {
            float time = clip_request_time(clip, track->times[ends[i]]);
            ok = ends[i] == 0 || watch_at(watcher, time);
        }
    }
    return ok;
}

static bool search(Watcher *watcher, const Scenario *scenario) {
    const Asset *asset = watcher->asset;
    const Rig *rig = &asset->rig;
    Arena *arena = watcher->arena;
    Error *error = watcher->error;
    bool *watched = ARENA_NEW(arena, bool, rig->skeleton.node_count, error);
    Animator *animator = asset_animator(asset, rig_find_state(rig, RIG_RESTING_STATE, error),
                                        (FieldMap){0}, (SimulationOptions){0}, arena, error);
    if (!watched || !animator || !animator_sample(&watcher->rest, animator, 0, arena, error)) {
        return false;
    }
    bool any = false;
    for (int node = 0; node < rig->skeleton.node_count; node++) {
        /* A model file's meshes follow joints that are not their own, so there every node counts.
         * Of a soft body, only those that are shrunk at rest are worth the simulation. */
        watched[node] =
            differs(watcher->differences, asset->file ? NULL : rig->skeleton.nodes[node].name) &&
            (!rig->soft_def || LEAST_GROWTH * scale_of(&watcher->rest, node) < 1);
        any |= watched[node];
    }
    if (!any) {
        return true;
    }
    int state = rig_find_state(rig, scenario->state, error);
    watcher->watched = watched;
    watcher->animator =
        asset_animator(asset, state, scenario->events, (SimulationOptions){0}, arena, error);
    float cycle =
        scenario->events_json ? rig_events_end(rig, scenario->events) : rig_cycle(rig, state);
    cycle = min_float(cycle, rig->soft_def ? LONGEST_SIMULATION : REQUEST_MAX_SECONDS);
    bool ok = watcher->animator != NULL;
    for (int step = 0; ok && step <= STEPS; step++) {
        ok = watch_at(watcher, (float)json_round(cycle * (float)step / STEPS, 3));
    }
    return ok && (!rig->states[state].clip || watch_extremes(watcher, rig->states[state].clip));
}

bool reveals_find(Reveals *out, const Asset *asset, const Digests *differences,
                  const Scenario *scenario, Error *error) {
    Arena scratch = arena_make(ARENA_JOB_LIMIT);
    *out = (Reveals){0};
    bool searched = search(&(Watcher){out, asset, differences, .arena = &scratch, error}, scenario);
    arena_free(&scratch);
    return searched;
}
