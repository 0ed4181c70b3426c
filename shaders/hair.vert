// One strand an instance, as a ribbon that faces the viewer; see DrawnStrand in draw_hair.c.
layout(location = 0) in vec4 grid; // -1 to 1 across, 0 to 1 along
layout(location = 1) in vec4 root_width;
layout(location = 2) in vec4 launch_id;
layout(location = 3) in vec4 fall_root_shade;
layout(location = 4) in vec4 facing_occlusion;
layout(location = 5) in vec4 color_gloss;

out vec3 color;
flat out float id;

void main() {
    float moment = grid.y;
    vec3 position = root_width.xyz + (launch_id.xyz + fall_root_shade.xyz * moment) * moment;
    vec3 along = unit(launch_id.xyz + 2.0 * fall_root_shade.xyz * moment);
    vec3 to_eye = unit(eye - position);
    vec3 across = unit(cross(along, to_eye));
#if GROOMED
    // A lock keeps its body almost to the tip, and only the lock's own roundness tilts its normal.
    position += across * (0.5 * grid.x * root_width.w * (1.0 - moment * moment * moment));
    const float roundness = 0.04;
#else
    const float roundness = 0.25;
    position += across * (0.5 * grid.x * root_width.w * (1.0 - moment * moment));
#endif
    position.y = max(position.y, min(root_width.y, 0.0));

    vec3 normal = unit(facing_occlusion.xyz + roundness * grid.x * across);
    // Shade in a coat is a deeper hue, as it is on a skin.
    float buried = fall_root_shade.w * (1.0 - moment) * (1.0 - moment);
    vec3 albedo = color_gloss.rgb * mix(vec3(1.0 + 0.3 * fall_root_shade.w * moment), color_gloss.rgb * 0.6, buried);
    float occlusion = mix(facing_occlusion.w, 1.0, (GROOMED == 1 ? 0.8 : 0.5) * moment);
    receive_shadow(position, facing_occlusion.xyz);
    // Kajiya and Kay.
    float cosine = dot(along, unit(key_direction + to_eye));
    vec3 highlight = key * (color_gloss.w * raised(1.0 - cosine * cosine, 12.0) * wrapped_key(normal) * moment);
#if GROOMED
    // Light scatters through a coat and warms its shade, and soaks through the tips at the outline.
    highlight += albedo * albedo * key * vec3(0.3, 0.24, 0.18) * (moment * (1.0 - wrapped_key(normal)));
    highlight += sqrt(color_gloss.rgb) * key * (0.5 * raised(1.0 - dot(normal, to_eye), 2.5) * moment * occlusion * (0.4 + 0.6 * wrapped_key(normal)));
#endif
#if STUDIO
    color = neutral_tone(albedo * studio_lamps(normal, to_eye, 0.3 + 0.7 * occlusion, occlusion) + highlight);
#else
    color = toon_light(albedo, normal, to_eye, occlusion) + highlight;
#endif
    color = as_stored(vec4(color, 1.0)).rgb;
    id = launch_id.w;
    gl_Position = to_clip * vec4(position, 1.0);
}
