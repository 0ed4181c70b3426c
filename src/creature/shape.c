#include "creature/shape.h"

const ShapeKind shape_kinds[SHAPE_KIND_COUNT] = {
    [SHAPE_BALL] = {{"ball", &ball_table}, &ball_methods},
    [SHAPE_LIMB] = {{"limb", &limb_table}, &limb_methods},
    [SHAPE_CONE] = {{"cone", &cone_table}, &cone_methods},
    [SHAPE_BOX] = {{"box", &box_table}, &box_methods},
    [SHAPE_ROD] = {{"rod", &rod_table}, &rod_methods},
    [SHAPE_MESH] = {{"mesh", &mesh_table}, &mesh_methods},
    [SHAPE_FACE] = {{"face", &face_table}, NULL},
};

Vec3 shape_around(float turns) {
    return vec3(sin_degrees(360 * turns), 0, cos_degrees(360 * turns));
}

Vec3 shape_turn_between(Vec3 from, Vec3 to, float share) {
    return vec3_unit(
        vec3_along(vec3_scale(from, cos_degrees(90 * share)), to, sin_degrees(90 * share)));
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
