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

/* Where glance `number` rests: the first is straight ahead. It nods a third as far as it turns. */
static Vec3 glance_target(const Part *part, const Drive *drive, double number) {
    Random stream =
        random_indexed(random_named(part->scope.stream, "glance"), (uint64_t)(int64_t)number);
    float turn = random_between(&stream, -1, 1);
    float nod = random_between(&stream, -0.33F, 0.33F);
    return number == 0 ? vec3(0, 0, 0)
                       : vec3_along(vec3_scale(drive->amount, turn),
                                    vec3(vec3_length(drive->amount), 0, 0), nod);
}

static void add_drive(const Pose *pose, const Rig *rig, const Drive *drive, double time) {
    double cycles = drive->hz * time + drive->phase;
    float within = (float)(cycles - floor(cycles));
    if (drive->channel == CHANNEL_GLANCE) {
        const Part *part = &rig->creature->parts[drive->part];
        Vec3 *sum = channel_sum(pose, drive->part, CHANNEL_TURN);
        *sum = vec3_add(*sum, vec3_mix(glance_target(part, drive, floor(cycles)),
                                       glance_target(part, drive, floor(cycles) + 1),
                                       smoothstep(0.35F, 0.6F, within)));
    } else {
        Vec3 *sum = channel_sum(pose, drive->part, drive->channel);
        *sum = vec3_along(*sum, drive->amount, sin_degrees(360 * within));
    }
}

static void sum_drives(const Pose *pose, const Rig *rig, int state, double time) {
    for (int i = 0; i < pose->count; i++) {
        pose->parts[i] = (PartPose){0};
    }
    for (const Drive *drive = rig->drives; drive < rig->drives + rig->drive_count; drive++) {
        if (rig_plays(rig, &rig->motions[drive->motion], state)) {
            add_drive(pose, rig, drive, time);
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

/* Where hops overlap, the higher one counts. */
static Hop add_hops(Hop so_far, const Rig *rig, FieldMap events, double time) {
    for (int i = 0; i < events.count; i++) {
        const Event *event = (const Event *)events.items + i;
        Hop hop = hop_at(rig_hop_height(rig, event), time - event->at);
        so_far = hop.lift > so_far.lift || (so_far.lift == 0 && hop.stretch < so_far.stretch)
                     ? hop
                     : so_far;
    }
    return so_far;
}

/* From the profile's unit to metres, hopping with its volume kept. */
static Affine world_frame(const Rig *rig, Moment moment) {
    Hop hop = add_hops((Hop){0, 1}, rig, rig->states[moment.state].spec.events, moment.time);
    hop = add_hops(hop, rig, moment.events, moment.time);
    float girth = 1 / sqrtf(hop.stretch);
    Affine world = affine_scaling(
        vec3_scale(vec3(girth, hop.stretch, girth), rig->creature->profile->spec.scale));
    world.origin.y = hop.lift;
    return world;
}

void pose_set(Pose *pose, const Rig *rig, Moment moment) {
    const Creature *creature = rig->creature;
    Affine world = world_frame(rig, moment);
    pose->time = moment.time;
    sum_drives(pose, rig, moment.state, moment.time);
    for (int i = 0; i < pose->count; i++) {
        const Part *part = &creature->parts[i];
        Affine parent = part->parent == NO_PART ? world : pose->parts[part->parent].frame;
        Affine frame = affine_compose(parent, moved_local(pose, part, i));
        pose->parts[i] = (PartPose){frame, affine_compose(frame, part->inverse),
                                    part_is_solid(part) ? 0 : blink_at(part, moment.time)};
    }
}

Hash pose_hash(const Pose *pose) {
    return HASH_ARRAY(0, pose->parts, pose->count);
}

Affine pose_skinning(const Pose *pose, const SkinVertex *vertex) {
    Affine sum = {0};
    for (int i = 0; i < SKIN_INFLUENCES && vertex->weights[i] > 0; i++) {
        const Affine *own = &pose->parts[vertex->followed[i]].skinning;
        float weight = vertex->weights[i];
        sum = (Affine){vec3_along(sum.x, own->x, weight), vec3_along(sum.y, own->y, weight),
                       vec3_along(sum.z, own->z, weight),
                       vec3_along(sum.origin, own->origin, weight)};
    }
    return sum;
}

void pose_vertex(const Pose *pose, const SkinVertex *vertex, Vec3 *position, Vec3 *normal) {
    Affine skinning = pose_skinning(pose, vertex);
    *position = affine_point(&skinning, vertex->position);
    *normal = vec3_unit(affine_vector(&skinning, vertex->normal));
}
