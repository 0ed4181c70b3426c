/* Finds the moment at which two versions of a model file move most differently. An exporter may
 * rename, reorder and turn the bones of a model that moves just as before, and a skin weight may
 * change with no bone moving at all. So this follows vertices, which it matches by where they rest.
 */
#pragma once

#include "unseen/scenario.h"

typedef struct ClipMotion ClipMotion;

/* Of all but the clips that decides where a model's vertices go. */
Hash clip_binding_hash(const Model *model);

/* For a pair whose sides both have a model file. NULL and an error on failure. */
ClipMotion *clip_motion_begin(const Pair *pair, Arena *arena, Error *error);
bool clip_motion_compare(MotionDifference *out, const ClipMotion *motion, const char *state,
                         Error *error);

/* The time of a request that shows the key at `key_time`. */
float clip_request_time(const Clip *clip, float key_time);
