/* Everything that the driver is given for one picture, as plain data: a list of draws. The renderer
 * knows nothing of models. A new coat or world is a DrawMaterial, and a function that adds draws.
 */
#pragma once

#include "base/rect.h"
#include "model/material.h"
#include "model/mesh.h"
#include "scene/camera.h"
#include "scene/draw_material.h"

typedef enum {
    AA_SUPERSAMPLE,
    AA_MULTISAMPLE,
    AA_NONE
} Antialiasing;

/* In the order of common.glsl. */
typedef enum {
    PASS_COLOR,
    PASS_IDS,
    PASS_SHADOW,         /* of the model */
    PASS_SCENERY_SHADOW, /* its shaders see PASS_SHADOW */
    PASS_COUNT
} Pass;

typedef enum {
    SURFACE_SOLID, /* tests and writes depth */
    SURFACE_DECAL, /* blended over what is drawn before it, and writes no depth */
    SURFACE_UNDER, /* has no depth, so whatever is drawn later covers it */
    SURFACE_CLEAR, /* blended, and writes depth */
} SurfaceMode;

enum {
    DRAW_MAX_STREAMS = 3
};

/* Vertex attributes. Each is a vec4, at the locations that follow those of the stream before. */
typedef struct {
    const void *data;
    int attributes;
    bool per_instance;
    int skipped, unread; /* so many of its first and last attributes take no location */
} Stream;

typedef enum {
    CULL_NONE,
    CULL_BACK,
    CULL_FRONT
} Culling;

/* Shaders find the map of kind N at binding 2 + N. */
typedef struct {
    const Texture *texture; /* or NULL */
    Sampler sampler;
} DrawMap;

typedef struct {
    DrawMaterial material;
    bool passes[PASS_COUNT];
    SurfaceMode mode;
    bool is_backdrop; /* it has no edges and lies behind all else, so one sample a pixel will do */
    Stream streams[DRAW_MAX_STREAMS];
    int vertex_count;
    int instance_count;      /* 0 when it is not instanced */
    Texture texture;         /* shaders find it at binding 1; the shadow is at 0 */
    const uint32_t *indices; /* NULL takes the vertices three at a time */
    int triangle_count;

    /* For the meshes of a model file. */
    DrawMap maps[MAP_COUNT];
    Culling culls;
    bool is_mirrored;  /* its front faces are clockwise */
    Topology topology; /* lines and points have `index_count` in place of `triangle_count` */
    int index_count;

    /* Hashes of the data above, by which the renderer finds the copy that it has kept. scene_add
     * takes those that are 0. */
    struct {
        Hash streams[DRAW_MAX_STREAMS], indices, texture;
    } keys;
} Draw;

/* With true shadows, the key sees the model in one map of depth, and the scenery in a wider one. */
enum {
    KEY_MAP_MODEL,
    KEY_MAP_SCENERY,
    KEY_MAPS,
    KEY_MAP_SIDE = 256 /* texels, once filtered. It is drawn at twice that */
};

/* The uniform block of common.glsl. */
typedef struct {
    Matrix to_clip;
    Vec4 eye;           /* w: the size of a pixel at a distance of 1 */
    Vec4 key_direction; /* w: band softness */
    Vec4 key, fill;
    Vec4 ambient; /* w: shade richness */
    Vec4 sky;     /* w: the strength of occlusion */
    Vec4 bounce, rim;
    Matrix to_key_maps[KEY_MAPS];
} Globals;

/* The shadow pass sees the model from below along the light, and keeps the lowest surface over
 * each point of the ground. A filter's two steps turn that into a shadow and a contact. */
typedef struct {
    const char *name;
    Shader shader;
    int map_side, first_height, side; /* texels: of the map, and of the results of the two steps */
} ShadowFilter;

/* A world chooses among those before this one, which is that of true shadows. */
enum {
    FILTER_LAYERED = 2
};

extern const ShadowFilter shadow_filters[FILTER_LAYERED + 1];

typedef struct {
    Matrix to_clip;
    ShadowShading shading;
    int filter;
    bool is_used;
} ShadowMap;

typedef struct {
    PixelSize size;
    Antialiasing antialiasing;
    Color background;         /* laid under the frame afterward */
    Rect area, backdrop_area; /* nothing is drawn outside them */
    Globals globals;
    ShadowMap shadow;
    Draw *draws;
    int draw_count, draw_capacity;
} Scene;

static inline size_t stream_size(const Stream *stream, const Draw *draw) {
    int length = stream->per_instance ? draw->instance_count : draw->vertex_count;
    return (size_t)length * (size_t)stream->attributes * sizeof(Vec4);
}

static inline Pass key_map_pass(int map) {
    return map == KEY_MAP_MODEL ? PASS_SHADOW : PASS_SCENERY_SHADOW;
}

/* Takes those of `keys.streams` that are 0. */
void draw_hash_streams(Draw *draw);
/* There must be room for it. Its data must not change afterward. */
void scene_add(Scene *scene, Draw draw);
/* Covers all of the scene, and the source of its shaders. */
Hash scene_hash(const Scene *scene);
/* Each is equal for scenes that can share that map, as the views of one pose do, and 0 when the
 * scene has no use for it. */
Hash scene_shadow_hash(const Scene *scene);
Hash scene_key_map_hash(const Scene *scene, int map);
/* Takes out of two pictures what is the same in both, such as a coat or scenery, so that whatever
 * differs lies bare. The skin and the ground stay, to show the shadows. */
void scenes_bare(Scene *a, Scene *b);
