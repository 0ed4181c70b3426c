in vec3 color;
flat in float id;

void main() {
    emit(vec4(color, 1.0), id);
}
