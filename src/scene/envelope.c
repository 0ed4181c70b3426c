#include "scene/framing.h"

#include "base/simd.h"

enum {
    MOMENTS = 32,
    DIRECTIONS = 192
};

/* The furthest point in each of many directions: enough of a convex hull to frame it by. */
typedef struct {
    float x[DIRECTIONS], y[DIRECTIONS], z[DIRECTIONS];
    float furthest[DIRECTIONS];
    Vec3 *points;
} Extremes;

static void extremes_begin(Extremes *extremes) {
    for (int i = 0; i < DIRECTIONS; i++) {
        Vec3 direction = fibonacci_direction(i, DIRECTIONS);
        extremes->x[i] = direction.x;
        extremes->y[i] = direction.y;
        extremes->z[i] = direction.z;
        extremes->furthest[i] = -INFINITY;
    }
}

SIMD_CLONES static void extremes_add(Extremes *extremes, const Part *part, const Affine *frame) {
    float fluff = 0.8F * coat_reach(part->spec.coat);
    for (int sample = 0; sample < part->sample_count; sample++) {
        Vec3 outward = vec3_unit(vec3_sub(part->samples[sample], part->extent.centre));
        Vec3 point = affine_point(frame, vec3_along(part->samples[sample], outward, fluff));
        float reach[DIRECTIONS];
        int further = 0;
        for (int i = 0; i < DIRECTIONS; i++) {
            reach[i] = vec3_dot(point, vec3(extremes->x[i], extremes->y[i], extremes->z[i]));
            further |= reach[i] > extremes->furthest[i];
        }
        for (int i = 0; further && i < DIRECTIONS; i++) {
            if (reach[i] > extremes->furthest[i]) {
                extremes->furthest[i] = reach[i];
                extremes->points[i] = point;
            }
        }
    }
}

static void add_moment(Extremes *extremes, Pose *pose, const Rig *rig, Moment moment) {
    pose_set(pose, rig, moment);
    for (int i = 0; i < pose->count; i++) {
        extremes_add(extremes, &rig->creature->parts[i], &pose->parts[i].frame);
    }
}

static void add_hops(Extremes *extremes, Pose *pose, const Rig *rig, Moment moment, FieldMap hops) {
    for (int i = 0; i < hops.count; i++) {
        const Event *hop = (const Event *)hops.items + i;
        moment.time = hop->at + hop_apex(rig_hop_height(rig, hop));
        add_moment(extremes, pose, rig, moment);
    }
}

/* The moments are ever further apart, so that no rate of motion can fall in step with them. */
static bool add_cycle(Extremes *extremes, const Rig *rig, Moment moment, Arena *scratch,
                      Error *error) {
    double slowest = 1;
    for (int i = 0; i < rig->drive_count; i++) {
        slowest = fmax(slowest, 1.0 / rig->drives[i].hz);
    }
    Pose pose;
    if (!pose_make(&pose, rig, scratch, error)) {
        return false;
    }
    for (int step = 0; step < (rig->drive_count ? MOMENTS : 1); step++) {
        moment.time = slowest * step * sqrt(step + 0.5);
        add_moment(extremes, &pose, rig, moment);
    }
    add_hops(extremes, &pose, rig, moment, moment.events);
    add_hops(extremes, &pose, rig, moment, rig->states[moment.state].spec.events);
    return true;
}

/* Equal for variants that differ only in colour, as most do, and need measuring only once. */
static Hash hash_build(const Rig *rig) {
    const Creature *creature = rig->creature;
    Hash hash =
        json_hash(json_hash(0, creature->profile->spec.motions), creature->profile->spec.states);
    hash = HASH_VALUE(hash, creature->profile->spec.hop_height);
    hash = HASH_VALUE(hash, creature->profile->spec.scale);
    hash = HASH_ARRAY(hash, rig->drives, rig->drive_count);
    for (const Part *part = creature->parts; part < creature->parts + creature->part_count;
         part++) {
        hash = HASH_ARRAY(HASH_VALUE(hash, part->frame), part->samples, part->sample_count);
        float reach = coat_reach(part->spec.coat);
        hash = HASH_VALUE(hash, reach);
    }
    return hash;
}

/* A variant that cannot be built takes no room; it is reported when it is asked for. */
static void add_variant(Extremes *extremes, const Subject *subject, Moment moment,
                        NameList variants) {
    Arena scratch = arena_make(subject->arena->limit);
    ProfileOptions options = subject->profile->options;
    options.variants = variants;
    Profile profile;
    Creature creature;
    Rig rig;
    Error ignored;
    if (profile_resolve(&profile, subject->profile->bundle, &options, &scratch, &ignored) &&
        profile.hash != subject->profile->hash &&
        creature_grow(&creature, &profile, &scratch, &ignored) &&
        rig_build(&rig, &creature, &scratch, &ignored) &&
        hash_build(&rig) != hash_build(&subject->rig)) {
        moment.state =
            max_int(rig_find_state(&rig, subject->rig.states[moment.state].name, &ignored), 0);
        add_cycle(extremes, &rig, moment, &scratch, &ignored);
    }
    arena_free(&scratch);
}

bool envelope_measure(Envelope *out, const Subject *subject, Moment moment, Arena *arena,
                      Error *error) {
    *out = (Envelope){ARENA_NEW(arena, Vec3, DIRECTIONS, error), DIRECTIONS};
    Extremes extremes = {.points = out->points};
    extremes_begin(&extremes);
    if (!out->points || !add_cycle(&extremes, &subject->rig, moment, arena, error)) {
        return false;
    }
    if (subject->profile->options.variants.count > 0) {
        add_variant(&extremes, subject, moment, (NameList){0});
    }
    const cJSON *variant;
    cJSON_ArrayForEach (variant, bundle_variants(subject->profile->bundle)) {
        const char *name = variant->string;
        add_variant(&extremes, subject, moment, (NameList){&name, 1});
    }
    return true;
}
