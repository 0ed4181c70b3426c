/* The primitive shapes, each a signed distance and a parametric surface in its own frame. A new one
 * is a file with a ShapeMethods, a member of the union, and a row in creature/part_spec.c. */
#pragma once

#include "base/fields.h"
#include "base/hash.h"
#include "geometry/bvh.h"
#include "geometry/mesh.h"

#include <stdio.h>

typedef struct {
    int preset;
    Vec3 radii;
    float exponent, taper, flat_bottom;
    int axis;
    Vec2 pinch;
    Vec3 bend;
    int tufts;
    float tuft_gap;
    /* Derived by `prepare`. */
    Affine to_upright; /* turns its axis to Y */
    float floor;       /* the height at which it is cut */
} Ball;

typedef struct {
    float length, radius, r2;
    Vec3 paw, thigh;
    float hock;
} Limb;

typedef struct {
    float height, radius, r2, depth, bulge, round;
    Vec2 bend;
} Cone;

typedef struct {
    Vec3 size;
    float round;
    Vec3 taper;
    int axis;
    Vec3 along; /* derived: a point's dot product with it runs from -1 to 1 along the axis */
} Box;

typedef struct {
    Vec2 at;
    bool curve;
} OutlinePoint;

typedef struct {
    FieldMap points; /* of OutlinePoint */
    float thickness;
    /* From shape_flat_trace: the outline with its curves drawn out, counter-clockwise. */
    const Vec3 *corners;
    int corner_count;
} Flat;

typedef struct {
    const char *part, *to_part;
    Vec3 from, to;
    bool curved;
} RibSpec;

/* A line that holds a membrane, in the membrane's frame. */
typedef struct {
    Vec3 root, tip;
    Vec3 bow;                /* how far its middle lies from the straight line */
    int root_part, tip_part; /* the caller's numbers for what carries them */
} Rib;

enum {
    MEMBRANE_MAX_RIBS = 32
};

typedef struct {
    FieldMap between; /* of RibSpec */
    float thickness, scallop, billow;
    /* The caller finds these, before shape_prepare. */
    const Rib *ribs;
    int rib_count;
    Vec3 up; /* of the creature */
    /* From shape_membrane_stretch: both ends of each of the lines that it is ruled by. Curved ribs
     * cut it into several bands from root to tip, and these follow each other. */
    const Vec3 *rulings;
    int ruling_count, band_count;
} Membrane;

typedef struct {
    float length, radius, r2, foot;
    float knee, knee_bulge, sweep;
    Vec3 sit, stand, hang, wave; /* elevations of thigh, shin and foot */
} Rod;

typedef struct {
    const char *file, *group;
    Vec3 stretch;
    /* From shape_mesh_load. */
    Hash source; /* of the file's text, the group and the stretch */
    const MeshBvh *bvh;
    Bounds body; /* see ShapeExtent.body_size */
} MeshShape;

enum {
    SHAPE_BALL,
    SHAPE_LIMB,
    SHAPE_CONE,
    SHAPE_BOX,
    SHAPE_ROD,
    SHAPE_MESH,
    SHAPE_FLAT,
    SHAPE_MEMBRANE,
    SHAPE_KIND_COUNT
};

typedef struct ShapeMethods ShapeMethods;

typedef struct {
    int kind;
    const ShapeMethods *methods; /* set by shape_prepare */
    union {
        Ball ball;
        Limb limb;
        Cone cone;
        Box box;
        Rod rod;
        MeshShape mesh;
        Flat flat;
        Membrane membrane;
    };
} Shape;

typedef struct {
    Bounds bounds;
    Vec3 centre;     /* a point well inside: azimuth and elevation are measured from it */
    Vec3 end;        /* its tip, where the next link of a chain attaches */
    float thickness; /* the radius of its thinnest section */
    bool irregular;  /* `point` only comes near the surface, so it cannot make the mesh */
    Vec3 body_size;  /* that of `bounds`, without the ears or limbs that are pushed into a mesh */
} ShapeExtent;

struct ShapeMethods {
    /* Fills in defaults that depend on other fields, checks them together, and measures. */
    bool (*prepare)(Shape *shape, ShapeExtent *extent, Error *error);
    /* Negative inside. Exact in sign, and close to the true distance near the surface. */
    float (*distance)(const Shape *shape, Vec3 point);
    /* The same for a batch; see SHAPE_DISTANCES. */
    void (*distances)(const Shape *shape, const Lanes *points, float *out);
    /* The surface, with u from 0 to `columns` around and v from 0 to `rows` between two poles.
     * Curvature may jump at whole numbers only. Turning with u, then rising with v, runs
     * counter-clockwise seen from outside. */
    Vec3 (*point)(const Shape *shape, float u, float v);
    int columns, rows;
    void (*describe)(const Shape *shape, FILE *out);
    /* Only a sheet has this, since no grid can mesh one: its own closed mesh, in its own frame. */
    bool (*triangulate)(Mesh *mesh, const Shape *shape, MeshDetail detail, Error *error);
};

extern const FieldTable ball_table, limb_table, cone_table, box_table, rod_table, mesh_table,
    flat_table, membrane_table;
extern const ShapeMethods ball_methods, limb_methods, cone_methods, box_methods, rod_methods,
    mesh_methods, flat_methods, membrane_methods;

#define SHAPE_FIELD(kind, member, type, ...)                                                       \
    FIELD_AS(#member, Shape, kind.member, type, __VA_ARGS__)

/* Defines NAME_distances from NAME_distance. Meshing spends most of its time in these, and they
 * vectorise only while the distance makes no choice by the shape's own fields. */
#define SHAPE_DISTANCES(name)                                                                      \
    SIMD_CLONES static void name##_distances(const Shape *shape, const Lanes *restrict points,     \
                                             float *restrict out) {                                \
        const Shape own = *shape;                                                                  \
        for (int i = 0; i < SIMD_LANES; i++) {                                                     \
            out[i] = name##_distance(&own, lane_get(points, i));                                   \
        }                                                                                          \
    }

static inline const ShapeMethods *shape_methods(const Shape *shape) {
    return shape->methods;
}

static inline float shape_distance(const Shape *shape, Vec3 point) {
    return shape_methods(shape)->distance(shape, point);
}

/* Completes a shape whose fields have been read, and measures it. */
bool shape_prepare(Shape *shape, const ShapeMethods *methods, ShapeExtent *extent, Error *error);
/* The shape in its own frame. The surface keeps a pointer to it. */
Surface shape_surface(const Shape *shape, const ShapeExtent *extent);

/* Parses the text of the mesh's OBJ file. Call it before shape_prepare. */
bool shape_mesh_load(MeshShape *mesh, const char *text, Arena *arena, Error *error);
/* These two also come before shape_prepare. */
bool shape_flat_trace(Flat *flat, Arena *arena, Error *error);
bool shape_membrane_stretch(Membrane *membrane, Arena *arena, Error *error);
/* Where the membrane is nearest to a point. X counts ribs, and Y runs from 0 at their roots to 1 at
 * their tips. */
Vec2 membrane_locate(const Membrane *membrane, Vec3 point);
/* `along` runs from 0 at the hip to 1 at the foot. */
float rod_radius(const Rod *rod, float along);

/* The unit vector a share of a turn from +Z toward +X. */
Vec3 shape_around(float turns);
/* A unit vector on the arc between two others, for rounding an edge. */
Vec3 shape_turn_between(Vec3 from, Vec3 to, float share);

/* A `point` of 4 columns and 8 rows for a shape with no grid: the furthest of these in a direction.
 * So it gives their convex hull. */
Vec3 shape_hull_point(const Vec3 *points, int count, float u, float v);

enum {
    SHAPE_MAX_UNITS = 10, /* of any shape's `columns` or `rows` */
    SHAPE_MAX_SAMPLES = 80
};

/* Points spread over a shape's surface. Returns how many. */
int shape_sample(Vec3 out[SHAPE_MAX_SAMPLES], const Shape *shape);

/* A prepared shape, placed in space. This is the input of blends and of the mesher. */
typedef struct {
    const Shape *shape;
    ShapeExtent extent;
    Affine frame, inverse; /* from the shape's own frame to the shared one, and back */
    const Vec3 *samples;   /* from shape_sample */
    int sample_count;
} Solid;
