/* Any solid given by a signed distance: a shape, or a blend of them. */
#pragma once

#include "base/maths.h"

typedef struct {
    float (*distance)(const void *solid, Vec3 point);
    const void *solid;
    float size; /* about its longest extent, which sets the steps taken */
} Surface;

typedef struct {
    Vec3 position, normal;
} SurfacePoint;

Vec3 surface_normal(const Surface *surface, Vec3 point);
/* Slides a point that is near the surface onto it, along the gradient. */
SurfacePoint surface_project(const Surface *surface, Vec3 point);
/* Where a ray that starts inside first leaves. */
SurfacePoint surface_cast(const Surface *surface, Vec3 start, Vec3 direction);
