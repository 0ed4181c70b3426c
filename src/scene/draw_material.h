/* What a draw is shaded with: one of the shaders, and the parameters that it takes. Colours are
 * linear and lengths are metres. A new one is a struct here, a row of `shaders` in draw_material.c,
 * and its sources in shaders/. */
#pragma once

#include "base/hash.h"
#include "model/material.h"

typedef enum {
    SHADER_SKIN,
    SHADER_FINISH,
    SHADER_INK,
    SHADER_STROKE,
    SHADER_CASTER,
    SHADER_FACE,
    SHADER_LEAF,
    SHADER_FUR,
    SHADER_HAIR,
    SHADER_THREAD,
    SHADER_LINE,
    SHADER_GROUND,
    SHADER_SKY,
    SHADER_CLOUD,
    SHADER_SCENERY,
    SHADER_PBR,
    SHADER_SHADOW_BLUR,
    SHADER_SHADOW_PCSS,
    SHADER_SHADOW_LAYERS,
    SHADER_SHADOW_MOMENTS,
    SHADER_RESOLVE,
    SHADER_CALIBRATION,
    SHADER_COUNT
} Shader;

/* `studio` chooses the photographic light in place of the toon one. */
typedef struct {
    bool studio, patterns;
} SkinShading;

typedef struct {
    bool studio, halo;
} FinishShading;

typedef struct {
    Vec3 ink_color;
    float ink_width;
    float shows_ids; /* 1 only when render/submit.c borrows the program for part ids */
} InkShading;

typedef struct {
    bool outline; /* the shell of ink behind each leaf, in place of the leaf */
    bool shaded;  /* some leaf has shade or lift */
    Vec3 ink_color;
    float gust_phase, flutter_phase; /* 0 to 1 */
    float sprite_count, samples_a_pixel;
} LeafShading;

typedef struct {
    bool studio, tufted; /* the second is whether it has any tufting or nap */
    float shells, root_shade, gloss, sheen, tufting, nap;
    float variation; /* how much one fibre differs from the next */
} FurShading;

typedef struct {
    bool studio, groomed;
} HairShading;

typedef struct {
    Vec3 start, end;
    float width, twist_length;
} ThreadShading;

typedef struct {
    Vec2 picture_size; /* pixels */
} LineShading;

typedef struct {
    Vec3 shadow_color;
    Vec2 strengths;  /* of the shadow and of the contact */
    float lift;      /* its height at the origin */
    float curvature; /* how quickly it falls away, on a planet */
    bool runs_off;   /* it leaves the picture with the scenery, and does not fade at the border */
} GroundShading;

typedef struct {
    Vec3 top_color, haze_color;
} SkyShading;

typedef struct {
    Vec3 color, top_color, haze_color;
    Vec2 heading; /* the level direction from the target to the camera, as X and Z */
    float aspect; /* the picture's width over its height */
} CloudShading;

typedef struct {
    bool studio;
    Affine to_world;
    Vec3 haze_color;
    float haze_density; /* behind the model */
    bool turfed;
    float turf;
    bool near_model;         /* so that it takes the model's shadow */
    bool shadowed_by_vertex; /* which is cheaper, and enough for small facets */
} SceneryShading;

/* A PbrMaterial, and what its mesh has. */
typedef struct {
    bool studio, unlit, checker;
    bool flat_faces, vertex_colors, tangents;
    bool masked, blended;
    /* Most materials have none of these, and llvmpipe pays for each uniform that a shader reads. */
    bool has_sheen, has_metal, has_specular, has_glow, moves_uvs;
    bool has_map[MAP_COUNT];
    Affine places[MAP_COUNT]; /* of each map: its two rows, and then its set of UVs */
    Vec4 base_color;
    Vec4 surface; /* metallic, roughness, the normal map's scale, the occlusion map's strength */
    Vec3 emissive;
    Vec4 specular, sheen; /* a colour, and then a factor or a roughness */
    float alpha_cutoff, part_id;
    float point_size; /* samples */
} PbrShading;

/* Of the ground's shadow filters, which each take two steps. */
typedef struct {
    bool second_step;
    Vec2 widest_blur; /* in the map's X and Y */
    Vec2 lean;        /* how far a shadow goes in X and Z, for each unit of height */
    float blur_in_sizes;
} ShadowShading;

/* What light.glsl is compiled with, as the bits of LIGHTING. */
typedef enum {
    LIGHTING_DEPTH = 1, /* see light_has_depth */
    LIGHTING_MODEL_SHADOWS = 2,
    LIGHTING_SCENERY_SHADOWS = 4
} Lighting;

typedef struct {
    Shader shader;
    int paint_layers; /* the draw's last stream holds this many markings */
    union {
        SkinShading skin;
        FinishShading finish;
        InkShading ink;
        LeafShading leaf;
        FurShading fur;
        HairShading hair;
        ThreadShading thread;
        LineShading line;
        GroundShading ground;
        SkyShading sky;
        CloudShading cloud;
        SceneryShading scenery;
        PbrShading pbr;
        ShadowShading shadow;
    };
    unsigned lighting; /* Lighting flags, which scene_compose sets */
} DrawMaterial;

/* A member of one of those structs. A uniform has the member's name. A switch is a bool, which the
 * shader gets as a macro of 0 or 1, named in capitals. */
typedef struct {
    const char *name;
    size_t offset; /* in DrawMaterial */
    int floats;    /* 0 for a switch */
} ShaderParameter;

enum {
    SHADER_MAX_PARAMETERS = 40, /* its switches are among the first 32 */
    SHADER_LIBRARIES = 3
};

typedef struct {
    const char *name;                                  /* shaders/NAME.vert and .frag */
    ShaderParameter parameters[SHADER_MAX_PARAMETERS]; /* up to one with no name */
    const char *vertex; /* another shader whose .vert it uses, or NULL */
    bool is_plain; /* it compiles sooner without light.glsl and paint.glsl, which it never calls */
} ShaderDefinition;

extern const ShaderDefinition shaders[SHADER_COUNT];

static inline const void *draw_material_value(const DrawMaterial *material,
                                              const ShaderParameter *parameter) {
    return (const char *)material + parameter->offset;
}

/* A bit for each of its shader's parameters, set where that is a switch that is on. */
unsigned draw_material_switches(const DrawMaterial *material);
/* Covers the parameters and the shader's own sources. */
Hash draw_material_hash(Hash hash, const DrawMaterial *material);

/* The sources that come before every shader, in order. */
const char *shader_library_source(int index);
/* A shader with no .vert of its own covers the whole target. */
const char *shader_source(Shader shader, bool fragment);
