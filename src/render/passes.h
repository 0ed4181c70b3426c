/* The passes that make a frame, in order: shadows, backdrop, colour and part ids. */
#pragma once

#include "render/frame.h"
#include "render/shadow_maps.h"

enum {
    KEPT_PICTURES = 4
};

/* All that one context keeps between pictures. */
typedef struct {
    Submitter submitter;
    ShadowMaps shadows;
    Target pictures[KEPT_PICTURES]; /* the one last used comes first */
    Target backdrop, resolved, ids;
} Passes;

bool passes_draw(Frame *out, Passes *passes, const Scene *scene, bool with_ids, Arena *arena,
                 Error *error);
