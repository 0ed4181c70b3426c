#include "scene/draw_material.h"

#include "base/embedded.h"
#include "base/name.h"

#include <stdio.h>

/* scripts/lint finds the switches by this macro's name. */
/* NOLINTBEGIN(bugprone-macro-parentheses): the name of a member cannot have any. */
#define SWITCH(kind, member)                                                                       \
    { #member, offsetof(DrawMaterial, kind.member), 0 }
#define UNIFORM(kind, member)                                                                      \
    { #member, offsetof(DrawMaterial, kind.member), (int)sizeof((DrawMaterial){0}.kind.member) / 4 }
/* NOLINTEND(bugprone-macro-parentheses) */

/* A map's switch is NAME_MAP, and its place is NAME_place. */
#define MAP(name, kind)                                                                            \
    {#name "_map", offsetof(DrawMaterial, pbr.has_map[kind]), 0}, {                                \
#name "_place", offsetof(DrawMaterial, pbr.places[kind]), sizeof(Affine) / 4               \
    }

#define SHADOW_PARAMETERS                                                                          \
    SWITCH(shadow, second_step), UNIFORM(shadow, widest_blur), UNIFORM(shadow, lean),              \
        UNIFORM(shadow, blur_in_sizes)

const ShaderDefinition shaders[SHADER_COUNT] = {
    [SHADER_SKIN] = {"skin", {SWITCH(skin, studio), SWITCH(skin, patterns)}},
    [SHADER_FINISH] = {"finish", {SWITCH(finish, studio), SWITCH(finish, halo)}, "skin"},
    [SHADER_INK] = {"ink",
                    {UNIFORM(ink, ink_color), UNIFORM(ink, ink_width), UNIFORM(ink, shows_ids)},
                    .is_plain = true},
    [SHADER_STROKE] = {"stroke"},
    [SHADER_CASTER] = {"caster", .is_plain = true},
    [SHADER_FACE] = {"face"},
    [SHADER_LEAF] = {"leaf",
                     {SWITCH(leaf, outline), SWITCH(leaf, shaded), UNIFORM(leaf, ink_color),
                      UNIFORM(leaf, gust_phase), UNIFORM(leaf, flutter_phase),
                      UNIFORM(leaf, sprite_count), UNIFORM(leaf, samples_a_pixel)}},
    [SHADER_FUR] = {"fur",
                    {SWITCH(fur, studio), SWITCH(fur, tufted), UNIFORM(fur, tufting),
                     UNIFORM(fur, nap), UNIFORM(fur, shells), UNIFORM(fur, root_shade),
                     UNIFORM(fur, gloss), UNIFORM(fur, sheen), UNIFORM(fur, variation)}},
    [SHADER_HAIR] = {"hair", {SWITCH(hair, studio), SWITCH(hair, groomed)}},
    [SHADER_THREAD] = {"thread",
                       {UNIFORM(thread, start), UNIFORM(thread, end), UNIFORM(thread, width),
                        UNIFORM(thread, twist_length)}},
    [SHADER_LINE] = {"line", {UNIFORM(line, picture_size)}},
    [SHADER_GROUND] = {"ground",
                       {SWITCH(ground, runs_off), UNIFORM(ground, shadow_color),
                        UNIFORM(ground, strengths), UNIFORM(ground, lift),
                        UNIFORM(ground, curvature)}},
    [SHADER_SKY] = {"sky", {UNIFORM(sky, top_color), UNIFORM(sky, haze_color)}},
    [SHADER_CLOUD] = {"cloud",
                      {UNIFORM(cloud, color), UNIFORM(cloud, top_color), UNIFORM(cloud, haze_color),
                       UNIFORM(cloud, heading), UNIFORM(cloud, aspect)}},
    [SHADER_SCENERY] = {"scenery",
                        {SWITCH(scenery, studio), UNIFORM(scenery, to_world),
                         UNIFORM(scenery, haze_color), UNIFORM(scenery, haze_density),
                         SWITCH(scenery, turfed), UNIFORM(scenery, turf),
                         SWITCH(scenery, near_model), SWITCH(scenery, shadowed_by_vertex)}},
    [SHADER_PBR] = {"pbr",
                    {SWITCH(pbr, studio),
                     SWITCH(pbr, unlit),
                     SWITCH(pbr, checker),
                     SWITCH(pbr, flat_faces),
                     SWITCH(pbr, vertex_colors),
                     SWITCH(pbr, tangents),
                     SWITCH(pbr, masked),
                     SWITCH(pbr, blended),
                     SWITCH(pbr, has_sheen),
                     SWITCH(pbr, has_metal),
                     SWITCH(pbr, has_specular),
                     SWITCH(pbr, has_glow),
                     SWITCH(pbr, moves_uvs),
                     MAP(base_color, MAP_BASE_COLOR),
                     MAP(metallic_roughness, MAP_METALLIC_ROUGHNESS),
                     MAP(normal, MAP_NORMAL),
                     MAP(occlusion, MAP_OCCLUSION),
                     MAP(emissive, MAP_EMISSIVE),
                     MAP(specular, MAP_SPECULAR),
                     MAP(specular_color, MAP_SPECULAR_COLOR),
                     MAP(sheen_color, MAP_SHEEN_COLOR),
                     MAP(sheen_roughness, MAP_SHEEN_ROUGHNESS),
                     UNIFORM(pbr, base_color),
                     UNIFORM(pbr, surface),
                     UNIFORM(pbr, emissive),
                     UNIFORM(pbr, specular),
                     UNIFORM(pbr, sheen),
                     UNIFORM(pbr, alpha_cutoff),
                     UNIFORM(pbr, part_id),
                     UNIFORM(pbr, point_size)}},
    [SHADER_SHADOW_BLUR] = {"shadow_blur", {SHADOW_PARAMETERS}, .is_plain = true},
    [SHADER_SHADOW_PCSS] = {"shadow_pcss", {SHADOW_PARAMETERS}},
    [SHADER_SHADOW_LAYERS] = {"shadow_layers", {SHADOW_PARAMETERS}},
    [SHADER_SHADOW_MOMENTS] = {"shadow_moments"},
    [SHADER_RESOLVE] = {"resolve"},
    [SHADER_CALIBRATION] = {"calibration"},
};

unsigned draw_material_switches(const DrawMaterial *material) {
    const ShaderParameter *parameters = shaders[material->shader].parameters;
    unsigned switches = 0;
    for (int i = 0; parameters[i].name; i++) {
        if (parameters[i].floats == 0 &&
            *(const bool *)draw_material_value(material, &parameters[i])) {
            switches |= 1U << i;
        }
    }
    return switches;
}

Hash draw_material_hash(Hash hash, const DrawMaterial *material) {
    unsigned numbers[] = {draw_material_switches(material), (unsigned)material->paint_layers,
                          material->lighting};
    hash = hash_string(HASH_VALUE(hash, numbers), shader_source(material->shader, false));
    hash = hash_string(hash, shader_source(material->shader, true));
    for (const ShaderParameter *parameter = shaders[material->shader].parameters; parameter->name;
         parameter++) {
        hash = HASH_ARRAY(hash, (const float *)draw_material_value(material, parameter),
                          parameter->floats);
    }
    return hash;
}

const char *shader_library_source(int index) {
    static const char *const names[SHADER_LIBRARIES] = {"common.glsl", "light.glsl", "paint.glsl"};
    return embedded_find("shaders", names[index])->bytes;
}

const char *shader_source(Shader shader, bool fragment) {
    char name[NAME_MAX_BYTES];
    const ShaderDefinition *own = &shaders[shader];
    snprintf(name, sizeof name, "%s.%s", own->vertex && !fragment ? own->vertex : own->name,
             fragment ? "frag" : "vert");
    const EmbeddedFile *file = embedded_find("shaders", name);
    return (file ? file : embedded_find("shaders", "cover.vert"))->bytes;
}
