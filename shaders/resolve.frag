// Averages a multisampled picture in linear light. Mesa's own resolve averages the sRGB bytes,
// which darkens every edge.
layout(binding = 0) uniform highp sampler2DMS picture;

void main() {
    vec4 sum = vec4(0.0);
    for (int n = 0; n < 4; n++) {
        sum += texelFetch(picture, ivec2(gl_FragCoord.xy), n);
    }
    result = sum / 4.0;
}
