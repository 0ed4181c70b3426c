/* A coarse map of how near the skin is, all over the picture. Leaves, strands and shells that lie
 * wholly behind it are never handed to the driver, which would pay for each before hiding it. */
#pragma once

#include "model/posed.h"
#include "scene/viewpoint.h"

enum {
    OCCLUDER_LANES = 8 /* so many points can be read and written back past the last row */
};

typedef struct {
    Affine view;       /* from the world to the eye's frame, with X and Y scaled to the grid */
    float zoom;        /* that scale */
    Vec2 centre;       /* of the picture, in the grid */
    float nearest;     /* the depth at which the camera starts to see, or 0 if it is orthographic */
    int width, height; /* points of the grid, which lie two pixels apart */
    float *nearness;   /* 1 / depth at each, or 0 */
} Occluders;

bool occluders_make(Occluders *out, const PosedModel *posed, const Viewpoint *viewpoint,
                    Arena *arena, Error *error);
/* Where a ball falls: X and Y in the grid, and Z as depth in metres. */
Bounds occluders_place(const Occluders *occluders, Vec3 centre, float radius);
/* Holds whatever lies between two places. */
static inline Bounds places_join(Bounds a, Bounds b) {
    return (Bounds){vec3_min(a.low, b.low), vec3_max(a.high, b.high)};
}
/* Whether all of a place is behind the skin or outside the picture. */
bool occluders_hide(const Occluders *occluders, Bounds place);
