/* From a posed subject and a camera to a scene. */
#pragma once

#include "scene/debug.h"
#include "scene/scene.h"
#include "scene/subject.h"

/* The first stream of the skin, ink and shadow shaders. */
typedef struct {
    Vec3 position;
    float outline;
    Vec3 normal;
    float openness;
} PosedVertex;

typedef struct {
    Vec3 middle, along, across, clump_normal, surface_normal;
    float length;
    float headroom; /* from its middle up to the limit of its part's displacement */
} PosedLeaf;

/* The triangles of a leaf's card, whose vertices are three rows of three. */
extern const uint32_t leaf_card_indices[24];

/* A body in a pose, which any number of cameras can share. */
typedef struct {
    const Subject *subject;
    const Body *body;
    const Pose *pose;
    PosedVertex *vertices;
    PosedLeaf *leaves;
    Affine *skinnings; /* of each vertex */
} Figure;

bool figure_make(Figure *out, const Subject *subject, const Body *body, const Pose *pose,
                 Arena *arena, Error *error);

/* A strand's particle is at root + launch t + fall t², for t from 0 to 1. */
typedef struct {
    Vec3 root, normal, launch, fall;
} HairPath;

/* `skinning` is that of its root. */
HairPath hair_path(const Figure *figure, const Strand *strand, const Affine *skinning);

typedef struct {
    Camera camera;
    PixelSize size;
    Antialiasing antialiasing;
    Color background;
    unsigned overlays;
    bool shows_world; /* its sky and scenery, where it has them */
    bool keeps_clear; /* trees in front of the creature are left out */
    bool only_ids;    /* nothing is drawn in colour */
    bool only_face;   /* its features, and the parts that the rules take for eyes and mouth */
} Viewpoint;

/* The scene points into the figure and its subject. */
bool scene_compose(Scene *out, const Figure *figure, const Viewpoint *viewpoint, Arena *arena,
                   Error *error);

/* What each step of scene_compose works with. A step adds draws, and what they cover. */
typedef struct {
    Scene *scene;
    const Figure *figure;
    Coverage coverage;
    float margin; /* pixels drawn beyond the coverage */
    Arena *arena;
    Error *error;
    unsigned overlays;
    const Viewpoint *viewpoint;
    Draw leaf_shells; /* they wait for the skin, which hides most of them */
} Composer;

bool draw_scenery(Composer *composer);
bool draw_ground(Composer *composer);
bool draw_foliage(Composer *composer);
bool draw_skin(Composer *composer);
bool draw_leaf_shells(Composer *composer);
bool draw_fur(Composer *composer);
bool draw_hair(Composer *composer);
bool draw_silk(Composer *composer);
bool draw_faces(Composer *composer);
bool draw_debug(Composer *composer);

/* The steps above add at most this many draws, and one more for each part. */
enum {
    COMPOSE_FIXED_DRAWS = 16
};
