// Comes before every shader, after the definitions of PASS, VARIANT, LAYERS and, for one, FRAGMENT.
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
#else
invariant gl_Position;
#endif
