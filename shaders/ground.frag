// settings[0] is the shadow's colour, and settings[1] the strengths of shadow and contact.
layout(binding = 0) uniform sampler2D shadow;

in vec2 place;

void main() {
    vec2 clear = 1.0 - settings[1].xy * textureLod(shadow, place, 0.0).rg;
    emit(vec4(settings[0].rgb, 1.0) * (1.0 - clear.x * clear.y), 0.0);
}
