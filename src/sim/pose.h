/* A creature at one moment: a closed function of the state, the events and the time, with no
 * history. */
#pragma once

#include "creature/skin.h"
#include "sim/rig.h"

typedef struct {
    Affine frame;    /* in the world, in metres */
    Affine skinning; /* from the rest pose to the world */
    float blink;     /* of a face: 0 open, 1 shut */
} PartPose;

typedef struct {
    PartPose *parts;
    int count;
    double time;
} Pose;

bool pose_make(Pose *out, const Rig *rig, Arena *arena, Error *error);
void pose_set(Pose *pose, const Rig *rig, Moment moment);
Hash pose_hash(const Pose *pose);

/* Linear blend skinning. */
Affine pose_skinning(const Pose *pose, const SkinVertex *vertex);
void pose_vertex(const Pose *pose, const SkinVertex *vertex, Vec3 *position, Vec3 *normal);
