// Comes before every shader, after the definitions of PASS, VARIANT and, for one, FRAGMENT.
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
};

layout(location = 0) uniform vec4 settings[4];

#ifdef FRAGMENT
layout(location = 0) out vec4 result;

// `color` is linear and premultiplied. What a pass does not need, its compiler drops.
void emit(vec4 color, float id) {
#if PASS == PASS_IDS
    result = vec4(mod(id, 256.0), floor(id / 256.0), 0.0, 255.0) / 255.0;
#else
    result = color;
#endif
}

// The key falls in three soft bands. The fill lifts what faces the viewer into a lighter one, and
// light that has not come from the key deepens the hue where it would otherwise grey it.
vec3 toon_light(vec3 albedo, vec3 normal, vec3 to_eye, float openness) {
    float facing = max(dot(normal, to_eye), 0.0);
    float light = 0.72 * dot(normal, key_direction) + 0.42 * facing - 0.8 * (1.0 - openness);
    float lit = smoothstep(-band_softness, band_softness, light - 0.14);
    float bright = smoothstep(-band_softness, band_softness, light - 0.86);
    float brightest = max(max(albedo.r, albedo.g), max(albedo.b, 1e-4));
    vec3 hue = albedo / brightest;
    vec3 deepened = albedo * mix(vec3(1.0), hue, shade_richness * (1.0 - lit));
    vec3 lamps = ambient + fill * (0.6 + 0.4 * facing) + key * (0.8 * lit + 0.2 * bright);
    // Pale fur glows with its own bounced light, and would look dirty in plain shade. The lightest
    // band takes a little of the key's own colour, since a strong hue has no room to get brighter.
    float pallor = min(min(albedo.r, albedo.g), albedo.b);
    return deepened * (lamps + pallor * (1.0 - lit) * vec3(0.34, 0.17, 0.06)) +
           sqrt(albedo) * key * (0.16 * bright * (1.0 - pallor));
}
#else
invariant gl_Position;
#endif
