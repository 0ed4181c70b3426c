#pragma once

#include "base/fields.h"

typedef struct {
    Vec3 position, target; /* metres */
    float lens;            /* degrees from the bottom of the picture to the top */
    bool orthographic;     /* everything has the size that the lens gives it at the target */
} Camera;

/* Columns, as GLSL has them. */
typedef struct {
    Vec4 x, y, z, w;
} Matrix;

/* +X to the right, +Y up and +Z toward the viewer. */
Affine camera_frame(const Camera *camera);
/* Half the picture's height at a distance of 1. */
float lens_slope(float lens);
/* The picture's height at the target, in metres. */
float camera_height(const Camera *camera);
/* Where shading takes the viewer to be. An orthographic camera's is so far back that lines of sight
 * are parallel to a seventh of a degree, so no shader needs to know the projection. */
Vec3 camera_eye(const Camera *camera);
/* Half the picture's height at a distance of 1 from that eye. */
float camera_eye_slope(const Camera *camera);
/* To clip space, with the top of the picture at y = -1, so that GL's first row is the top one. */
Matrix camera_matrix(const Camera *camera, PixelSize size);

/* The pixels that a set of points covers. */
typedef struct {
    Matrix matrix;
    PixelSize size;
    Vec2 low, high;
} Coverage;

Coverage coverage_begin(const Camera *camera, PixelSize size);
/* A point behind the camera counts as covering everything. */
void coverage_add(Coverage *coverage, Vec3 point);
void coverage_fill(Coverage *coverage);
