flat in vec4 color;

void main() {
    result = color;
}
