// See StrokeVertex in draw_strokes.c.
layout(location = 0) in vec4 position_id;
layout(location = 1) in vec4 color_across;

centroid out vec3 ink_color;
out float across;
flat out float id;

void main() {
    ink_color = color_across.rgb;
    across = color_across.w;
    id = position_id.w;
    gl_Position = to_clip * vec4(position_id.xyz, 1.0);
}
