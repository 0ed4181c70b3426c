#include "support/flat.h"

Renderer *renderer;
static SrgbTables srgb;

int renderer_begin(void **state) {
    (void)state;
    srgb_tables_init(&srgb);
    renderer = renderer_open(DEVICE_AUTO, &error);
    return renderer ? 0 : -1;
}

int renderer_end(void **state) {
    (void)state;
    renderer_close(renderer);
    return 0;
}

Scene flat_scene(int width, int height) {
    enum {
        ROOM = 4
    };
    Scene scene = {{width, height},
                   AA_NONE,
                   .area = {0, 0, width, height},
                   .globals = {.to_clip = {{1}, {0, 1}, {0, 0, 0.5F}, {0, 0, 0, 1}},
                               .eye = {0, 0, 100},
                               .key_direction = {0, 0, 1, 0.01F},
                               .ambient = {1, 1, 1}},
                   .draws = ARENA_NEW(&arena, Draw, ROOM, &error),
                   .draw_capacity = ROOM};
    assert_ok(scene.draws);
    return scene;
}

Image flat_draw(const Scene *scene, Image *ids) {
    Frame frame;
    Image picture;
    assert_ok(renderer_draw(&frame, renderer, scene, ids != NULL, &arena, &error) &&
              image_make(&picture, scene->size.width, scene->size.height, &arena, &error));
    frame_resolve(&picture, &frame, (Color){0}, &srgb);
    if (ids) {
        assert_ok(image_make(ids, picture.width, picture.height, &arena, &error));
        frame_resolve_ids(ids, &frame);
    }
    return picture;
}
