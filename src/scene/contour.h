/* The curves along which a smooth surface turns away from the eye, after Hertzmann and Zorin,
 * "Illustrating smooth surfaces", 2000. They follow the normals and not the edges, so they stay
 * round however coarse the triangles are. */
#pragma once

#include "model/posed.h"

enum {
    CONTOUR_END = -1
};

typedef struct {
    const uint32_t *corners; /* of the triangle that it lies over */
    Vec3 weights;            /* of those corners */
    Vec3 position, normal;   /* the normal is square to the line of sight */
    float sag;               /* how far the triangle lies inside it */
    int next;                /* along its curve, or CONTOUR_END */
    bool is_edge;            /* see contour_edges.h */
} ContourPoint;

typedef struct {
    ContourPoint *points;
    int count;
} Contour;

/* Hidden curves are traced too. Points are about `spacing` metres apart, and closer round a tight
 * bend. */
bool contour_trace(Contour *out, const PosedMesh *mesh, Vec3 eye, float spacing, Arena *arena,
                   Error *error);
