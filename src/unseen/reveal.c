#include "unseen/reveal.h"

#include "unseen/clip_motion.h"
#include "unseen/sentence.h"

enum {
    SAMPLES_A_SECOND = 30,
    LEAST_STEPS = 40,
    MOST_STEPS = 2000
};

#define LEAST_GROWTH 1.5F
#define LEAST_SLIDE 0.05F /* in model sizes */
#define NEARLY 0.5F

/* The ways in which a node can come out, or leave another bare. A swing has two ends. */
typedef enum {
    WAY_GROWS,
    WAY_SHRINKS,
    WAY_SLIDES,
    WAY_SLIDES_BACK,
    WAY_MORPHS,
    WAY_COUNT
} Way;

typedef struct {
    bool differs;  /* it is, or moves, a part that does */
    int carried;   /* the vertices of a model file that follow it */
    float morphed; /* in the pose in hand */
    Reveal furthest[WAY_COUNT];
} Mover;

typedef struct {
    const Asset *asset;
    Mover *movers; /* for each node */
    int vertex_count;
    Pose rest;
    Animator *animator;
    Error *error;
} Watcher;

static float scale_of(const Pose *pose, int node) {
    const Affine *frame = &pose->world[node];
    return cbrtf(fabsf(vec3_dot(vec3_cross(frame->x, frame->y), frame->z))) / pose->skeleton->unit;
}

/* A node that takes the whole model with it bares nothing, and nor does one that takes none of it.
 * In a creature, the first part hangs from the root and takes all the others. */
static bool moves_a_piece(const Watcher *watcher, int node) {
    int carried = watcher->movers[node].carried;
    return watcher->asset->file ? carried > 0 && carried < watcher->vertex_count
                                : watcher->rest.skeleton->nodes[node].parent > 0;
}

/* In model sizes. Opposite slides have opposite signs. */
static float slide_of(const Watcher *watcher, const Pose *pose, int node) {
    const Skeleton *skeleton = pose->skeleton;
    float slide = 0;
    float lean = 0;
    for (int i = node; i != NO_NODE && moves_a_piece(watcher, i); i = skeleton->nodes[i].parent) {
        int parent = skeleton->nodes[i].parent;
        Vec3 shift = vec3_sub(pose->locals[i].translation, watcher->rest.locals[i].translation);
        slide +=
            vec3_length(shift) * (parent == NO_NODE ? 1 / skeleton->unit : scale_of(pose, parent));
        lean += vec3_dot(shift, vec3(0.48F, 0.64F, 0.6F));
    }
    return copysignf(slide * skeleton->unit / skeleton->size, lean);
}

/* Above 0 when the node may have come out, or uncovered another. */
static void measure(float how_far[WAY_COUNT], const Watcher *watcher, const Pose *pose, int node) {
    const Mover *mover = &watcher->movers[node];
    float scale = scale_of(pose, node);
    float at_rest = scale_of(&watcher->rest, node);
    float slide = slide_of(watcher, pose, node);
    float bulk = mover->differs ? scale : at_rest; /* what it shows, or what it covered */
    how_far[WAY_GROWS] = mover->differs ? scale - LEAST_GROWTH * at_rest : 0;
    how_far[WAY_SHRINKS] = at_rest - LEAST_GROWTH * scale;
    how_far[WAY_SLIDES] = bulk * (slide - LEAST_SLIDE);
    how_far[WAY_SLIDES_BACK] = bulk * (-slide - LEAST_SLIDE);
    how_far[WAY_MORPHS] = mover->morphed;
}

/* Sums, for each node, how far the weights of its morph targets are from those at rest. */
static void measure_morphs(const Watcher *watcher, const Pose *pose) {
    const Model *model = &watcher->asset->file->model;
    for (int node = 0; node < pose->skeleton->node_count; node++) {
        watcher->movers[node].morphed = 0;
    }
    for (const ModelMesh *mesh = model->meshes; mesh < model->meshes + model->mesh_count; mesh++) {
        Mover *mover = &watcher->movers[model->parts[mesh->triangles.vertices[0].part].node];
        for (int i = 0; i < mesh->triangles.target_count; i++) {
            int weight = mesh->triangles.targets[i].weight;
            mover->morphed += fabsf(pose->weights[weight] - watcher->rest.weights[weight]);
        }
    }
}

typedef void Note(Reveal *furthest, Reveal now);

static void keep_furthest(Reveal *furthest, Reveal now) {
    *furthest = now.how_far > furthest->how_far ? now : *furthest;
}

static void drop_if_shown(Reveal *furthest, Reveal now) {
    *furthest = now.how_far >= NEARLY * furthest->how_far ? (Reveal){0} : *furthest;
}

static bool watch_at(const Watcher *watcher, float time, Note *note) {
    Arena scratch = arena_make(ARENA_JOB_LIMIT);
    Pose pose;
    bool posed = animator_sample(&pose, watcher->animator, time, &scratch, watcher->error);
    if (posed && watcher->asset->file) {
        measure_morphs(watcher, &pose);
    }
    for (int node = 0; posed && node < pose.skeleton->node_count; node++) {
        float how_far[WAY_COUNT];
        measure(how_far, watcher, &pose, node);
        for (Way way = 0; way < WAY_COUNT; way++) {
            note(&watcher->movers[node].furthest[way], (Reveal){time, how_far[way]});
        }
    }
    arena_free(&scratch);
    return posed;
}

/* A clip may bring a part out for one key alone: the one that is furthest from its first. */
static bool watch_boldest_key(const Watcher *watcher, const Clip *clip, const Track *track) {
    ptrdiff_t width = track_width(track->kind);
    bool is_cubic = track->interpolation == INTERPOLATE_CUBIC;
    const float *first = track->values + (is_cubic ? width : 0);
    Reveal boldest = {0};
    for (int key = 1; track->kind != TRACK_ROTATION && key < track->key_count; key++) {
        const float *value = first + key * width * (is_cubic ? 3 : 1);
        for (int i = 0; i < width; i++) {
            keep_furthest(&boldest, (Reveal){track->times[key], fabsf(value[i] - first[i])});
        }
    }
    return boldest.how_far < NO_GAP ||
           watch_at(watcher, clip_request_time(clip, boldest.time), keep_furthest);
}

static bool part_differs(const Digests *differences, const char *name) {
    bool found = false;
    for (const DigestEntry *entry = differences->items;
         entry < differences->items + differences->count; entry++) {
        found |= entry->group[0] && part_is_of_group(name, entry->group);
    }
    return found;
}

/* A model file's meshes follow joints that are not their own nodes. */
static void find_carriers(Watcher *watcher, const Digests *differences) {
    const Model *model = &watcher->asset->file->model;
    const Skeleton *skeleton = model->skeleton;
    for (const ModelMesh *mesh = model->meshes; mesh < model->meshes + model->mesh_count; mesh++) {
        const TriangleMesh *own = &mesh->triangles;
        const ModelPart *part = &model->parts[own->vertices[0].part];
        bool differs = part_differs(differences, part->name);
        watcher->movers[part->node].differs |= differs;
        watcher->vertex_count += own->vertex_count;
        for (int i = 0; i < own->vertex_count; i++) {
            Mover *mover = &watcher->movers[skeleton->joints[own->vertices[i].joints[0]].node];
            mover->differs |= differs;
            mover->carried++;
        }
    }
    for (int node = skeleton->node_count - 1; node >= 0; node--) {
        if (skeleton->nodes[node].parent != NO_NODE) {
            watcher->movers[skeleton->nodes[node].parent].carried += watcher->movers[node].carried;
        }
    }
}

/* Whether any differs. Of a soft body, only those that are shrunk at rest are worth a simulation.
 */
static bool find_edited(Watcher *watcher, const Digests *differences) {
    const Rig *rig = &watcher->asset->rig;
    if (watcher->asset->file) {
        find_carriers(watcher, differences);
    }
    bool any = false;
    for (int node = 0; node < rig->skeleton.node_count; node++) {
        Mover *mover = &watcher->movers[node];
        mover->differs |= part_differs(differences, rig->skeleton.nodes[node].name) &&
                          (!rig->soft_def || LEAST_GROWTH * scale_of(&watcher->rest, node) < 1);
        any |= mover->differs;
    }
    return any;
}

static Reveal next_reveal(const Watcher *watcher) {
    Reveal of_part = {0};
    Reveal of_other = {0};
    for (int node = 0; node < watcher->rest.skeleton->node_count; node++) {
        const Mover *mover = &watcher->movers[node];
        for (Way way = 0; way < WAY_COUNT; way++) {
            keep_furthest(mover->differs ? &of_part : &of_other, mover->furthest[way]);
        }
    }
    of_other.of_cover = true;
    return of_part.how_far > 0 ? of_part : of_other;
}

static bool watch_cycle(const Watcher *watcher, const Scenario *scenario, int state) {
    const Rig *rig = &watcher->asset->rig;
    float cycle =
        scenario->events_json ? rig_events_end(rig, scenario->events) : rig_cycle(rig, state);
    cycle = min_float(cycle, rig->soft_def ? LONGEST_SIMULATION : REQUEST_MAX_SECONDS);
    int steps = clamp_int((int)(SAMPLES_A_SECOND * cycle), LEAST_STEPS, MOST_STEPS);
    bool ok = true;
    for (int step = 0; ok && step <= steps; step++) {
        ok = watch_at(watcher, (float)json_round((double)cycle * step / steps, 3), keep_furthest);
    }
    const Clip *clip = rig->states[state].clip;
    for (int i = 0; ok && clip && i < clip->track_count; i++) {
        ok = watch_boldest_key(watcher, clip, &clip->tracks[i]);
    }
    return ok;
}

static bool search(Reveals *out, const Asset *asset, const Digests *differences,
                   const Scenario *scenario, Arena *arena, Error *error) {
    const Rig *rig = &asset->rig;
    Watcher watcher = {asset, ARENA_NEW(arena, Mover, rig->skeleton.node_count, error),
                       .error = error};
    Animator *resting = asset_animator(asset, rig_find_state(rig, RIG_RESTING_STATE, error),
                                       (FieldMap){0}, (SimulationOptions){0}, arena, error);
    if (!watcher.movers || !resting || !animator_sample(&watcher.rest, resting, 0, arena, error)) {
        return false;
    }
    if (!find_edited(&watcher, differences)) {
        return true;
    }
    int state = rig_find_state(rig, scenario->state, error);
    watcher.animator =
        asset_animator(asset, state, scenario->events, (SimulationOptions){0}, arena, error);
    bool ok = watcher.animator && watch_cycle(&watcher, scenario, state);
    while (ok && out->count < MOST_REVEALS) {
        Reveal next = next_reveal(&watcher);
        if (next.how_far == 0) {
            break;
        }
        out->items[out->count++] = next;
        ok = watch_at(&watcher, next.time, drop_if_shown);
    }
    return ok;
}

bool reveals_find(Reveals *out, const Asset *asset, const Digests *differences,
                  const Scenario *scenario, Error *error) {
    Arena scratch = arena_make(ARENA_JOB_LIMIT);
    *out = (Reveals){0};
    bool searched = search(out, asset, differences, scenario, &scratch, error);
    arena_free(&scratch);
    return searched;
}
