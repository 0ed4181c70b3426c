// VARIANT is the number of paint layers, plus 5 when some part has a material. The attributes are
// PosedVertex in compose.h, Tint in subject.h and PaintLayer in paint.h.
#define LAYERS (VARIANT % 5)

layout(location = 0) in vec4 position_outline;
layout(location = 1) in vec4 normal_openness;
layout(location = 2) in vec4 color_id;
layout(location = 3) in vec4 grain_material;

out vec4 surface;
out vec3 to_eye;
out vec3 base_color;
out vec3 grain;
flat out vec2 id_material;

#if LAYERS > 0
layout(location = 4) in mat3x4 layer_0;
out vec3 paint_place[LAYERS];
flat out vec4 paint_color[LAYERS];
flat out vec4 paint_form[LAYERS];
flat out vec4 paint_softness;

void pass_layer(int n, mat3x4 layer) {
    paint_place[n] = layer[0].xyz;
    paint_softness[n] = layer[0].w;
    paint_color[n] = layer[1];
    paint_form[n] = layer[2];
}
#endif
#if LAYERS > 1
layout(location = 7) in mat3x4 layer_1;
#endif
#if LAYERS > 2
layout(location = 10) in mat3x4 layer_2;
#endif
#if LAYERS > 3
layout(location = 13) in mat3x4 layer_3;
#endif

void main() {
    surface = normal_openness;
    to_eye = normalize(eye - position_outline.xyz);
    base_color = color_id.rgb;
    grain = grain_material.xyz;
    id_material = vec2(color_id.w, grain_material.w);
#if LAYERS > 0
    pass_layer(0, layer_0);
#endif
#if LAYERS > 1
    pass_layer(1, layer_1);
#endif
#if LAYERS > 2
    pass_layer(2, layer_2);
#endif
#if LAYERS > 3
    pass_layer(3, layer_3);
#endif
    gl_Position = to_clip * vec4(position_outline.xyz, 1.0);
}
