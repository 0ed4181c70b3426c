/* Some parts are shrunk, tucked away or covered until a state brings them out, as a dragon's flame
 * is. No picture at rest can show what has changed in them. */
#pragma once

#include "unseen/digest.h"
#include "unseen/scenario.h"

enum {
    MOST_REVEALS = 8
};

typedef struct {
    float time;
    float how_far;
    bool of_cover; /* what moves is not a part that differs */
} Reveal;

typedef struct {
    Reveal items[MOST_REVEALS];
    int count;
} Reveals;

/* A few moments, at one of which each part that moves has grown, shrunk, slid or morphed nearly as
 * far as it ever does. The parts that differ come first, and then those that may cover them. */
bool reveals_find(Reveals *out, const Asset *asset, const Digests *differences,
                  const Scenario *scenario, Error *error);
