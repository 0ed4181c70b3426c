// One direction of the ground's blur: wide in red for the cast shadow, tight in green for contact.
// The first step goes across the shadow map, and the second down the result.
uniform vec2 widest_blur;
layout(binding = 0) uniform sampler2D source;

in vec2 place;

const int TAPS = 8;

vec2 darkness(vec2 at) {
    vec2 texel = textureLod(source, at, 0.0).rg;
#if !SECOND_STEP
    // In model sizes above the ground; see shadow_matrix. An empty texel gives 2.
    float height = 4.0 * texel.r - 2.0;
    return vec2(1.0 - smoothstep(0.1, 0.52, height), 1.0 - smoothstep(0.01, 0.09, height));
#else
    return texel;
#endif
}

void main() {
    vec2 reach = SECOND_STEP == 0 ? vec2(widest_blur.x, 0.0) : vec2(0.0, widest_blur.y);
    vec2 sum = vec2(0.0);
    vec2 total = vec2(0.0);
    // A reach is never negative, but a compiler cannot know that. Unrolled, this takes five times as
    // long to compile.
    int last = TAPS + int(min(widest_blur.x, 0.0));
    for (int tap = -TAPS; tap <= last; tap++) {
        float offset = float(tap) / float(TAPS + 1);
        vec2 weight = max(1.0 - offset * offset * vec2(1.0, 10.0), 0.0);
        weight *= weight;
        sum += weight * darkness(place + reach * offset);
        total += weight;
    }
    // Never taken. llvmpipe compiles a shader twice if it has no depth test, blending or discard.
    if (total.x < 0.0) {
        discard;
    }
    result = vec4(sum / total, 0.0, 1.0);
}
