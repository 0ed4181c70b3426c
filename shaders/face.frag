// Features as signed distances. `place` runs from -1 to 1 across one, with +X toward the side of
// the head, and from -height to height up it. Each returns a premultiplied colour.
in vec2 place;
flat in vec3 height_side_id;
flat in vec4 first;  // colour, kind
flat in vec4 second; // colour, blink
flat in vec3 style;
flat in vec4 rim;

float sample_size, per_sample;

float inside(float distance_out) {
    return clamp(0.5 - distance_out * per_sample, 0.0, 1.0);
}

float ellipse(vec2 p, vec2 radii) {
    vec2 shares = radii.yx * (1.0 / (radii.x * radii.y));
    float reach = length(p * shares);
    return (reach - 1.0) * reach / max(length(p * shares * shares), 1e-6);
}

// To a parabola that spans x from -1 to 1 at y = 0 and rises by `rise` between.
float arch(vec2 p, float rise) {
    float x = clamp(p.x, -1.0, 1.0);
    float slope = -2.0 * rise * x;
    float above = (p.y - rise * (1.0 - x * x)) * inversesqrt(1.0 + slope * slope);
    return abs(p.x) > 1.0 ? length(p - vec2(x, 0.0)) : abs(above);
}

// style.x: opacity.
vec4 blush(float height) {
    float wash = 1.0 - smoothstep(0.35, 1.0, length(place / vec2(1.0, height)));
    return vec4(first.rgb, 1.0) * style.x * wash;
}

// style.x: arch. It is fullest toward the nose.
vec4 brow(float height) {
    float rise = style.x * height;
    vec2 p = vec2(place.x, place.y + 0.5 * rise) / max(1.0 - 0.8 * height, 0.2);
    float fullness = height * (0.85 - 0.25 * clamp(place.x, -1.0, 1.0));
    float scale = max(1.0 - 0.8 * height, 0.2);
    return vec4(first.rgb, 1.0) * inside(arch(p, rise / scale) * scale - fullness);
}

float segment(vec2 p, vec2 from, vec2 to) {
    vec2 along = to - from;
    return length(p - from - along * clamp(dot(p - from, along) / max(dot(along, along), 1e-12), 0.0, 1.0));
}

// style: cat, smile, bunny or beaver; how far open; weight.
vec4 mouth(float height) {
    bool split = style.x != 1.0;
    float span = split ? 0.5 : 1.0;
    vec2 folded = vec2(abs(place.x), place.y);
    vec2 p = vec2(split ? folded.x - 0.5 : place.x, place.y) / span;
    float lip = arch(p, -height / span) * span;
    if (style.x == 2.0) {
        lip = max(lip, folded.x - 0.7);
    } else if (style.x == 3.0) {
        lip = min(lip, segment(folded, vec2(0.88, 0.1), vec2(1.1, -0.04)));
    }
    float stem = segment(place, vec2(0.0), vec2(0.0, (style.x == 0.0 ? 1.4 : 2.2) * height));
    float half_weight = max(0.5 * style.z, 0.6 * sample_size);
    float stroke = (split ? min(lip, stem) : lip) - half_weight;

    float lip_height = -height * (1.0 - min(p.x * p.x, 1.0));
    vec2 radii = vec2(0.62, height + 0.9 * style.y);
    float jaw = ellipse(place, radii);
    float opening = style.y > 0.0 ? inside(max(jaw - half_weight, place.y - lip_height)) : 0.0;
    float tongue = inside(max(jaw + half_weight, ellipse(place + vec2(0.0, radii.y), vec2(0.6, 0.62 * radii.y))));
    vec4 color = vec4(mix(first.rgb, second.rgb, tongue), 1.0) * opening;
    return mix(color, vec4(first.rgb, 1.0), inside(stroke));
}

// A white under a heavy upper lid, and an iris that looks a little toward the nose.
vec3 eyeball(vec2 p, vec2 radii, float side) {
    vec2 from_iris = p - vec2(-0.12, 0.02) * radii;
    vec2 iris = vec2(0.8, 0.85) * radii;
    float down = smoothstep(-0.6, 0.7, -p.y / radii.y);
    vec3 color = mix(vec3(0.62, 0.6, 0.68), vec3(1.0), smoothstep(0.0, 0.35, down));
    color = mix(color, mix(first.rgb, second.rgb, 0.15), inside(ellipse(from_iris, iris)));
    color = mix(color, mix(0.25 * second.rgb, second.rgb + vec3(0.3, 0.25, 0.0) * second.g, down),
                inside(ellipse(from_iris, iris) + 0.06));
    color = mix(color, first.rgb, inside(ellipse(from_iris, style.y * iris * vec2(1.0, 1.12))));
    color = mix(color, vec3(1.0), inside(ellipse(from_iris - vec2(style.z * side, 0.33) * radii, vec2(0.24, 0.21) * radii)));
    return mix(first.rgb, color, inside(ellipse(p + vec2(0.01, 0.055) * radii, vec2(0.935, 0.915) * radii)));
}

// style: lash, pupil, highlight. The last is on the same side of both eyes.
vec4 open_eye(float height, float side, float blink) {
    float squash = 1.0 - 0.8 * blink;
    vec2 radii = vec2(1.0, height * squash);
    vec2 p = place + vec2(0.0, 0.3 * height * blink);
    vec2 within = p / radii;
    float ball = ellipse(p, radii);
    vec2 flick = mat2(0.82, -0.57, 0.57, 0.82) * (within - vec2(0.55, 0.52));
    float lash = max(abs(flick.y) - 0.3 * (1.0 - flick.x / (0.3 + 0.7 * style.x)), -flick.x);

    float iris = inside(ball + 0.17) * smoothstep(0.55, 1.0, length(within - vec2(0.0, 0.24)));
    vec3 color = mix(first.rgb, second.rgb, iris * smoothstep(-0.15, 0.6, -within.y));
    float glint = ellipse(p - vec2(style.z * side, 0.42 * radii.y), vec2(0.33, 0.35 * squash));
    color = mix(color, vec3(1.0), inside(glint));
    if (style.y > 0.0) {
        color = eyeball(p, radii, side);
    }
    vec4 ring = vec4(rim.rgb, 1.0) * rim.a * inside(ball - 0.2);
    return mix(ring, vec4(color, 1.0), inside(style.x > 0.0 ? min(ball, lash) : ball));
}

vec4 shut_eye(float height) {
    float stroke = arch((place + vec2(0.0, 0.15 * height)) / 0.9, -0.42) * 0.9;
    return vec4(first.rgb, 1.0) * inside(stroke - max(0.15, 0.6 * sample_size));
}

void main() {
    float height = height_side_id.x;
    sample_size = 0.7 * length(fwidth(place)) + 1e-5;
    per_sample = 1.0 / sample_size;
    vec4 color;
    if (first.w < 0.5) {
        color = blush(height);
    } else if (first.w < 1.5) {
        color = brow(height);
    } else if (first.w < 2.5) {
        color = mouth(height);
    } else {
        color = second.w > 0.8 ? shut_eye(height) : open_eye(height, height_side_id.y, second.w);
    }
    if (PASS == PASS_IDS && color.a < 0.25) {
        discard;
    }
#if MODEL_SHADOWS
    // Shade only tints a face, so that its eyes stay bright.
    receive_passed_shadow();
    color.rgb *= mix(vec3(0.84, 0.78, 0.82), vec3(1.0), key_share);
#endif
    emit(color, height_side_id.z);
}
