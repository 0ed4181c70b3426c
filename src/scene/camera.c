#include "scene/camera.h"

#define ORTHOGRAPHIC_SLOPE 0.0025F

Affine camera_frame(const Camera *camera) {
    Affine frame = affine_facing(vec3_unit(vec3_sub(camera->position, camera->target)));
    frame.origin = camera->position;
    return frame;
}

float lens_slope(float lens) {
    return sin_degrees(lens / 2) / cos_degrees(lens / 2);
}

float camera_height(const Camera *camera) {
    return 2 * lens_slope(camera->lens) * vec3_distance(camera->position, camera->target);
}

Vec3 camera_eye(const Camera *camera) {
    return camera->orthographic ? vec3_along(camera->target, camera_frame(camera).z,
                                             camera_height(camera) / (2 * ORTHOGRAPHIC_SLOPE))
                                : camera->position;
}

float camera_eye_slope(const Camera *camera) {
    return camera->orthographic ? ORTHOGRAPHIC_SLOPE : lens_slope(camera->lens);
}

static Vec4 project_parallel(Vec3 view, float w, Vec3 zoom) {
    return (Vec4){view.x * zoom.x, -view.y * zoom.y, -view.z * zoom.z, w};
}

/* It sees as far behind the camera as ahead, or the near edge of the ground would be cut off. */
static Matrix orthographic_matrix(const Camera *camera, const Affine *view, PixelSize size) {
    float height = camera_height(camera);
    Vec3 zoom = {2 / height * (float)size.height / (float)size.width, 2 / height,
                 0.01F / vec3_distance(camera->position, camera->target)};
    return (Matrix){project_parallel(view->x, 0, zoom), project_parallel(view->y, 0, zoom),
                    project_parallel(view->z, 0, zoom), project_parallel(view->origin, 1, zoom)};
}

static Vec4 project(Vec3 view, float w, Vec2 zoom, float near, float far) {
    return (Vec4){view.x * zoom.x, -view.y * zoom.y,
                  (view.z * (far + near) + w * 2 * far * near) / (near - far), -view.z};
}

Matrix camera_matrix(const Camera *camera, PixelSize size) {
    Affine view = affine_inverse(camera_frame(camera));
    if (camera->orthographic) {
        return orthographic_matrix(camera, &view, size);
    }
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

void coverage_fill(Coverage *coverage) {
    coverage->low = (Vec2){0, 0};
    coverage->high = (Vec2){(float)coverage->size.width, (float)coverage->size.height};
}
