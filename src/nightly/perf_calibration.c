/* A fixed piece of work, like a creature's frame in kind: some arithmetic, many small triangles and
 * several layers of fragments. It shares no code or shader with any creature. */
#include "nightly/perf_calibration.h"

enum {
    SIDE = 64,
    VERTICES = (SIDE + 1) * (SIDE + 1),
    LAYERS = 3,
    ROUNDS = 24
};

bool calibration_draw(RenderContext *render_context, const PictureRequest *request, Error *error) {
    Arena arena = arena_make(ARENA_JOB_LIMIT);
    Vec4 *vertices = ARENA_NEW(&arena, Vec4, VERTICES, error);
    uint32_t *indices = ARENA_NEW(&arena, uint32_t, 6 * SIDE * SIDE, error);
    for (uint32_t i = 0; vertices && indices && i < VERTICES; i++) {
        uint32_t column = i % (SIDE + 1);
        uint32_t row = i / (SIDE + 1);
        float x = (float)column / SIDE;
        float y = (float)row / SIDE;
        float shade = x;
        for (int round = 0; round < ROUNDS; round++) {
            shade = sqrtf(0.25F + 0.5F * shade * y);
        }
        vertices[i] = (Vec4){x - 0.5F, y - 0.5F, shade, 1};
        if (column < SIDE && row < SIDE) {
            memcpy(indices + 6 * (row * SIDE + column),
                   (uint32_t[]){i, i + 1, i + SIDE + 1, i + SIDE + 1, i + 1, i + SIDE + 2},
                   6 * sizeof i);
        }
    }
    Draw draw = {.material = {SHADER_CALIBRATION},
                 .passes = {[PASS_COLOR] = true},
                 .streams = {{vertices, 1}},
                 .vertex_count = VERTICES,
                 .instance_count = LAYERS,
                 .indices = indices,
                 .triangle_count = 2 * SIDE * SIDE};
    Draw added;
    Scene scene = {request->size, (Antialiasing)request->aa,
                   .area = {0, 0, request->size.width, request->size.height}, .draws = &added,
                   .draw_capacity = 1};
    if (vertices && indices) {
        scene_add(&scene, draw);
    }
    Frame frame;
    bool drawn =
        vertices && indices &&
        render_context_draw(&frame, render_context, request->device, &scene, false, &arena, error);
    arena_free(&arena);
    return drawn;
}
