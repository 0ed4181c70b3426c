layout(binding = 0) uniform sampler2D shadow;

in vec2 place;
in vec3 clip;
flat in vec3 color;
flat in vec2 darkest;
in float key_left; // by scenery

void main() {
    vec2 shade = textureLod(shadow, place, 0.0).rg;
#if SCENERY_SHADOWS
    // Where a tree has taken the key, the model cannot take it again.
    shade.r *= 0.35 + 0.65 * key_left;
#elif MODEL_SHADOWS && !RUNS_OFF
    // A long shadow thins out toward the sides of the picture, and is not cut off there.
    shade.r *= smoothstep(0.0, 0.26, 1.0 - abs(clip.x / clip.z));
#endif
    vec2 clear = 1.0 - darkest * shade;
    vec2 inside_border = bool(RUNS_OFF) ? vec2(1.0) : smoothstep(0.015, 0.12, 1.0 - abs(clip.xy / clip.z));
    float darkness = (1.0 - clear.x * clear.y) * inside_border.x * inside_border.y;
    // Never taken: see shadow_blur.frag.
    if (darkness < 0.0) {
        discard;
    }
    // The contact keeps out the sky's light too.
    vec3 deepened = MODEL_SHADOWS ? color * (0.35 + 0.65 * clear.y) : color;
    emit(vec4(deepened, 1.0) * darkness, 0.0);
}
