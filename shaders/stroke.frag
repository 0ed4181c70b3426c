// Multisampling would otherwise run the colour on past a thin stroke's edge.
centroid in vec3 ink_color;
in float across;
flat in float id;

void main() {
    // A few samples a pixel leave steps in a dark line, so its edges fade.
    float cover = clamp((1.0 - abs(across)) / (1.5 * length(vec2(dFdx(across), dFdy(across))) + 1e-6), 0.0, 1.0);
    emit(vec4(ink_color, 1.0) * cover * (2.0 - cover), id);
}
