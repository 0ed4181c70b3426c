// settings[1].zw is its height at the origin, and how quickly it falls away on a planet.
layout(location = 0) in vec4 xz_uv;

out vec2 place;
out vec3 clip;

void main() {
    place = xz_uv.zw;
    float height = settings[1].z - settings[1].w * dot(xz_uv.xy, xz_uv.xy);
    gl_Position = to_clip * vec4(xz_uv.x, height, xz_uv.y, 1.0);
    clip = gl_Position.xyw;
}
