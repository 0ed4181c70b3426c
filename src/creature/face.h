/* Faces on a skin. A feature draws the skin's own triangles again, with coordinates of its own, so
 * it lies exactly on the surface in any pose and at any detail level. */
#pragma once

#include "creature/skin.h"

/* In the order of face.frag. */
typedef enum {
    FEATURE_BLUSH,
    FEATURE_BROW,
    FEATURE_MOUTH,
    FEATURE_EYE
} FeatureKind;

typedef struct {
    FeatureKind kind;
    const char *name; /* "eye" */
    const char *side; /* "left", "right" or "" */
    int face;         /* the part that it belongs to */
    int skin;         /* the root of the blend that it is drawn on */
    Affine frame;     /* on the surface, with +Z out and +X toward the side of the head */
    Vec2 size, zone;
    Vec3 color, second_color; /* linear */
    Vec4 rim;                 /* of an eye: linear colour and opacity */
    Vec3 settings;            /* by kind; see face.frag */
} Feature;

typedef struct {
    int skin_vertex;
    int feature;
    Vec2 coordinates; /* in half widths of the feature */
} FaceVertex;

typedef struct {
    Feature *features;
    int feature_count;
    FaceVertex *vertices; /* three to a triangle */
    int vertex_count;
} Faces;

/* Finds each feature's place, which does not depend on the mesh. */
bool faces_place(Faces *out, const Creature *creature, Arena *arena, Error *error);
/* Adds the triangles of `skin` that the placed features cover. */
bool faces_cover(Faces *faces, const Creature *creature, const Skin *skin, Arena *arena,
                 Error *error);
