/* Simulations kept at whole seconds, so that scrubbing through time does not start each picture
 * from rest. A simulation that resumes gives the same bits as one that does not. */
#pragma once

#include "sim/plush.h"

/* Any number of threads may share one. */
typedef struct Checkpoints Checkpoints;

/* NULL and an error on failure. */
Checkpoints *checkpoints_make(Arena *arena, Error *error);
/* As plush_advance. `resumed` gets the second that it skipped to, if it did. */
bool checkpoints_advance(Checkpoints *checkpoints, Plush *plush, double time, int *resumed,
                         Error *error);
