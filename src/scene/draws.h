/* The steps of scene_compose, each in a draw_*.c of its own. */
#pragma once

#include "model/posed.h"
#include "scene/occluders.h"
#include "scene/settings.h"
#include "scene/viewpoint.h"

/* What each step of scene_compose works with. A step adds draws, and what they cover. */
typedef struct {
    Scene *scene;
    const PosedModel *posed;
    const Model *model;
    const SceneSettings *settings;
    const Viewpoint *viewpoint;
    Vec3 eye;
    bool studio; /* the style of the light */
    Shadows shadows;
    unsigned lighting; /* for every material */
    unsigned overlays;
    Coverage coverage, backdrop_coverage;
    float margin;        /* pixels drawn beyond the coverage */
    Draw *inks;          /* see waiting_ink */
    Occluders occluders; /* of a model that has a coat */
    int spare_draws;     /* see paint_runs.h */
    Arena *arena;
    Error *error;
} SceneBuilder;

/* Where a mesh leaves its ink for a later step. The shells of leaves wait for the skin, which hides
 * most of them, and strokes for all that they are blended over. */
static inline Draw *waiting_ink(const SceneBuilder *builder, const PosedMesh *mesh) {
    return &builder->inks[mesh - builder->posed->meshes];
}

bool draw_scenery(SceneBuilder *builder);
/* What coats cast, and the maps of the key. */
bool draw_casters(SceneBuilder *builder);
bool draw_ground(SceneBuilder *builder);
bool draw_pbr(SceneBuilder *builder);
bool draw_thread(SceneBuilder *builder);
bool draw_debug(SceneBuilder *builder);

/* Each of these is given the meshes of one kind. */
bool draw_foliage(SceneBuilder *builder, const PosedMesh *mesh);
bool draw_skin(SceneBuilder *builder, const PosedMesh *mesh);
bool draw_solid_finishes(SceneBuilder *builder, const PosedMesh *mesh);
bool draw_clear_under_faces(SceneBuilder *builder, const PosedMesh *mesh);
bool draw_clear_over_faces(SceneBuilder *builder, const PosedMesh *mesh);
bool draw_halos(SceneBuilder *builder, const PosedMesh *mesh);
bool draw_waiting_ink(SceneBuilder *builder, const PosedMesh *mesh);
bool draw_fur(SceneBuilder *builder, const PosedMesh *mesh);
bool draw_hair(SceneBuilder *builder, const PosedMesh *mesh);
bool draw_faces(SceneBuilder *builder, const PosedMesh *mesh);

/* A draw of hair with fewer segments to a strand. */
Draw rough_hair(Draw draw);
