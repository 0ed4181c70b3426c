/* Some parts are shrunk or tucked away until a state brings them out, as a dragon's flame is. No
 * picture at rest can show what has changed in them. */
#pragma once

#include "unseen/digest.h"
#include "unseen/scenario.h"

/* `time` gets the moment at which a part that differs has grown or slid out furthest, or NAN when
 * none does. */
bool reveal_find(float *time, const Asset *asset, const Digests *differences, int state,
                 Error *error);
