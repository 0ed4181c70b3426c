/* Overlays for inspecting a creature. A set of them is a mask of bits. */
#pragma once

#include "base/fields.h"

typedef enum {
    DEBUG_PRIMITIVES,
    DEBUG_REGIONS,
    DEBUG_ANCHORS,
    DEBUG_ZONES,
    DEBUG_CLUSTERS,
    DEBUG_LEAVES,
    DEBUG_BOUNDS,
    DEBUG_NORMALS,
    DEBUG_LIGHTING,
    DEBUG_COUNT
} Overlay;

extern const char *const overlay_names[DEBUG_COUNT];

static inline bool debug_has(unsigned overlays, Overlay overlay) {
    return (overlays >> overlay & 1U) != 0;
}

static inline bool debug_hides_paint(unsigned overlays) {
    return debug_has(overlays, DEBUG_PRIMITIVES) || debug_has(overlays, DEBUG_REGIONS) ||
           debug_has(overlays, DEBUG_LIGHTING);
}

bool debug_parse(unsigned *out, NameList names, Error *error);

/* A linear colour that is unlike those of the numbers near it. */
Vec3 debug_color(int number);
/* The colour that the overlays give to a point of this part and clump, in place of `own`. */
Vec3 debug_tint(unsigned overlays, Vec3 own, int part, int cluster, float protection);
