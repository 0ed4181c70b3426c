#include "creature/surface.h"

static float distance_at(const Surface *surface, Vec3 point) {
    return surface->distance(surface->solid, point);
}

static Vec3 gradient_at(const Surface *surface, Vec3 point, float here) {
    float step = 3e-4F * surface->size;
    Vec3 rise = vec3(distance_at(surface, vec3(point.x + step, point.y, point.z)) - here,
                     distance_at(surface, vec3(point.x, point.y + step, point.z)) - here,
                     distance_at(surface, vec3(point.x, point.y, point.z + step)) - here);
    return vec3_scale(rise, 1 / step);
}

Vec3 surface_normal(const Surface *surface, Vec3 point) {
    return vec3_unit(gradient_at(surface, point, distance_at(surface, point)));
}

/* Newton's method. A step is bounded, since distances are only estimates. */
SurfacePoint surface_project(const Surface *surface, Vec3 point) {
    enum {
        MAX_STEPS = 5
    };
    Vec3 normal = {0};
    for (int step = 0; step < MAX_STEPS; step++) {
        float distance = distance_at(surface, point);
        Vec3 gradient = gradient_at(surface, point, distance);
        normal = vec3_unit(gradient);
        point = vec3_along(point, normal, -distance / max_float(vec3_length(gradient), 0.5F));
        if (fabsf(distance) < 2e-3F * surface->size) {
            break;
        }
    }
    return (SurfacePoint){point, normal};
}

SurfacePoint surface_cast(const Surface *surface, Vec3 start, Vec3 direction) {
    enum {
        MAX_STEPS = 200,
        HALVINGS = 20
    };
    float inside = 0;
    float outside = 0;
    for (int step = 0; step < MAX_STEPS; step++) {
        float distance = distance_at(surface, vec3_along(start, direction, outside));
        if (distance >= 0) {
            break;
        }
        inside = outside;
        outside += max_float(-distance, 0.02F * surface->size);
    }
    for (int halving = 0; halving < HALVINGS; halving++) {
        float middle = (inside + outside) / 2;
        if (distance_at(surface, vec3_along(start, direction, middle)) < 0) {
            inside = middle;
        } else {
            outside = middle;
        }
    }
    Vec3 position = vec3_along(start, direction, outside);
    return (SurfacePoint){position, surface_normal(surface, position)};
}
