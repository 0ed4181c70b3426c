/* One creature in one state, through time. Poses that are asked for in order of time share one run
 * of any simulation. */
#pragma once

#include "sim/checkpoints.h"
#include "sim/pose.h"

typedef struct {
    const Rig *rig;
    Moment moment;
    Plush *plush;             /* NULL without physics */
    Checkpoints *checkpoints; /* or NULL; set it after performance_begin */
    int resumed;              /* the second that a checkpoint let it start from */
} Performance;

/* `events` are a request's, and add to the state's own. */
bool performance_begin(Performance *out, const Rig *rig, int state, FieldMap events, Arena *arena,
                       Error *error);
/* The pose lives in `arena`, and needs the performance's arena too. */
bool performance_pose(Pose *out, Performance *performance, double time, Arena *arena, Error *error);
