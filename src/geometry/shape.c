#include "geometry/shape.h"

bool shape_prepare(Shape *shape, const ShapeMethods *methods, ShapeExtent *extent, Error *error) {
    shape->methods = methods;
    if (!methods->prepare(shape, extent, error)) {
        return false;
    }
    if (vec3_greatest(extent->body_size) == 0) {
        extent->body_size = bounds_size(extent->bounds);
    }
    return true;
}

static float distance_to_shape(const void *shape, Vec3 point) {
    return shape_distance(shape, point);
}

static void distances_to_shape(const void *shape, const Lanes *points, float *out) {
    shape_methods(shape)->distances(shape, points, out);
}

Surface shape_surface(const Shape *shape, const ShapeExtent *extent) {
    return (Surface){distance_to_shape, distances_to_shape, shape,
                     vec3_greatest(bounds_size(extent->bounds))};
}

Vec3 shape_around(float turns) {
    return vec3(sin_degrees(360 * turns), 0, cos_degrees(360 * turns));
}

Vec3 shape_turn_between(Vec3 from, Vec3 to, float share) {
    return vec3_unit(
        vec3_along(vec3_scale(from, cos_degrees(90 * share)), to, sin_degrees(90 * share)));
}

Vec3 shape_hull_point(const Vec3 *points, int count, float u, float v) {
    Vec3 direction = direction_from(90 * u, 22.5F * v - 90);
    int furthest = 0;
    float most = -INFINITY;
    for (int i = 0; i < count; i++) {
        float reach = vec3_dot(points[i], direction);
        furthest = reach > most ? i : furthest;
        most = max_float(most, reach);
    }
    return points[furthest];
}

int shape_sample(Vec3 out[SHAPE_MAX_SAMPLES], const Shape *shape) {
    enum {
        AROUND = 8
    };
    const ShapeMethods *methods = shape_methods(shape);
    int count = 0;
    out[count++] = methods->point(shape, 0, 0);
    out[count++] = methods->point(shape, 0, (float)methods->rows);
    int bands = SHAPE_MAX_UNITS / methods->rows * methods->rows;
    for (int ring = 1; ring < bands; ring++) {
        for (int step = 0; step < AROUND; step++) {
            out[count++] = methods->point(shape, (float)(step * methods->columns) / AROUND,
                                          (float)(ring * methods->rows) / (float)bands);
        }
    }
    return count;
}
