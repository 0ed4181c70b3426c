// settings[0] is the top of the picture, and settings[1] the haze low down.
in vec2 place;

void main() {
    vec3 root = mix(sqrt(settings[0].rgb), sqrt(settings[1].rgb), smoothstep(-0.1, 0.62, place.y));
    emit(vec4(root * root, 1.0), 0.0);
}
