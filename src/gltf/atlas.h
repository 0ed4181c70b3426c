/* Lays a skin out flat. Triangles that touch and face the same side of a cube make a chart, which
 * is projected onto that side; the charts are then packed on shelves. Where a chart folds over
 * itself, the triangles on top go to a layer of their own. */
#pragma once

#include "image/image.h"
#include "model/mesh.h"

enum {
    ATLAS_SIDES = 6,
    ATLAS_LAYERS = 4,
    ATLAS_SLOTS = ATLAS_SIDES * ATLAS_LAYERS,
    ATLAS_MARGIN = 4 /* texels around each chart, so that filters do not mix two of them */
};

/* A slot is a vertex in one layer of a side: ATLAS_SLOTS * vertex + ATLAS_SIDES * layer + side. */
typedef struct {
    int *slots;        /* at each of the skin's corners; of a part that is left out, side 0 */
    Vec2 *uvs;         /* of each slot, in texels */
    int width, height; /* 0 when no part is wanted */
} Atlas;

typedef struct {
    const bool *wanted; /* for each part */
    float density;      /* texels to a unit of length, where there is room */
    int largest_side;   /* a power of two. Only a crowd of tiny charts makes it taller */
} AtlasSpec;

bool atlas_unwrap(Atlas *out, const TriangleMesh *skin, AtlasSpec spec, Arena *arena, Error *error);
