#include "sim/pose.h"

bool pose_make(Pose *out, const Rig *rig, Arena *arena, Error *error) {
    int count = rig->creature->part_count;
    *out = (Pose){ARENA_NEW(arena, PartPose, count, error), count};
    return out->parts != NULL;
}

/* Blink k falls at a seeded place near k mean waits, so any moment is found without a history. */
static float blink_at(const Part *face, double time) {
    const double closing = 0.07;
    const double opening = 0.13;
    const double held = 0.04;
    const EyesSpec *eyes = face->spec.shape.face.eyes;
    if (!eyes || eyes->blink_interval.y <= 0) {
        return 0;
    }
    double mean = ((double)eyes->blink_interval.x + eyes->blink_interval.y) / 2;
    double play = ((double)eyes->blink_interval.y - eyes->blink_interval.x) / 2;
    double number = fmin(fmax(floor(time / mean + 0.5), 1), 1e15);
    Random stream = random_indexed(random_named(face->scope.stream, "blink"), (uint64_t)number);
    double since = time - number * mean - (random_unit(&stream) - 0.5) * play;
    return smoothstep(0, 1, (float)fmin(since / closing, 1 - (since - closing - held) / opening));
}

/* Until a part is placed, its frame holds the sums of its drives: one axis for each channel. */
static Vec3 *channel_sum(const Pose *pose, int part, Channel channel) {
    Affine *sums = &pose->parts[part].frame;
    return channel == CHANNEL_TURN ? &sums->x : channel == CHANNEL_SHIFT ? &sums->y : &sums->z;
}

static void sum_drives(const Pose *pose, const Rig *rig, int state, double time) {
    for (int i = 0; i < pose->count; i++) {
        pose->parts[i] = (PartPose){0};
    }
    for (const Drive *drive = rig->drives; drive < rig->drives + rig->drive_count; drive++) {
        if (rig_plays(rig, &rig->motions[drive->motion], state)) {
            double cycles = drive->hz * time + drive->phase;
            float wave = sin_degrees((float)(360 * (cycles - floor(cycles))));
            Vec3 *sum = channel_sum(pose, drive->part, drive->channel);
            *sum = vec3_along(*sum, drive->amount, wave);
        }
    }
}

static Affine moved_local(const Pose *pose, const Part *part, int index) {
    float swell = max_float(1 + channel_sum(pose, index, CHANNEL_SWELL)->y, 0.05F);
    Vec3 shift = *channel_sum(pose, index, CHANNEL_SHIFT);
    Affine turn = affine_rotation(*channel_sum(pose, index, CHANNEL_TURN));
    Affine local = affine_compose(part->local,
                                  affine_compose(turn, affine_scaling(vec3(swell, swell, swell))));
    if (part->parent == NO_PART) {
        /* A root swells up from the ground, so that its feet stay on it. */
        local.origin.y *= swell;
    }
    local.origin = vec3_add(local.origin, shift);
    return local;
}

void pose_set(const Pose *pose, const Rig *rig, int state, double time) {
    const Creature *creature = rig->creature;
    float scale = creature->profile->spec.scale;
    Affine world = affine_scaling(vec3(scale, scale, scale));
    sum_drives(pose, rig, state, time);
    for (int i = 0; i < pose->count; i++) {
        const Part *part = &creature->parts[i];
        Affine parent = part->parent == NO_PART ? world : pose->parts[part->parent].frame;
        Affine frame = affine_compose(parent, moved_local(pose, part, i));
        pose->parts[i] = (PartPose){frame, affine_compose(frame, part->inverse),
                                    part_is_solid(part) ? 0 : blink_at(part, time)};
    }
}

Hash pose_hash(const Pose *pose) {
    return HASH_ARRAY(0, pose->parts, pose->count);
}

void pose_vertex(const Pose *pose, const SkinVertex *vertex, Vec3 *position, Vec3 *normal) {
    Vec3 place = {0};
    Vec3 facing = {0};
    for (int i = 0; i < SKIN_INFLUENCES && vertex->weights[i] > 0; i++) {
        const Affine *skinning = &pose->parts[vertex->followed[i]].skinning;
        place = vec3_along(place, affine_point(skinning, vertex->position), vertex->weights[i]);
        facing = vec3_along(facing, affine_vector(skinning, vertex->normal), vertex->weights[i]);
    }
    *position = place;
    *normal = vec3_unit(facing);
}
