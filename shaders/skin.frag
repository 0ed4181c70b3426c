in vec4 surface;
in vec3 to_eye;
flat in vec4 tint;

#if VARIANT > 0
in vec3 paint_place[VARIANT];
flat in vec4 paint_color[VARIANT];
flat in vec4 paint_form[VARIANT];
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

void main() {
    vec3 albedo = tint.rgb;
#if VARIANT > 0
    for (int n = 0; n < VARIANT; n++) {
        float share = coverage(paint_place[n], paint_form[n], paint_softness[n]);
        albedo = mix(albedo, paint_color[n].rgb, paint_color[n].a * share);
    }
#endif
    vec3 normal = surface.xyz * inversesqrt(dot(surface.xyz, surface.xyz) + 1e-12);
    emit(vec4(toon_light(albedo, normal, to_eye, surface.w), 1.0), tint.w);
}
