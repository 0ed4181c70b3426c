/* Some parts are shrunk, tucked away or covered until a state brings them out, as a dragon's flame
 * is. No picture at rest can show what has changed in them. */
#pragma once

#include "unseen/digest.h"
#include "unseen/scenario.h"

typedef struct {
    float time;
    float how_far; /* 0 when there is no such moment */
} Reveal;

typedef struct {
    Reveal of_part;  /* when a part that differs has grown, slid or morphed furthest */
    Reveal of_cover; /* when any part has shrunk, slid or morphed furthest */
} Reveals;

bool reveals_find(Reveals *out, const Asset *asset, const Digests *differences,
                  const Scenario *scenario, Error *error);
