#include "sim/performance.h"

bool performance_begin(Performance *out, const Rig *rig, int state, FieldMap events, Arena *arena,
                       Error *error) {
    *out = (Performance){rig, {state}};
    if (!timeline_make(&out->moment.timeline, rig, state, events, arena, error)) {
        return false;
    }
    out->plush = rig->toy ? ARENA_NEW(arena, Plush, 1, error) : NULL;
    return !rig->toy || (out->plush && plush_begin(out->plush, rig, out->moment, arena, error));
}

static bool simulate(Pose *pose, Performance *performance, double time, Arena *arena,
                     Error *error) {
    Plush *plush = performance->plush;
    Deformation *deformation = ARENA_NEW(arena, Deformation, 1, error);
    if (!deformation ||
        !(performance->checkpoints ? checkpoints_advance(performance->checkpoints, plush, time,
                                                         &performance->resumed, error)
                                   : plush_advance(plush, time, error)) ||
        !deformation_capture(deformation, plush, arena, error)) {
        return false;
    }
    pose->deformation = deformation;
    return true;
}

/* Placed as seen from where `now` has travelled to. NULL and an error on failure. */
static PartPose *parts_nearby(const Pose *now, const Rig *rig, double offset, Arena *arena,
                              Error *error) {
    Pose pose;
    if (!pose_make(&pose, rig, arena, error)) {
        return NULL;
    }
    pose_set(&pose, rig,
             (Moment){now->moment.state, now->moment.time + offset, now->moment.timeline});
    for (PartPose *part = pose.parts; part < pose.parts + pose.count; part++) {
        part->skinning.origin = vec3_add(part->skinning.origin, vec3_sub(pose.travel, now->travel));
    }
    return pose.parts;
}

bool performance_pose(Pose *out, Performance *performance, double time, Arena *arena,
                      Error *error) {
    const Rig *rig = performance->rig;
    Plush *plush = performance->plush;
    if (!pose_make(out, rig, arena, error) ||
        (plush && !simulate(out, performance, time, arena, error))) {
        return false;
    }
    pose_set(out, rig, (Moment){performance->moment.state, time, performance->moment.timeline});
    if (plush) {
        out->travel = plush->mind.followed;
        return true;
    }
    out->earlier = parts_nearby(out, rig, -POSE_DRIFT_SECONDS, arena, error);
    out->later = parts_nearby(out, rig, POSE_DRIFT_SECONDS, arena, error);
    return out->earlier && out->later;
}
