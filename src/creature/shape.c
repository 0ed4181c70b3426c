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

int shape_sample(Vec3 out[SHAPE_MAX_SAMPLES], const Shape *shape) {
    enum {
        AROUND = 8,
        MOST_BANDS = 10
    };
    const ShapeMethods *methods = shape_methods(shape);
    int count = 0;
    out[count++] = methods->point(shape, 0, 0);
    out[count++] = methods->point(shape, 0, (float)methods->rows);
    int bands = MOST_BANDS / methods->rows * methods->rows;
    for (int ring = 1; ring < bands; ring++) {
        for (int step = 0; step < AROUND; step++) {
            out[count++] = methods->point(shape, (float)(step * methods->columns) / AROUND,
                                          (float)(ring * methods->rows) / (float)bands);
        }
    }
    return count;
}
