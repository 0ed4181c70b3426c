#include "scene/camera.h"

Affine camera_frame(const Camera *camera) {
    Affine frame = affine_facing(vec3_unit(vec3_sub(camera->position, camera->target)));
    frame.origin = camera->position;
    return frame;
}

float lens_slope(float lens) {
    return sin_degrees(lens / 2) / cos_degrees(lens / 2);
}

static Vec4 project(Vec3 view, float w, Vec2 zoom, float near, float far) {
    return (Vec4){view.x * zoom.x, -view.y * zoom.y,
                  (view.z * (far + near) + w * 2 * far * near) / (near - far), -view.z};
}

Matrix camera_matrix(const Camera *camera, PixelSize size) {
    Affine view = affine_inverse(camera_frame(camera));
    float distance = vec3_distance(camera->position, camera->target);
    float near = distance / 20;
    float far = distance * 100;
    float zoom_y = 1 / lens_slope(camera->lens);
    Vec2 zoom = {zoom_y * (float)size.height / (float)size.width, zoom_y};
    return (Matrix){project(view.x, 0, zoom, near, far), project(view.y, 0, zoom, near, far),
                    project(view.z, 0, zoom, near, far), project(view.origin, 1, zoom, near, far)};
}

Coverage coverage_begin(const Camera *camera, PixelSize size) {
    return (Coverage){
        camera_matrix(camera, size), size, {INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
}

void coverage_add(Coverage *coverage, Vec3 point) {
    const Matrix *m = &coverage->matrix;
    Vec2 size = {(float)coverage->size.width, (float)coverage->size.height};
    float w = vec3_dot(point, vec3(m->x.w, m->y.w, m->z.w)) + m->w.w;
    Vec2 low = {0, 0};
    Vec2 high = size;
    if (w > 0) {
        low.x = ((vec3_dot(point, vec3(m->x.x, m->y.x, m->z.x)) + m->w.x) / w + 1) * size.x / 2;
        low.y = ((vec3_dot(point, vec3(m->x.y, m->y.y, m->z.y)) + m->w.y) / w + 1) * size.y / 2;
        high = low;
    }
    coverage->low = (Vec2){min_float(coverage->low.x, low.x), min_float(coverage->low.y, low.y)};
    coverage->high =
        (Vec2){max_float(coverage->high.x, high.x), max_float(coverage->high.y, high.y)};
}
