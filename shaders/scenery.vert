// See SceneryVertex in scenery.h. settings[0] to [2] are its axes in the world, with its origin in w.
layout(location = 0) in vec4 position;
layout(location = 1) in vec4 normal;
layout(location = 2) in vec4 color;

out vec3 place;
out vec3 surface;
flat out vec3 base_color;

void main() {
    mat3 axes = mat3(settings[0].xyz, settings[1].xyz, settings[2].xyz);
    place = axes * position.xyz + vec3(settings[0].w, settings[1].w, settings[2].w);
    surface = axes * normal.xyz;
    base_color = color.rgb;
    pass_paint();
    gl_Position = to_clip * vec4(place, 1.0);
}
