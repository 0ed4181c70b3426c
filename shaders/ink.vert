// The far side of the skin, pushed out along its normals.
uniform vec3 ink_color;
uniform float ink_width, shows_ids;

layout(location = 0) in vec4 position_outline;
layout(location = 1) in vec4 normal_occlusion;
layout(location = 2) in vec4 color_id;

flat out vec4 color;

void main() {
    const float thinnest_in_pixels = 0.9;
    vec3 from_eye = position_outline.xyz - eye;
    float pixel = pixel_slope * length(from_eye);
    float width = position_outline.w * max(ink_width, thinnest_in_pixels * pixel * sign(ink_width));
    vec3 position = position_outline.xyz + normal_occlusion.xyz * width;
    // Stepping back along the line of sight keeps the hull from breaking through shallow folds.
    position += unit(position - eye) * 0.8 * width;
    color = shows_ids > 0.0 ? id_as_color(color_id.w) : as_stored(vec4(ink_color, 1.0));
    gl_Position = to_clip * vec4(position, 1.0);
}
