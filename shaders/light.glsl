// The two styles of light, and the key's shadows. All colours are linear.

// See Lighting in draw_material.h.
#define HAS_DEPTH (LIGHTING % 2 == 1)
#define MODEL_SHADOWS (LIGHTING / 2 % 2 == 1)
#define SCENERY_SHADOWS (LIGHTING / 4 % 2 == 1)

// pow() is undefined below 0.
float raised(float base, float exponent) {
    return pow(clamp(base, 1e-5, 1.0), exponent);
}

// Variance shadow maps (Donnelly and Lauritzen, 2006): the mean and the deviation of the depths
// about each texel, so that one fetch gives a soft edge. Depths are in sides of the map.
layout(binding = 14) uniform sampler2D model_map;
layout(binding = 15) uniform sampler2D scenery_map;

// The share of the key that shadows let through. The functions below all heed it. A shader sets
// it with receive_shadow, or for each pixel with pass_shadow and then receive_passed_shadow.
float key_share = 1.0;

// A point is lifted off its surface by a texel or so, or the surface would shadow itself.
vec3 place_in_map(mat4 to_map, vec3 position, vec3 normal) {
    vec3 lift = unit(mat3(to_map) * normal * vec3(1.0, 1.0, 2.0)) * 0.006;
    return (to_map * vec4(position, 1.0)).xyz * vec3(0.5, 0.5, 1.0) + vec3(0.5, 0.5, 0.0) + lift;
}

float share_in_map(sampler2D map, vec3 place) {
    vec2 depths = textureLod(map, place.xy, 0.0).rg;
    float behind = max(place.z - depths.x, 0.0);
    float variance = depths.y * depths.y + 2e-5;
    // The bound's tail is cut off, since it leaks light where casters overlap.
    return clamp(1.25 * variance / (variance + behind * behind) - 0.25, 0.0, 1.0);
}

// Shadows fade out toward the edge of what the map holds.
float share_past_scenery(vec3 place) {
    vec3 out_of_map = abs(place - vec3(0.5, 0.5, 0.0)) * vec3(2.0, 2.0, 1.0);
    float fade = clamp(8.0 * max(max(out_of_map.x, out_of_map.y), out_of_map.z) - 6.8, 0.0, 1.0);
    return mix(share_in_map(scenery_map, place), 1.0, fade);
}

// A tree's shadow only dims the model, whose face would be lost in a full one.
float model_share_past_scenery(vec3 position) {
#if SCENERY_SHADOWS
    return 0.45 + 0.55 * share_past_scenery(place_in_map(to_scenery_map, position, key_direction));
#else
    return 1.0;
#endif
}

void receive_shadow(vec3 position, vec3 normal) {
#if MODEL_SHADOWS
    key_share = share_in_map(model_map, place_in_map(to_model_map, position, normal)) *
                model_share_past_scenery(position);
#endif
}

#if MODEL_SHADOWS && defined(FRAGMENT)
in vec4 shadow_place;
void receive_passed_shadow() {
    key_share = share_in_map(model_map, shadow_place.xyz) * shadow_place.w;
}
#elif MODEL_SHADOWS
out vec4 shadow_place;
void pass_shadow(vec3 position, vec3 normal) {
    shadow_place = vec4(place_in_map(to_model_map, position, normal), model_share_past_scenery(position));
}
#else
void receive_passed_shadow() {}
void pass_shadow(vec3 position, vec3 normal) {}
#endif

// The share of the surrounding light that reaches into a crease.
float openness(float occlusion) {
    return 1.0 - occlusion_strength * clamp(1.25 - 1.25 * occlusion, 0.0, 1.0);
}

// All the light but the key's and the rim's.
vec3 surrounding_light(vec3 normal, float facing) {
    return level_light + fill * facing + upward_light * normal.y;
}

// A floor is seen at a glancing angle all over, so scenery lowers this for what faces up.
float rim_reach = 1.0;

// How much of the rim a surface catches: at the outline, above and away from the key.
float rim_share(vec3 normal, float facing) {
    float edge = clamp(1.0 - facing, 0.0, 1.0);
    return rim_reach * edge * edge * clamp(0.55 + 0.75 * normal.y - 0.45 * dot(normal, key_direction), 0.0, 1.0);
}

// Light that has bounced about in the shade has taken the surface's colour more than once.
vec3 enriched(vec3 albedo, float shade) {
    vec3 hue = albedo * (1.0 / max(max(albedo.r, albedo.g), max(albedo.b, 1e-4)));
    // Yellow leans to orange, since a dark yellow reads as olive.
    hue.g *= 1.0 - clamp(5.0 * hue.r - 4.3, 0.0, 0.7) * hue.g * (1.0 - hue.b) * (1.0 - hue.b);
    return albedo * mix(vec3(1.0), hue, min(shade_richness * shade, 1.0));
}

// smoothstep, from 0 to 1.
float eased(float share) {
    share = clamp(share, 0.0, 1.0);
    return share * share * (3.0 - 2.0 * share);
}

#if HAS_DEPTH
// The key falls in three soft bands, over the smooth light of the sky and the ground.
vec3 toon_light(vec3 albedo, vec3 normal, vec3 to_eye, float occlusion) {
    albedo = max(albedo, 0.0);
    float facing = max(dot(normal, to_eye), 0.0);
    float toward = dot(normal, key_direction);
    float open = openness(occlusion);
    float lit = eased(band_steps.x * (toward + 0.1 * facing - 0.1) + 0.5) * key_share;
    float bright = eased(band_steps.x * (toward - 0.72) + 0.5) * key_share;
    float edge = eased(band_steps.y * rim_share(normal, facing) - band_steps.z);
    // Pale fur glows with its own bounced light, and would look dirty in plain shade.
    float pallor = min(min(albedo.r, albedo.g), albedo.b);
    float shade = 1.0 - lit * open;
    vec3 lamps = surrounding_light(normal, facing) * open + key * (lit * (0.66 + 0.2 * toward) + 0.14 * bright) * (0.4 + 0.6 * open);
    lamps += key * vec3(0.5, 0.28, 0.3) * (pallor * shade);
    return enriched(albedo, shade + 1.0 - open) * lamps +
           sqrt(albedo) * (key * (0.08 * bright * (1.0 - pallor)) + rim_light * (edge * open));
}
#else
// The key falls in three soft bands. The fill lifts what faces the viewer into a lighter one, and
// light that has not come from the key deepens the hue where it would otherwise grey it.
vec3 toon_light(vec3 albedo, vec3 normal, vec3 to_eye, float occlusion) {
    albedo = max(albedo, 0.0);
    float facing = max(dot(normal, to_eye), 0.0);
    float light = 0.72 * dot(normal, key_direction) + 0.42 * facing - 0.8 * (1.0 - occlusion);
    float lit = eased(band_steps.x * (light - 0.14) + 0.5);
    float bright = eased(band_steps.x * (light - 0.86) + 0.5);
    float brightest = max(max(albedo.r, albedo.g), max(albedo.b, 1e-4));
    vec3 hue = albedo * (1.0 / brightest);
    vec3 deepened = albedo * mix(vec3(1.0), hue, shade_richness * (1.0 - lit));
    vec3 lamps = ambient + fill * (0.6 + 0.4 * facing) + key * (0.8 * lit + 0.2 * bright);
    // Pale fur glows with its own bounced light, and would look dirty in plain shade. The lightest
    // band takes a little of the key's own colour, since a strong hue has no room to get brighter.
    float pallor = min(min(albedo.r, albedo.g), albedo.b);
    return deepened * (lamps + pallor * (1.0 - lit) * vec3(0.34, 0.17, 0.06)) +
           sqrt(albedo) * key * (0.16 * bright * (1.0 - pallor));
}
#endif

// The key on a matte surface that light soaks into a little.
float wrapped_key(vec3 normal) {
    float wrapped = clamp((dot(normal, key_direction) + 0.3) / 1.3, 0.0, 1.0);
    return wrapped * (0.35 + 0.65 * wrapped) * key_share;
}

// The ambient is dimmer from below, where it has bounced off the floor.
vec3 studio_lamps(vec3 normal, vec3 to_eye, float occlusion, float key_reach) {
#if HAS_DEPTH
    float facing = max(dot(normal, to_eye), 0.0);
    float reach = MODEL_SHADOWS ? 0.6 + 0.4 * key_reach : key_reach;
    return (surrounding_light(normal, facing) + rim_light * (2.0 * rim_share(normal, facing))) * openness(occlusion) +
           key * wrapped_key(normal) * reach;
#else
    return (ambient * (0.8 + 0.2 * normal.y) + fill * max(dot(normal, to_eye), 0.0)) * occlusion +
           key * wrapped_key(normal) * key_reach;
#endif
}

// A matte surface in the studio style, before its tone curve.
vec3 studio_matte(vec3 albedo, vec3 normal, vec3 to_eye, float occlusion) {
#if HAS_DEPTH
    float shade = 2.0 - min(2.0 * wrapped_key(normal), 1.0) - openness(occlusion);
    return enriched(max(albedo, 0.0), shade) * studio_lamps(normal, to_eye, occlusion, occlusion);
#else
    return albedo * studio_lamps(normal, to_eye, 0.3 + 0.7 * occlusion, occlusion);
#endif
}

// The surrounding light, averaged over every direction.
vec3 room_light() {
    return HAS_DEPTH ? level_light : ambient;
}

// What a polished bead mirrors: a softbox at the key, and the floor toward its rim.
vec3 bead_reflection(vec3 normal, vec3 to_eye) {
    vec3 mirrored = reflect(-to_eye, normal);
    float softbox = smoothstep(0.86, 0.92, dot(mirrored, unit(key_direction + 0.7 * to_eye)));
    float fresnel = 0.035 + 0.5 * raised(1.0 - dot(normal, to_eye), 3.5);
    float floor_glow = smoothstep(0.25, 0.85, -mirrored.y);
    return vec3(2.4 * softbox) + room_light() * (fresnel + 0.16 * floor_glow);
}

// Khronos PBR Neutral.
vec3 neutral_tone(vec3 color) {
    color = clamp(color, 0.0, 64.0);
    float least = min(min(color.r, color.g), color.b);
    color -= least <= 0.08 ? least - 6.25 * least * least : 0.04;
    float peak = max(max(max(color.r, color.g), color.b), 0.76);
    // The peak becomes over / under, and under / paler of the hue is kept: all with one division.
    float over = peak - 0.5776;
    float under = peak - 0.52;
    float paler = under + 0.15 * (peak * under - over);
    return (color * under + peak * (paler - under)) * (over / (under * paler * peak));
}

// Three numbers from 0 to 1 for a cell of a grid, the same on every driver.
vec3 hashed(vec3 cell) {
    uvec3 whole = uvec3(ivec3(cell));
    uint bits = whole.x * 0x9E3779B1u + whole.y * 0x85EBCA77u + whole.z * 0xC2B2AE3Du;
    bits = (bits ^ bits >> 15) * 0x2C1B3C6Du;
    return vec3(ivec3(uvec3(bits) >> uvec3(8, 16, 24) & 255u)) / 255.0;
}

// Smooth and about even from -1 to 1: waves that bend each other. It needs no hash and no texture.
float mottle(vec3 p) {
    vec3 bend = abs(fract(p.yzx * 0.37) - 0.5);
    vec3 wave = smoothstep(0.0, 0.5, abs(fract(p + 2.1 * bend + 0.6 * p.zxy) - 0.5));
    return (wave.x + wave.y + wave.z) / 1.5 - 1.0;
}
