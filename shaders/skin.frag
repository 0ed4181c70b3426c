#define LAYERS (VARIANT % 5)

in vec4 surface;
in vec3 to_eye;
in vec3 base_color;
in vec3 grain;
flat in vec2 id_material;

#if LAYERS > 0
in vec3 paint_place[LAYERS];
flat in vec4 paint_color[LAYERS];
flat in vec4 paint_form[LAYERS];
flat in vec4 paint_softness;

// The share of a turn about Y, from 0 at +Z to a half at -Z, to within half a degree.
float turn_of(vec3 place) {
    float diamond = place.z / (abs(place.x) + abs(place.z) + 1e-6);
    float t = 2.0 * abs(diamond) - 1.0;
    return 0.25 - sign(diamond) * (0.125 + t * (0.154 - 0.029 * t * t));
}

// `form` is roundness, period, teeth and tooth depth.
float coverage(vec3 place, vec4 form, float softness) {
    float along = place.y - form.y * floor(place.y / max(form.y, 1e-6) + 0.5);
    float reach = sqrt(along * along + form.x * dot(place.xz, place.xz));
    float from_tip = abs(2.0 * fract(turn_of(place) * form.z + 0.5) - 1.0);
    reach += form.w * (from_tip * (1.5 - 0.5 * from_tip) - 0.5);
    float edge = softness + 0.7 * fwidth(reach) + 1e-5;
    return 1.0 - smoothstep(1.0 - edge, 1.0 + edge, reach);
}
#endif

#if VARIANT >= 5
// Smooth and about even from -1 to 1: waves that bend each other. It needs no hash and no texture.
float mottle(vec3 p) {
    vec3 bend = abs(fract(p.yzx * 0.37) - 0.5);
    vec3 wave = smoothstep(0.0, 0.5, abs(fract(p + 2.1 * bend + 0.6 * p.zxy) - 0.5));
    return (wave.x + wave.y + wave.z) / 1.5 - 1.0;
}

// Wash, moss and crosshatch are 1, 2 and 3. `grain` is in creature sizes.
vec3 apply_material(vec3 albedo, float material) {
    float wash = material > 0.5 ? 0.09 * mottle(grain * 6.0) : 0.0;
    float speckle = material == 2.0 ? 0.09 * smoothstep(0.1, 0.4, mottle(grain.zxy * 67.0 + grain * 31.0)) : 0.0;
    vec2 diagonals = vec2(grain.x + grain.z, grain.x - grain.z) * 15.0;
    vec2 from_line = abs(fract(diagonals) - 0.5) / max(fwidth(diagonals), 0.045);
    float hatch = material == 3.0 ? 1.0 - smoothstep(0.7, 1.6, min(from_line.x, from_line.y)) : 0.0;
    hatch *= smoothstep(0.3, 0.6, abs(surface.y));
    return albedo * (1.0 + wash * vec3(1.3, 1.0, 0.5) - speckle) * (1.0 - 0.53 * hatch);
}
#endif

void main() {
    vec3 albedo = base_color;
#if LAYERS > 0
    for (int n = 0; n < LAYERS; n++) {
        float share = coverage(paint_place[n], paint_form[n], paint_softness[n]);
        albedo = mix(albedo, paint_color[n].rgb, paint_color[n].a * share);
    }
#endif
#if VARIANT >= 5
    albedo = apply_material(albedo, id_material.y);
#endif
    vec3 normal = surface.xyz * inversesqrt(dot(surface.xyz, surface.xyz) + 1e-12);
    emit(vec4(toon_light(albedo, normal, to_eye, surface.w), 1.0), id_material.x);
}
