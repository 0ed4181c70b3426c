/* The four kinds of mesh in a model: triangles, and the leaves, strands and decals that lie on
 * them. All are in the pose that their skin was bound in, and every vertex names its part. */
#pragma once

#include "base/hash.h"
#include "geometry/surface.h"
#include "model/paint.h"

enum {
    VERTEX_INFLUENCES = 4,
    UV_SETS = 2
};

/* Vertices on a seam between two parts are doubled, and differ only in `part`. */
typedef struct {
    Vec3 position, normal;
    int part;
    float outline;   /* a multiple of the ink's width */
    float occlusion; /* the ambient light that arrives: 0 in a crease, 1 in the open */
    int joints[VERTEX_INFLUENCES];    /* in Skeleton.joints, heaviest first */
    float weights[VERTEX_INFLUENCES]; /* they sum to 1 */
} Vertex;

/* Keeps the heaviest, in order. */
static inline void vertex_add_influence(Vertex *vertex, int joint, float weight) {
    for (int slot = 0; slot < VERTEX_INFLUENCES; slot++) {
        if (weight > vertex->weights[slot]) {
            int lighter_joint = vertex->joints[slot];
            float lighter = vertex->weights[slot];
            vertex->joints[slot] = joint;
            vertex->weights[slot] = weight;
            joint = lighter_joint;
            weight = lighter;
        }
    }
}

/* A vertex's colour and pattern, as skin.vert reads them. They let one draw cover many parts. */
typedef struct {
    Vec3 color; /* linear */
    float id;
    union {
        Vec3 grain; /* where it is in the pattern, in model sizes */
        struct {
            float flatness, glow, opacity;
        } finish; /* in its place, for finish.frag */
    };
    float pattern;
} Tint;

/* What a vertex is lit by in place of its own: see smoothing.h. */
typedef struct {
    Vec3 normal;
    float occlusion;
} Softened;

typedef struct {
    const char *name;
    const Vec3 *positions; /* what a weight of 1 adds to each vertex */
    const Vec3 *normals;   /* likewise, or NULL */
    int weight;            /* in Pose.weights */
    const Vec3 *tangents;  /* as `normals` */
} MorphTarget;

/* What a PbrMaterial reads at a vertex, as pbr.vert does. */
typedef struct {
    Vec2 uvs[UV_SETS];
    Vec4 color; /* linear; it multiplies the base colour */
} VertexAttributes;

/* A vertex's weights as its file had them, before the heaviest were kept and made to sum to 1. */
typedef struct {
    float sum;
    int count; /* of those above 0 */
} AuthoredWeights;

typedef enum {
    TOPOLOGY_TRIANGLES,
    TOPOLOGY_LINES,
    TOPOLOGY_POINTS
} Topology;

/* A creature's has `tints`, and many parts. One from a model file has `attributes` instead, and one
 * part and one material. */
typedef struct {
    Vertex *vertices;
    int vertex_count;
    uint32_t *indices; /* counter-clockwise, seen from outside */
    int triangle_count;
    PaintLayer *paint; /* `paint_layers` for each vertex */
    int paint_layers;
    Tint *tints;        /* see model_tint */
    bool patterned;     /* some tint is not plain */
    bool is_repaired;   /* a thin part was meshed apart (see creature/thin_parts.h), or mended */
    bool *finished;     /* for each part, or NULL when none is: see finish.h */
    float *piles;       /* the share of its fur's length at each vertex, or NULL with no fur */
    Softened *softened; /* for each vertex, or NULL */
    const MorphTarget *targets;
    int target_count;

    /* Only a mesh from a model file has these. */
    VertexAttributes *attributes;
    int material; /* a MATERIAL_PBR */
    int uv_sets;  /* how many the file gave; the others are zeros */
    bool has_colors;
    bool flat;      /* the file gave no normals: each face is lit by its own */
    Vec4 *tangents; /* w is the sign of the bitangent. With NULL they follow from the UVs */
    const AuthoredWeights *authored_weights; /* for each vertex, or NULL when it is rigid */
    Topology topology;                       /* lines and points have a `triangle_count` of 0 */
    int index_count;
    struct {
        Hash vertices; /* with the tangents and the morph targets */
        Hash attributes, indices;
    } hashes;
} TriangleMesh;

/* `corners` are three of the mesh's indices. */
static inline Vec3 triangle_mesh_normal(const TriangleMesh *mesh, const uint32_t corners[3]) {
    return triangle_normal(mesh->vertices[corners[0]].position, mesh->vertices[corners[1]].position,
                           mesh->vertices[corners[2]].position);
}

/* The coordinates of one marking, at barycentric `weights`. */
static inline Vec3 triangle_mesh_paint_at(const TriangleMesh *mesh, const uint32_t corners[3],
                                          int layer, Vec3 weights) {
    const PaintLayer *paint = mesh->paint + layer;
    size_t stride = (size_t)mesh->paint_layers;
    return triangle_mix(paint[corners[0] * stride].coordinates,
                        paint[corners[1] * stride].coordinates,
                        paint[corners[2] * stride].coordinates, weights);
}

typedef enum {
    LEAF_GREEN,
    LEAF_FLOWER,
    LEAF_TENDRIL
} LeafKind;

/* A clump of leaves. */
typedef struct {
    int part;
    Vec3 direction; /* from the part's centre, as if the part were round */
    SurfacePoint centre;
    float radius;
} Cluster;

/* From 0 for none to 1, and even in its slope. */
typedef struct {
    float stalk, tip;
    float sideways; /* how much more there is at the edge that `across` points to */
} LeafShade;

typedef struct {
    Vertex root; /* on the surface, under the leaf's middle */
    LeafKind kind;
    int cluster; /* -1 for none */
    int sprite;
    Vec3 middle;
    Vec3 along, across; /* unit vectors: toward its tip, and toward one side */
    float length;
    Vec3 clump_normal; /* it is lit as a part of its clump's dome */
    Vec3 color;        /* linear */
    LeafShade shade;
    float phase; /* in the wind, 0 to 1 */
    float rank;  /* 0 to 1: a level that keeps a share keeps those below it */
} Leaf;

enum {
    SPRITE_SIDE = 128,
    SPRITE_LEVELS = 5
};

/* A sprite's square reaches this far beyond its stalk and tip, to leave room for ink. */
#define SPRITE_MARGIN 0.12F

/* Each leaf is a curved card that a sprite cuts out. The sprites lie side by side in one texture. A
 * texel is the distance outside the outline (128 is on it, and 255 is SPRITE_MARGIN beyond), the
 * veins, and the x and y of a normal. */
typedef struct {
    const Leaf *leaves;
    int leaf_count;
    const Cluster *clusters; /* those of a part are together */
    int cluster_count;
    int texture;
    const float *half_widths; /* of each sprite, in leaf lengths */
    int sprite_count;
} LeafMesh;

/* The triangles of a leaf's card, whose vertices are three rows of three. */
static const uint32_t leaf_card_indices[] = {0, 1, 3, 3, 1, 4, 1, 2, 5, 1, 5, 4,
                                             3, 4, 7, 3, 7, 6, 4, 5, 7, 7, 5, 8};

typedef struct {
    Vertex root;
    Vec3 launch; /* where its tip would be with no gravity and no motion, from the root */
    Vec3 facing; /* the normal, tilted by its place in its lock, for light */
    float rank;  /* 0 to 1: a level that keeps a share keeps those below it */
    Vec3 color;  /* linear */
    Vec3 curl;   /* how far grooming bends its tip from there */
} Strand;

typedef struct {
    Strand *strands;
    int count;
} StrandMesh;

typedef struct {
    int vertex;       /* of the surface */
    int feature;      /* its part, counted from `first_part` */
    Vec2 coordinates; /* in half widths of the feature */
} DecalVertex;

/* Some of another mesh's triangles again, with coordinates of their own. So a face lies exactly on
 * the skin, in any pose and at any detail level. Later triangles are drawn over earlier ones. */
typedef struct {
    DecalVertex *vertices; /* three to a triangle */
    int vertex_count;
    int surface; /* a mesh of triangles */
    int first_part, part_count;
} DecalMesh;

typedef enum {
    MESH_TRIANGLES,
    MESH_LEAVES,
    MESH_STRANDS,
    MESH_DECALS
} MeshKind;

typedef struct {
    MeshKind kind;
    int skin; /* that its vertices' joints are in */
    union {
        TriangleMesh triangles;
        LeafMesh leaves;
        StrandMesh strands;
        DecalMesh decals;
    };
} ModelMesh;

static inline bool mesh_is_from_file(const ModelMesh *mesh) {
    return mesh->kind == MESH_TRIANGLES && mesh->triangles.attributes;
}
