// The attributes are PosedVertex in compose.h and Tint in subject.h.
layout(location = 0) in vec4 position_outline;
layout(location = 1) in vec4 normal_openness;
layout(location = 2) in vec4 color_id;
layout(location = 3) in vec4 grain_material;

out vec4 surface;
out vec3 to_eye;
out vec3 base_color;
out vec3 grain;
flat out vec2 id_material;

void main() {
    surface = normal_openness;
    to_eye = normalize(eye - position_outline.xyz);
    base_color = color_id.rgb;
    grain = grain_material.xyz;
    id_material = vec2(color_id.w, grain_material.w);
    pass_paint();
    gl_Position = to_clip * vec4(position_outline.xyz, 1.0);
}
