/* A closed triangle mesh that can be edited, as a corner table (Rossignac, "3D compression made
 * simple", 2001). Corner c belongs to triangle c / 3, and stands for the edge that faces it. */
#pragma once

#include "base/arena.h"
#include "geometry/surface.h"

enum {
    MESH_REMOVED = -1,
    MESH_MAX_TRIANGLES = 1 << 20
};

typedef struct {
    SurfacePoint *points;
    int *vertex;   /* at each corner, or MESH_REMOVED */
    int *opposite; /* the corner that faces the same edge from the other side */
    int point_count, corner_count;
    int point_capacity, corner_capacity;
    Arena *arena;
} Mesh;

typedef struct {
    float tolerance;    /* how far an edge may stray from the surface */
    float longest_edge; /* keeps vertices where skin bends and light changes */
    /* The marching grid's spacing. Keep it the same at every detail level, for one topology. */
    float cell;
} MeshDetail;

/* These two have no branch, which would be mispredicted a third of the time. */
static inline int corner_next(int corner) {
    return corner + 1 - 3 * (int)((unsigned)corner % 3 >> 1);
}

static inline int corner_previous(int corner) {
    return corner - 1 + 3 * ((unsigned)corner % 3 == 0);
}

/* The next corner around the same vertex. */
static inline int mesh_swing(const Mesh *mesh, int corner) {
    return corner_next(mesh->opposite[corner_next(corner)]);
}

static inline const SurfacePoint *mesh_at(const Mesh *mesh, int corner) {
    return &mesh->points[mesh->vertex[corner]];
}

/* True for one of the two corners that face each edge. */
static inline bool mesh_is_edge(const Mesh *mesh, int corner) {
    return mesh->vertex[corner] != MESH_REMOVED && corner < mesh->opposite[corner];
}

/* Makes room for more points and triangles. The functions below assume that there is room. */
bool mesh_reserve(Mesh *mesh, int points, int triangles, Error *error);
int mesh_add_point(Mesh *mesh, SurfacePoint point);
void mesh_add_triangle(Mesh *mesh, int a, int b, int c);
/* Fills `opposite`, once every triangle is added. */
bool mesh_connect(Mesh *mesh, Error *error);
/* Drops what collapses removed, and renumbers the rest. */
bool mesh_compact(Mesh *mesh, Error *error);

/* Puts a new vertex on the edge. Needs room for one point and two triangles. */
void mesh_split(Mesh *mesh, int corner, SurfacePoint point);
bool mesh_can_flip(const Mesh *mesh, int corner);
void mesh_flip(Mesh *mesh, int corner);
bool mesh_can_collapse(const Mesh *mesh, int corner);
/* Merges the edge's two ends into one vertex at `point`. */
void mesh_collapse(Mesh *mesh, int corner, SurfacePoint point);
