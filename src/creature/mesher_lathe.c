#include "creature/mesher.h"

enum {
    MAX_STEPS = 32,
    MAX_STOPS = SHAPE_MAX_UNITS * MAX_STEPS
};

typedef struct {
    float at[MAX_STOPS];
    int count;
} Stops;

static Vec3 point_on(const Shape *shape, bool around, float along, float other) {
    const ShapeMethods *methods = shape_methods(shape);
    return around ? methods->point(shape, along, other) : methods->point(shape, other, along);
}

/* How many edges one unit of u or v needs; 0 where it has no length at all. */
static int steps_in(const Shape *shape, bool around, float start, MeshDetail detail) {
    int others = around ? shape_methods(shape)->rows : shape_methods(shape)->columns;
    float need = 0;
    float longest = 0;
    for (int other = 0; other <= 2 * others; other++) {
        Vec3 a = point_on(shape, around, start, (float)other / 2);
        Vec3 middle = point_on(shape, around, start + 0.5F, (float)other / 2);
        Vec3 b = point_on(shape, around, start + 1, (float)other / 2);
        float chord = vec3_distance(a, b);
        float bow = vec3_length(vec3_cross(vec3_sub(middle, a), vec3_unit(vec3_sub(b, a))));
        if (chord > 1e-3F * detail.tolerance) {
            /* However small an arc is, its ink is not: so no edge turns more than about 35 degrees.
             */
            need = max_float(need, max_float(sqrtf(bow / detail.tolerance), 10 * bow / chord));
            longest = max_float(longest, chord);
        }
    }
    need = max_float(need, longest / (2 * detail.longest_edge));
    return longest > 0 ? (int)clamp(ceilf(need), 1, MAX_STEPS) : 0;
}

static Stops find_stops(const Shape *shape, bool around, MeshDetail detail) {
    int units = around ? shape_methods(shape)->columns : shape_methods(shape)->rows;
    Stops stops = {0};
    for (int unit = 0; unit < units; unit++) {
        int steps = steps_in(shape, around, (float)unit, detail);
        for (int step = 0; step < steps; step++) {
            stops.at[stops.count++] = (float)unit + (float)step / (float)steps;
        }
    }
    return stops;
}

static int add_point(Mesh *mesh, const Part *part, float u, float v) {
    Surface surface = part_surface(part);
    Vec3 point = point_on(&part->spec.shape, true, u, v);
    return mesh_add_point(mesh,
                          part_place(part, (SurfacePoint){point, surface_normal(&surface, point)}));
}

bool mesher_lathe(Mesh *mesh, const Part *part, MeshDetail detail, Error *error) {
    const Shape *shape = &part->spec.shape;
    Stops columns = find_stops(shape, true, detail);
    Stops rows = find_stops(shape, false, detail);
    int width = columns.count;
    int rings = rows.count - 1;
    if (width < 3 || rings < 1) {
        return true; /* a speck far below the size of a pixel */
    }
    if (!mesh_reserve(mesh, width * rings + 2, 2 * width * rings, error)) {
        return false;
    }
    for (int i = 0; i < width * rings; i++) {
        add_point(mesh, part, columns.at[i % width], rows.at[i / width + 1]);
    }
    int bottom = add_point(mesh, part, 0, 0);
    int top = add_point(mesh, part, 0, (float)shape_methods(shape)->rows);
    for (int i = 0; i < width * rings; i++) {
        int beside = i - i % width + (i + 1) % width;
        if (i < width) {
            mesher_add_triangle(mesh, part, bottom, beside, i);
        }
        if (i / width == rings - 1) {
            mesher_add_triangle(mesh, part, i, beside, top);
        } else {
            mesher_add_triangle(mesh, part, i, beside, beside + width);
            mesher_add_triangle(mesh, part, i, beside + width, i + width);
        }
    }
    return true;
}
