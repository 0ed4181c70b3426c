/* Turns draws into GL calls, into whatever target is bound. */
#pragma once

#include "render/buffers.h"
#include "render/context.h"
#include "render/programs.h"

#include <stdatomic.h>

enum {
    /* The shadow, a draw's own texture, and then its maps. */
    FIRST_MAP_UNIT = 2,
    TEXTURE_UNITS = FIRST_MAP_UNIT + MAP_COUNT
};

typedef struct {
    Programs programs;
    BufferCache buffers;
    bool in_software;
    bool shaders_encode; /* see choose_encoder */
    /* Where several contexts share out the same draws: how many have been taken, or else NULL. */
    atomic_int *claimed;
    int submitted; /* how many of those this one has come to */
    unsigned vertex_array, globals, samplers[TEXTURE_UNITS];
} Submitter;

/* Sets the state that never changes in the current context. `submitter` starts as zeros. */
void submitter_init(Submitter *submitter, Device device);

/* Clears the target, and submits those of the scene's draws that are in the pass, but for the
 * backdrop. */
bool submit_pass(Submitter *submitter, const Scene *scene, Pass pass, const Globals *globals,
                 Error *error);
bool submit_backdrop(Submitter *submitter, const Scene *scene, Error *error);
/* Runs a shader over the whole target. It reads the texture that is bound to the first unit. */
bool submit_filter(Submitter *submitter, DrawMaterial material, Error *error);
