/* Markings. They are laid out on the rest pose, so they move with the skin, and are evaluated for
 * each pixel, so they stay crisp on any mesh. */
#pragma once

#include "base/fields.h"

enum {
    PAINT_MAX_LAYERS = 4
};

typedef enum {
    PAINT_BAND,
    PAINT_PATCH,
    PAINT_UNDERSIDE,
    PAINT_ARC,
    PAINT_KIND_COUNT
} PaintKind;

typedef struct {
    int kind;
    float width, repeat; /* band */
    Vec3 radii;          /* patch */
    bool mirror;         /* patch */
    float cover;         /* underside */
    float radius, angle; /* arc, with `width` */
    Vec3 at, rotate;
    Color color;
    float opacity, softness, pile;
    int teeth;
    float tooth_depth;
    bool spread;
} PaintSpec;

extern const FieldTable paint_table;

/* One marking at one vertex, as paint.glsl reads it. The marking covers the points whose
 * coordinates are shorter than 1; a band counts only y, and an arc the distance from its curve. */
typedef struct {
    Vec3 coordinates;
    float softness;
    Vec3 color; /* linear */
    float opacity;
    float
        form; /* 0 for a band, 1 for a patch and 2 for an arc, plus half the share of pile shorn */
    Vec3 pattern; /* the period or 0, teeth and their depth; of an arc, its radius and one end */
} PaintLayer;

/* A marking ready to be applied to many vertices. */
typedef struct {
    const PaintSpec *spec;
    Affine to_part, to_paint;
    PaintLayer layer;
} Brush;

/* `to_part` takes the rest pose to the frame of the part that the marking is written on. */
Brush paint_brush(const PaintSpec *spec, Affine to_part);
PaintLayer paint_at(const Brush *brush, Vec3 position, Vec3 normal);
const char *paint_kind_name(const PaintSpec *spec);

/* How far a point is covered, from 0 to 1, and the share of pile that is left there. These follow
 * paint.glsl, for coats that take one colour from their roots. */
float paint_share(const PaintLayer *layer);
float paint_pile(const PaintLayer *layer);
