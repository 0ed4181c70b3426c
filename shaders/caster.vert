// A skin in the shadow pass.
layout(location = 0) in vec4 position_outline;

void main() {
    gl_Position = to_clip * vec4(position_outline.xyz, 1.0);
}
