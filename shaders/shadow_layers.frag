// The ground's true shadow. Each of three layers holds the casters up to some height, and the higher
// it goes the more it is blurred; so there is no grain to shimmer. The first step goes across the
// map, and the second goes down, and gives the shadow in red and the contact in green.
uniform vec2 widest_blur;
layout(binding = 0) uniform sampler2D source;

in vec2 place;

const int TAPS = SECOND_STEP == 0 ? 5 : 9;
// Of the widest blur: the low, middle and high layers, and the occlusion about what is low.
const vec4 REACH = vec4(0.12, 0.33, 0.85, 0.62);

vec4 layers(vec2 at) {
    vec4 texel = textureLod(source, at, 0.0);
#if SECOND_STEP
    return texel;
#else
    // In model sizes above the ground; see shadow_matrix. An empty texel gives 2.
    float height = 4.0 * texel.r - 2.0;
    vec4 under = clamp((vec4(0.22, 0.8, 1.99, 0.11) - height) * vec4(6.0, 1.8, 3.0, 10.0), 0.0, 1.0);
    return vec4(under.xyz, under.w * under.w);
#endif
}

void main() {
    vec2 reach = SECOND_STEP == 0 ? vec2(widest_blur.x, 0.0) : vec2(0.0, widest_blur.y);
    vec4 sum = vec4(0.0);
    vec4 total = vec4(0.0);
    // Alternate rows tap between each other, and the second step averages them.
    float stagger = SECOND_STEP == 0 ? fract(0.5 * gl_FragCoord.y) - 0.5 : 0.0;
    // As in shadow_blur.frag, this keeps the loop from being unrolled.
    int last = TAPS + int(min(widest_blur.x, 0.0));
    for (int tap = -TAPS; tap <= last; tap++) {
        // Taps crowd toward the middle, where the sharp layer needs them.
        float even = (float(tap) + stagger) / float(TAPS + 1);
        float offset = even * (0.35 + 0.65 * abs(even));
        vec4 weight = max(1.0 - offset * offset / (REACH * REACH), 0.0);
        weight *= weight * (0.35 + 1.3 * abs(even));
        sum += weight * layers(place + reach * offset);
        total += weight;
    }
    sum /= total;
#if SECOND_STEP
    // A foot hides the middle of its own contact, so the fringe is what must be dark.
    float clear = 1.0 - sum.w;
    float sharp = 0.3 * sum.x * min(8.0 * sum.w, 1.0);
    result = vec4(max(sum.x, max(0.88 * sum.y, 0.62 * sum.z)), 1.0 - clear * clear * (1.0 - sharp), 0.0, 1.0);
#else
    result = sum;
#endif
}
