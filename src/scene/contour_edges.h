/* Where a mesh is sharp, as at the tip of a lock of fur, its normals say little of its shape, and a
 * contour that follows them cuts the corner. There the edges of the triangles are traced too. */
#pragma once

#include "scene/contour.h"

/* Adds a curve of two points for each sharp edge that may lie on the outline. */
bool contour_add_edges(Contour *contour, const PosedMesh *mesh, Vec3 eye, Arena *arena,
                       Error *error);
