// Frozen: see perf_calibration.c.
in vec3 place;

void main() {
    vec3 color = place;
    for (int turn = 0; turn < 6; turn++) {
        color = fract(color.yzx * 1.7 + place) * inversesqrt(dot(color, color) + 1.0);
    }
    result = vec4(color, 1.0);
}
