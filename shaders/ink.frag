flat in float id;

void main() {
    emit(vec4(settings[0].rgb, 1.0), id);
}
