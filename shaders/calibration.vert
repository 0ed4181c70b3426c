// Frozen: see perf_calibration.c. Each instance is a layer in front of the last.
layout(location = 0) in vec4 point;

out vec3 place;

void main() {
    place = point.xyz;
    gl_Position = vec4(1.3 * point.xy, 0.5 - 0.1 * float(gl_InstanceID), 1.0);
}
