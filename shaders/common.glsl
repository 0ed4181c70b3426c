// Comes before every shader, after PASS, LAYERS, PAINT_LACKS, LIGHTING, ENCODES, its own switches
// and, for one stage, FRAGMENT. draw_material.h describes each shader's switches and uniforms.
//
// GLSL leaves some results undefined, and drivers then differ. Keep smoothstep's edges rising, and
// take derivatives before any discard. Bound what goes into sqrt, pow or log: with multisampling, a
// varying is evaluated at the pixel's centre even outside its triangle, and so can leave its range.
precision highp float;
precision highp int;
precision highp sampler2D;

#define PASS_COLOR 0
#define PASS_IDS 1
#define PASS_SHADOW 2

// See Globals in scene.h.
layout(std140, binding = 0) uniform Globals {
    mat4 to_clip;
    vec3 eye;
    float pixel_slope;
    vec3 key_direction;
    float band_softness;
    vec3 key;
    vec3 fill;
    vec3 ambient;
    float shade_richness;
    vec3 sky_light;
    float occlusion_strength;
    vec3 bounce_light;
    vec3 rim_light;
    mat4 to_model_map;
    mat4 to_scenery_map;
};

// llvmpipe fetches a uniform again for every fragment, at twenty times the cost of a flat varying.
// So fragment shaders get the light as varyings, under the same names. The linker drops unread ones.
#ifdef FRAGMENT
#define VARYING in
#else
#define VARYING out
#endif
flat VARYING vec3 flat_eye, flat_key_direction, flat_key, flat_fill, flat_ambient;
flat VARYING vec3 flat_level_light, flat_upward_light, flat_rim_light, flat_band_steps;
flat VARYING float flat_shade_richness, flat_occlusion_strength;

vec3 unit(vec3 v) {
    return v * inversesqrt(dot(v, v) + 1e-20);
}

// The sRGB curve, as a cubic in the fourth root. It is within 0.06 of a level of the true one.
vec3 encode_srgb(vec3 linear) {
    vec3 root = sqrt(sqrt(max(linear, 0.0)));
    vec3 curve = -0.071761 + root * (0.255795 + root * (0.952576 - 0.136826 * root));
    return mix(curve, 12.92 * linear, lessThan(linear, vec3(0.0031308)));
}

// `color` is linear and premultiplied.
vec4 as_stored(vec4 color) {
    return bool(ENCODES) ? vec4(encode_srgb(min(color.rgb, 1.0)), color.a) : color;
}

vec4 id_as_color(float id) {
    return vec4(mod(id, 256.0), floor(id / 256.0), 0.0, 255.0) / 255.0;
}

#ifdef FRAGMENT
#define eye flat_eye
#define key_direction flat_key_direction
#define key flat_key
#define fill flat_fill
#define ambient flat_ambient
#define shade_richness flat_shade_richness
#define level_light flat_level_light
#define upward_light flat_upward_light
#define sky_light (level_light - ambient + upward_light)
#define bounce_light (level_light - ambient - upward_light)
#define band_steps flat_band_steps
#define rim_light flat_rim_light
#define occlusion_strength flat_occlusion_strength

layout(location = 0) out vec4 result;

// What a pass does not need, its compiler drops.
void emit(vec4 color, float id) {
    result = PASS == PASS_IDS ? id_as_color(id) : as_stored(color);
}
#else
invariant gl_Position;

// The surrounding light on an upright surface, and what facing up adds to it.
#define level_light (ambient + 0.5 * (sky_light + bounce_light))
#define upward_light (0.5 * (sky_light - bounce_light))
// The slope of the steps between the key's bands, and the slope and offset of the rim's.
#define band_steps (vec3(0.5, 1.0, 0.16 - 0.3 * band_softness) / (vec3(1.0, 1.3, 1.3) * band_softness + vec3(0.0, 0.14, 0.14)))

// For handing a material's uniform to a flat varying. Mesa turns a plain copy back into a uniform.
#define PASS_ON(value) max(value, -1e30)

void shade_vertex();

void main() {
    flat_eye = eye;
    flat_key_direction = key_direction;
    flat_key = key;
    flat_fill = fill;
    flat_ambient = ambient;
    flat_shade_richness = shade_richness;
    flat_level_light = level_light;
    flat_upward_light = upward_light;
    flat_band_steps = band_steps;
    flat_rim_light = rim_light;
    flat_occlusion_strength = occlusion_strength;
    shade_vertex();
}
#define main shade_vertex
#endif
