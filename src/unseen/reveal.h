/* Some parts are shrunk or tucked away until a state brings them out, as a dragon's flame is. No
 * picture at rest can show what has changed in them. */
#pragma once

#include "unseen/digest.h"
#include "unseen/scenario.h"

/* The moment at which a part that differs has grown or slid out furthest. */
typedef struct {
    float time;
    float how_far; /* 0 when none does */
} Reveal;

bool reveal_find(Reveal *out, const Asset *asset, const Digests *differences, int state,
                 Error *error);
