flat in vec3 line_color;

void main() {
    emit(vec4(line_color, 1.0), 0.0);
}
