#include "geometry/bvh.h"

#include "base/simd.h"

#include <stdlib.h>

enum {
    LEAF_TRIANGLES = 4,
    MAX_DEPTH = 64
};

static Vec3 corner_of(const MeshBvh *bvh, int triangle, int corner) {
    return bvh->mesh.positions[bvh->mesh.indices[3 * triangle + corner]];
}

typedef struct {
    float key;
    int index; /* of a triangle or a piece */
} Sorted;

static int by_key(const void *left, const void *right) {
    const Sorted *a = left;
    const Sorted *b = right;
    if (a->key != b->key) {
        return a->key < b->key ? -1 : 1;
    }
    return a->index - b->index;
}

static Vec3 longest_axis(Bounds bounds) {
    Vec3 size = bounds_size(bounds);
    return size.x == vec3_greatest(size) ? vec3(1, 0, 0)
           : size.y >= size.z            ? vec3(0, 1, 0)
                                         : vec3(0, 0, 1);
}

/* Halves at the median along the longest axis. */
static void add_node(MeshBvh *bvh, Sorted *sorted, int first, int count) {
    BvhNode *node = &bvh->nodes[bvh->node_count++];
    *node = (BvhNode){bounds_empty(), first, count, true};
    for (int i = 3 * first; i < 3 * (first + count); i++) {
        node->bounds = bounds_with(node->bounds, corner_of(bvh, sorted[i / 3].index, i % 3));
    }
    if (count <= LEAF_TRIANGLES) {
        return;
    }
    Vec3 axis = longest_axis(node->bounds);
    for (Sorted *own = sorted + first; own < sorted + first + count; own++) {
        own->key = vec3_dot(
            axis, vec3_add(vec3_add(corner_of(bvh, own->index, 0), corner_of(bvh, own->index, 1)),
                           corner_of(bvh, own->index, 2)));
    }
    qsort(sorted + first, (size_t)count, sizeof *sorted, by_key);
    add_node(bvh, sorted, first, count / 2);
    *node = (BvhNode){node->bounds, bvh->node_count, 0, true};
    add_node(bvh, sorted, first + count / 2, count - count / 2);
}

typedef struct {
    Bounds bounds;
    int first, count; /* among the sorted triangles */
} PieceSpan;

/* The same over whole pieces, down to one. */
static void add_pieces(MeshBvh *bvh, Sorted *triangles, const PieceSpan *spans, Sorted *pieces,
                       int count) {
    if (count == 1) {
        bvh->piece_roots[pieces->index] = bvh->node_count;
        add_node(bvh, triangles, spans[pieces->index].first, spans[pieces->index].count);
        return;
    }
    BvhNode *node = &bvh->nodes[bvh->node_count++];
    *node = (BvhNode){bounds_empty()};
    for (int i = 0; i < count; i++) {
        Bounds own = spans[pieces[i].index].bounds;
        node->bounds = bounds_with(bounds_with(node->bounds, own.low), own.high);
    }
    Vec3 axis = longest_axis(node->bounds);
    for (int i = 0; i < count; i++) {
        pieces[i].key = vec3_dot(axis, bounds_centre(spans[pieces[i].index].bounds));
    }
    qsort(pieces, (size_t)count, sizeof *pieces, by_key);
    add_pieces(bvh, triangles, spans, pieces, count / 2);
    node->first = bvh->node_count;
    add_pieces(bvh, triangles, spans, pieces + count / 2, count - count / 2);
}

static bool build_tree(MeshBvh *bvh, Arena *scratch, Error *error) {
    const ObjMesh *mesh = &bvh->mesh;
    Sorted *triangles = ARENA_NEW(scratch, Sorted, mesh->triangle_count, error);
    Sorted *pieces = ARENA_NEW(scratch, Sorted, mesh->piece_count, error);
    PieceSpan *spans = ARENA_NEW(scratch, PieceSpan, mesh->piece_count, error);
    if (!triangles || !pieces || !spans) {
        return false;
    }
    for (int i = 0; i < mesh->triangle_count; i++) {
        spans[mesh->pieces[i]].count++;
    }
    for (int i = 0, first = 0; i < mesh->piece_count; i++) {
        int count = spans[i].count;
        pieces[i].index = i;
        spans[i] = (PieceSpan){bounds_empty(), first};
        first += count;
    }
    for (int i = 0; i < mesh->triangle_count; i++) {
        PieceSpan *span = &spans[mesh->pieces[i]];
        triangles[span->first + span->count++].index = i;
        for (int corner = 0; corner < 3; corner++) {
            span->bounds = bounds_with(span->bounds, corner_of(bvh, i, corner));
        }
    }
    add_pieces(bvh, triangles, spans, pieces, mesh->piece_count);
    for (int i = 0; i < mesh->triangle_count; i++) {
        bvh->order[i] = triangles[i].index;
    }
    return true;
}

/* Gives a block to each of the largest branches that fit in one. */
static void add_blocks(MeshBvh *bvh, BvhNode *node) {
    const BvhNode *first = node;
    const BvhNode *last = node;
    while (first->count == 0) {
        first++;
    }
    while (last->count == 0) {
        last = bvh->nodes + last->first;
    }
    int count = last->first + last->count - first->first;
    if (!node->in_one_piece || count > BLOCK_TRIANGLES) {
        add_blocks(bvh, node + 1);
        add_blocks(bvh, bvh->nodes + node->first);
        return;
    }
    BvhBlock *block = &bvh->blocks[bvh->block_count++];
    for (int i = 0; i < BLOCK_TRIANGLES; i++) {
        block->triangles[i] = bvh->order[first->first + min_int(i, count - 1)];
        for (int corner = 0; corner < 3; corner++) {
            Vec3 at = corner_of(bvh, block->triangles[i], corner);
            block->corners[corner][0][i] = at.x;
            block->corners[corner][1][i] = at.y;
            block->corners[corner][2][i] = at.z;
        }
    }
    node->block = bvh->block_count;
}

/* Bærentzen and Aanæs, "Signed distance computation using the angle weighted pseudonormal". */
static void find_outward(MeshBvh *bvh) {
    const ObjMesh *mesh = &bvh->mesh;
    for (int i = 0; i < 3 * mesh->triangle_count; i++) {
        Vec3 at = corner_of(bvh, i / 3, i % 3);
        Vec3 a = vec3_unit(vec3_sub(corner_of(bvh, i / 3, (i + 1) % 3), at));
        Vec3 b = vec3_unit(vec3_sub(corner_of(bvh, i / 3, (i + 2) % 3), at));
        Vec3 *sum = &bvh->outward[mesh->position_ids[mesh->indices[i]]];
        *sum = vec3_along(*sum, vec3_unit(vec3_cross(a, b)), acos_degrees(vec3_dot(a, b)));
    }
    for (int i = 0; i < mesh->position_count; i++) {
        bvh->outward[i] = vec3_unit(bvh->outward[i]);
    }
}

bool bvh_make(MeshBvh *out, ObjMesh mesh, Vec3 scale, Arena *arena, Error *error) {
    int count = mesh.triangle_count;
    *out = (MeshBvh){mesh,
                     ARENA_NEW(arena, Vec3, mesh.position_count, error),
                     ARENA_NEW(arena, int, count, error),
                     ARENA_NEW(arena, BvhNode, count + mesh.piece_count, error),
                     .blocks = ARENA_NEW(arena, BvhBlock,
                                         count / (BLOCK_TRIANGLES / 2) + mesh.piece_count, error),
                     .piece_roots = ARENA_NEW(arena, int, mesh.piece_count, error)};
    if (!out->outward || !out->order || !out->nodes || !out->blocks || !out->piece_roots) {
        return false;
    }
    for (int i = 0; i < mesh.vertex_count; i++) {
        mesh.positions[i] = vec3_mul(mesh.positions[i], scale);
        mesh.normals[i] = vec3_unit(vec3_div(mesh.normals[i], scale));
    }
    find_outward(out);
    Arena scratch = arena_make(arena->limit);
    bool built = build_tree(out, &scratch, error);
    arena_free(&scratch);
    if (built) {
        add_blocks(out, out->nodes);
    }
    Bounds bounds = out->nodes->bounds;
    out->rounding = 1e-9F * (vec3_dot(bounds.low, bounds.low) + vec3_dot(bounds.high, bounds.high));
    return built;
}

typedef struct {
    float square; /* of the distance */
    int triangle;
    Vec3 weights; /* of its corners */
} Nearest;

SIMD_INLINE void consider(Nearest *nearest, bool applies, const Affine *corners, Vec3 weights,
                          Vec3 point) {
    Vec3 way = vec3_sub(point, affine_vector(corners, weights));
    float square = vec3_dot(way, way);
    bool is_nearer = applies & (square < nearest->square);
    nearest->square = is_nearer ? square : nearest->square;
    nearest->weights =
        vec3(is_nearer ? weights.x : nearest->weights.x, is_nearer ? weights.y : nearest->weights.y,
             is_nearer ? weights.z : nearest->weights.z);
}

/* Over the triangle itself, or else on an edge that the point is outside of. It has no branch. */
SIMD_INLINE Nearest nearest_on(Affine at, int triangle, Vec3 point) {
    Vec3 a = vec3_sub(at.x, point);
    Vec3 b = vec3_sub(at.y, point);
    Vec3 c = vec3_sub(at.z, point);
    Vec3 normal = triangle_normal(a, b, c);
    Vec3 areas = vec3(vec3_dot(vec3_cross(b, c), normal), vec3_dot(vec3_cross(c, a), normal),
                      vec3_dot(vec3_cross(a, b), normal));
    Vec3 t = vec3(segment_share(point, at.y, at.z), segment_share(point, at.z, at.x),
                  segment_share(point, at.x, at.y));
    Nearest nearest = {INFINITY, triangle, {1, 0, 0}};
    consider(&nearest, vec3_least(areas) > 0, &at,
             vec3_scale(areas, 1 / (areas.x + areas.y + areas.z)), point);
    consider(&nearest, areas.x <= 0, &at, vec3(0, 1 - t.x, t.x), point);
    consider(&nearest, areas.y <= 0, &at, vec3(t.y, 0, 1 - t.y), point);
    consider(&nearest, areas.z <= 0, &at, vec3(1 - t.z, t.z, 0), point);
    return nearest;
}

static Affine corners_of(const MeshBvh *bvh, int triangle) {
    return (Affine){corner_of(bvh, triangle, 0), corner_of(bvh, triangle, 1),
                    corner_of(bvh, triangle, 2)};
}

static float square_to_box(Bounds bounds, Vec3 point) {
    Vec3 way = vec3_sub(point, bounds_nearest(bounds, point));
    return vec3_dot(way, way);
}

static float square_to(const BvhNode *node, Vec3 point) {
    return square_to_box(node->bounds, point);
}

static float square_to_box_of(Affine at, Vec3 point) {
    return square_to_box(bounds_with(bounds_with((Bounds){at.x, at.x}, at.y), at.z), point);
}

/* Orders by distance, and then by triangle. */
SIMD_INLINE int64_t rank_of(Nearest nearest) {
    return (int64_t)simd_bits(nearest.square) << 32 | nearest.triangle;
}

static void try_triangle(Nearest *nearest, const MeshBvh *bvh, int triangle, Vec3 point) {
    Affine at = corners_of(bvh, triangle);
    if (square_to_box_of(at, point) <= nearest->square) {
        Nearest own = nearest_on(at, triangle, point);
        *nearest = rank_of(own) < rank_of(*nearest) ? own : *nearest;
    }
}

/* It leaves the weights out. */
SIMD_CLONES static void try_block(Nearest *nearest, const BvhBlock *block, Vec3 point) {
    const float(*at)[3][BLOCK_TRIANGLES] = block->corners;
    int64_t best = rank_of(*nearest);
    for (int i = 0; i < BLOCK_TRIANGLES; i++) {
        Affine corners = {{at[0][0][i], at[0][1][i], at[0][2][i]},
                          {at[1][0][i], at[1][1][i], at[1][2][i]},
                          {at[2][0][i], at[2][1][i], at[2][2][i]}};
        int64_t rank = rank_of(nearest_on(corners, block->triangles[i], point));
        best = rank < best ? rank : best;
    }
    *nearest = (Nearest){simd_float((int32_t)(best >> 32)), (int)(best & INT32_MAX)};
}

/* By blocks, it also opens the boxes that only rounding puts beyond the nearest triangle. */
static void search(Nearest *nearest, const MeshBvh *bvh, const BvhNode *root, Vec3 point,
                   bool by_blocks) {
    struct {
        const BvhNode *node;
        float square;
    } waiting[MAX_DEPTH];
    waiting[0].node = root;
    waiting[0].square = square_to(root, point);
    for (int count = 1; count > 0;) {
        const BvhNode *node = waiting[--count].node;
        if (waiting[count].square >
            (by_blocks ? 1.001F * nearest->square + bvh->rounding : nearest->square)) {
            continue;
        }
        if (by_blocks && node->block) {
            try_block(nearest, &bvh->blocks[node->block - 1], point);
        } else if (node->count == 0) {
            const BvhNode *children[] = {bvh->nodes + node->first, node + 1};
            float squares[] = {square_to(children[0], point), square_to(children[1], point)};
            int nearer = squares[1] < squares[0];
            for (int i = 1; i >= 0; i--, count++) {
                waiting[count].node = children[nearer ^ i];
                waiting[count].square = squares[nearer ^ i];
            }
        } else {
            for (int i = 0; i < node->count; i++) {
                try_triangle(nearest, bvh, bvh->order[node->first + i], point);
            }
        }
    }
}

/* Rounding can make a triangle seem nearer than its own box. Which one then wins depends on the
 * order of the search, and stored hashes hold to that of one triangle at a time, from the hint. */
static Nearest find_nearest(const MeshBvh *bvh, const BvhNode *root, Vec3 point, float reach,
                            int hint) {
    Nearest nearest = {reach};
    search(&nearest, bvh, root, point, true);
    if (nearest.square >= reach) {
        return nearest;
    }
    Affine at = corners_of(bvh, nearest.triangle);
    if (square_to_box_of(at, point) <= nearest.square) {
        return nearest_on(at, nearest.triangle, point);
    }
    const BvhNode *leaf = root;
    while (leaf->count == 0) {
        leaf++;
    }
    int own = bvh->order[leaf->first];
    nearest = (Nearest){reach};
    try_triangle(&nearest, bvh, bvh->mesh.pieces[hint] == bvh->mesh.pieces[own] ? hint : own,
                 point);
    search(&nearest, bvh, root, point, false);
    return nearest;
}

/* With nothing within the square root of `reach`, it gives INFINITY. */
static float piece_distance(const MeshBvh *bvh, const BvhNode *root, Vec3 point, float reach,
                            int *hint) {
    Nearest nearest = find_nearest(bvh, root, point, reach, *hint);
    if (nearest.square >= reach) {
        return INFINITY;
    }
    *hint = nearest.triangle;
    const int *vertices = bvh->mesh.indices + 3 * nearest.triangle;
    const int *position_ids = bvh->mesh.position_ids;
    Affine at = corners_of(bvh, nearest.triangle);
    Affine outward = {bvh->outward[position_ids[vertices[0]]],
                      bvh->outward[position_ids[vertices[1]]],
                      bvh->outward[position_ids[vertices[2]]]};
    Vec3 normal = vec3_least(nearest.weights) > 0 ? triangle_normal(at.x, at.y, at.z)
                                                  : affine_vector(&outward, nearest.weights);
    return copysignf(sqrtf(nearest.square),
                     vec3_dot(vec3_sub(point, affine_vector(&at, nearest.weights)), normal));
}

float bvh_piece_distance(const MeshBvh *bvh, int piece, Vec3 point, int *hint) {
    return piece_distance(bvh, &bvh->nodes[bvh->piece_roots[piece]], point, INFINITY, hint);
}

/* Lowers `least` to the distance to any piece under the node. A point outside a piece's box is
 * outside the piece, even behind a hole in it. */
static void join_pieces(float *least, const MeshBvh *bvh, const BvhNode *node, Vec3 point,
                        int *hint) {
    float square = square_to(node, point);
    if (square > 0 && (*least <= 0 || square >= *least * *least)) {
        return;
    }
    if (node->in_one_piece) {
        int nearest = *hint;
        float own = square > 0 ? fabsf(piece_distance(bvh, node, point, *least * *least, &nearest))
                               : piece_distance(bvh, node, point, INFINITY, &nearest);
        *hint = own < *least ? nearest : *hint;
        *least = min_float(*least, own);
        return;
    }
    const BvhNode *other = bvh->nodes + node->first;
    bool next_is_nearer = square_to(node + 1, point) < square_to(other, point);
    join_pieces(least, bvh, next_is_nearer ? node + 1 : other, point, hint);
    join_pieces(least, bvh, next_is_nearer ? other : node + 1, point, hint);
}

float bvh_distance(const MeshBvh *bvh, Vec3 point, int *hint) {
    if (bvh->nodes->in_one_piece) {
        return piece_distance(bvh, bvh->nodes, point, INFINITY, hint);
    }
    float least = INFINITY;
    join_pieces(&least, bvh, bvh->nodes, point, hint);
    return least;
}
