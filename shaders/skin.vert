// VARIANT is the number of paint layers. See PosedVertex in compose.h and PaintLayer in paint.h.
layout(location = 0) in vec4 position_outline;
layout(location = 1) in vec4 normal_openness;
layout(location = 2) in vec4 color_id;

out vec4 surface;
out vec3 to_eye;
flat out vec4 tint;

#if VARIANT > 0
layout(location = 3) in mat3x4 layer_0;
out vec3 paint_place[VARIANT];
flat out vec4 paint_color[VARIANT];
flat out vec4 paint_form[VARIANT];
flat out vec4 paint_softness;

void pass_layer(int n, mat3x4 layer) {
    paint_place[n] = layer[0].xyz;
    paint_softness[n] = layer[0].w;
    paint_color[n] = layer[1];
    paint_form[n] = layer[2];
}
#endif
#if VARIANT > 1
layout(location = 6) in mat3x4 layer_1;
#endif
#if VARIANT > 2
layout(location = 9) in mat3x4 layer_2;
#endif
#if VARIANT > 3
layout(location = 12) in mat3x4 layer_3;
#endif

void main() {
    surface = normal_openness;
    to_eye = normalize(eye - position_outline.xyz);
    tint = color_id;
#if VARIANT > 0
    pass_layer(0, layer_0);
#endif
#if VARIANT > 1
    pass_layer(1, layer_1);
#endif
#if VARIANT > 2
    pass_layer(2, layer_2);
#endif
#if VARIANT > 3
    pass_layer(3, layer_3);
#endif
    gl_Position = to_clip * vec4(position_outline.xyz, 1.0);
}
