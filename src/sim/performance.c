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

static bool simulate(Pose *pose, Plush *plush, double time, Arena *arena, Error *error) {
    Deformation *deformation = ARENA_NEW(arena, Deformation, 1, error);
    if (!deformation || !plush_advance(plush, time, error) ||
        !deformation_capture(deformation, plush, arena, error)) {
        return false;
    }
    pose->deformation = deformation;
    pose->travel = plush->mind.followed;
    return true;
}

static PartPose *parts_at(const Performance *performance, double time, Arena *arena, Error *error) {
    Pose pose;
    if (!pose_make(&pose, performance->rig, arena, error)) {
        return NULL;
    }
    pose_set(&pose, performance->rig,
             (Moment){performance->moment.state, time, performance->moment.timeline});
    return pose.parts;
}

bool performance_pose(Pose *out, Performance *performance, double time, Arena *arena,
                      Error *error) {
    if (!pose_make(out, performance->rig, arena, error)) {
        return false;
    }
    if (performance->plush) {
        if (!simulate(out, performance->plush, time, arena, error)) {
            return false;
        }
    } else {
        out->earlier = parts_at(performance, time - POSE_DRIFT_SECONDS, arena, error);
        out->later = parts_at(performance, time + POSE_DRIFT_SECONDS, arena, error);
        if (!out->earlier || !out->later) {
            return false;
        }
    }
    pose_set(out, performance->rig,
             (Moment){performance->moment.state, time, performance->moment.timeline});
    return true;
}
