/* A triangle mesh as a solid: a bounding volume hierarchy that finds the signed distance to it.
 * Pieces that overlap are one solid, their union. */
#pragma once

#include "geometry/obj_mesh.h"

enum {
    BLOCK_TRIANGLES = 16
};

/* The triangles of a small branch, laid out for vectors. */
typedef struct {
    float corners[3][3][BLOCK_TRIANGLES]; /* by corner and axis */
    int triangles[BLOCK_TRIANGLES];       /* spare lanes repeat the last */
} BvhBlock;

typedef struct {
    Bounds bounds;
    /* A leaf has `count` triangles, from `order[first]`. An inner node has a count of 0; its
     * children are the next node and node `first`. */
    int first, count;
    bool in_one_piece; /* the tree parts the mesh's pieces before it splits any */
    int block;         /* counted from 1, or 0 */
} BvhNode;

typedef struct {
    ObjMesh mesh;
    Vec3 *outward; /* angle-weighted normals by position id, which give the sign */
    int *order;    /* triangle indices, grouped by leaf */
    BvhNode *nodes;
    int node_count;
    BvhBlock *blocks;
    int block_count;
    int *piece_roots; /* the node that holds each piece */
    float rounding;   /* more than it can add to a small squared distance */
} MeshBvh;

/* Keeps the mesh's arrays, and scales them in place. */
bool bvh_make(MeshBvh *out, ObjMesh mesh, Vec3 scale, Arena *arena, Error *error);
/* `hint` is a triangle that is likely to be near, and is set to the nearest one. */
float bvh_distance(const MeshBvh *bvh, Vec3 point, int *hint);
/* The same to one piece alone. */
float bvh_piece_distance(const MeshBvh *bvh, int piece, Vec3 point, int *hint);
