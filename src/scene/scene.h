/* Everything that the driver is given for one picture, as plain data. The renderer knows nothing
 * of creatures: a new coat or world is a shader, and a function that adds draws. */
#pragma once

#include "scene/camera.h"

typedef enum {
    AA_SUPERSAMPLE,
    AA_MULTISAMPLE,
    AA_NONE
} Antialiasing;

/* In the order of common.glsl. */
typedef enum {
    PASS_COLOR,
    PASS_IDS,
    PASS_SHADOW,
    PASS_COUNT
} Pass;

typedef enum {
    SURFACE_SOLID, /* tests and writes depth */
    SURFACE_DECAL, /* blended onto a solid drawn before it */
    SURFACE_UNDER, /* fills what no solid covers; it is drawn first, with no depth */
} SurfaceMode;

enum {
    DRAW_MAX_STREAMS = 3,
    DRAW_SETTINGS = 4
};

/* Vertex attributes. Each is a vec4, at the locations that follow those of the stream before. */
typedef struct {
    const void *data;
    int attributes;
    bool per_instance;
} Stream;

/* RGBA8, with its mipmaps after it. Shaders find it at binding 1; the shadow is at 0. */
typedef struct {
    const uint8_t *texels;
    size_t size;
    int width, height, levels;
} Texture;

typedef struct {
    const char *shader; /* shaders/NAME.vert and .frag */
    int variant;        /* VARIANT in them */
    int paint_layers;   /* LAYERS in them: the last stream holds that many markings */
    bool passes[PASS_COUNT];
    SurfaceMode mode;
    Stream streams[DRAW_MAX_STREAMS];
    int vertex_count;
    int instance_count; /* 0 when it is not instanced */
    Texture texture;
    const uint32_t *indices; /* NULL takes the vertices three at a time */
    int triangle_count;
    Vec4 settings[DRAW_SETTINGS];
} Draw;

/* The uniform block of common.glsl. */
typedef struct {
    Matrix to_clip;
    Vec4 eye;           /* w: the size of a pixel at a distance of 1 */
    Vec4 key_direction; /* w: band softness */
    Vec4 key, fill;
    Vec4 ambient; /* w: shade richness */
} Globals;

/* The shadow pass sees the creature from below along the light, and keeps the lowest surface over
 * each point of the ground. A filter's two variants turn that into a shadow and a contact. */
typedef struct {
    const char *name, *shader;
    int map_side, first_height, side; /* texels: of the map, and of the results of the two steps */
} ShadowFilter;

extern const ShadowFilter shadow_filters[2];

typedef struct {
    Matrix to_clip;
    Vec4 settings[2];
    int filter;
} ShadowMap;

typedef struct {
    PixelSize size;
    Antialiasing antialiasing;
    Color background;             /* laid under the frame afterward */
    int left, top, right, bottom; /* nothing is drawn outside these pixels */
    Globals globals;
    ShadowMap shadow;
    Draw *draws;
    int draw_count, draw_capacity;
} Scene;

#define SCENE_RESOLVE_SHADER "resolve"

/* The sources that come before every shader, in order. */
enum {
    SCENE_LIBRARIES = 3
};
const char *scene_library_source(int index);

/* A shader with no .vert of its own covers the whole target. */
const char *scene_shader_source(const char *name, bool fragment);

static inline int stream_length(const Stream *stream, const Draw *draw) {
    return stream->per_instance ? draw->instance_count : draw->vertex_count;
}

void scene_add(Scene *scene, Draw draw);
/* Covers all of the scene, and the source of its shaders. */
Hash scene_hash(const Scene *scene);
/* Equal for scenes that can share a shadow map: the views of one pose. */
Hash scene_shadow_hash(const Scene *scene);
