// Markings: see PaintLayer in paint.h. They are the attributes from location 4 on.
#if LAYERS > 0
VARYING vec3 paint_place[LAYERS];
flat VARYING vec4 paint_color[LAYERS];
flat VARYING vec4 paint_form[LAYERS];
flat VARYING vec4 paint_softness;
#endif

#ifdef FRAGMENT

// See programs.h.
#define HAS_ARCS(layer) ((PAINT_LACKS >> 2 * layer & 1) == 0)
#define HAS_TEETH(layer) ((PAINT_LACKS >> 2 * layer & 2) == 0)

// The share of a turn about Y, from 0 at +Z to a half at -Z, to within half a degree.
float turn_of(vec3 place) {
    float diamond = place.z / (abs(place.x) + abs(place.z) + 1e-6);
    float t = 2.0 * abs(diamond) - 1.0;
    return 0.25 - sign(diamond) * (0.125 + t * (0.154 - 0.029 * t * t));
}

// A software driver runs both sides of every branch, so the forms share one square root.
// Of an arc, `pattern` is the radius and one end, from the centre of the circle.
float reach_of(int layer, vec3 place, float form, vec3 pattern) {
    bool is_arc = HAS_ARCS(layer) && form >= 2.0;
    vec2 p = vec2(abs(place.x), place.y - pattern.x);
    bool past_the_end = p.y * pattern.y > p.x * pattern.z;
    p -= past_the_end ? pattern.yz : vec2(0.0);
    float along = place.y - pattern.x * floor(place.y / max(pattern.x, 1e-6) + 0.5);
    float reach = sqrt(is_arc ? dot(p, p) : along * along + floor(form) * dot(place.xz, place.xz));
    float from_tip = abs(2.0 * fract(turn_of(place) * pattern.y + 0.5) - 1.0);
    return is_arc ? abs(reach - (past_the_end ? 0.0 : pattern.x)) + max(abs(place.z) - pattern.x, 0.0)
                  : reach + (HAS_TEETH(layer) ? pattern.z * (from_tip * (1.5 - 0.5 * from_tip) - 0.5) : 0.0);
}

// Returns the share of any pile that is left. `fray` moves each edge by a share of its softness.
float apply_paint(inout vec3 albedo, float fray) {
    float pile = 1.0;
#if LAYERS > 0
    for (int n = 0; n < LAYERS; n++) {
        vec4 form = paint_form[n];
        float reach = reach_of(n, paint_place[n], form.x, form.yzw);
        float edge = paint_softness[n] + 0.7 * fwidth(reach) + 1e-5;
        float share = 1.0 - smoothstep(1.0 - edge, 1.0 + edge, reach + fray * edge);
        albedo = mix(albedo, paint_color[n].rgb, paint_color[n].a * share);
        pile = min(pile, 1.0 - 2.0 * fract(form.x) * share);
    }
#endif
    return pile;
}

#else

#if LAYERS > 0
layout(location = 4) in mat3x4 layer_0;

void pass_layer(int n, mat3x4 layer) {
    paint_place[n] = layer[0].xyz;
    paint_softness[n] = layer[0].w;
    paint_color[n] = layer[1];
    paint_form[n] = layer[2];
}
#endif
#if LAYERS > 1
layout(location = 7) in mat3x4 layer_1;
#endif
#if LAYERS > 2
layout(location = 10) in mat3x4 layer_2;
#endif
#if LAYERS > 3
layout(location = 13) in mat3x4 layer_3;
#endif

void pass_paint() {
#if LAYERS > 0
    pass_layer(0, layer_0);
#endif
#if LAYERS > 1
    pass_layer(1, layer_1);
#endif
#if LAYERS > 2
    pass_layer(2, layer_2);
#endif
#if LAYERS > 3
    pass_layer(3, layer_3);
#endif
}

#endif
