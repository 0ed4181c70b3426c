in vec3 color; // as it is stored
flat in float id;

void main() {
    result = PASS == PASS_IDS ? id_as_color(id) : vec4(color, 1.0);
}
