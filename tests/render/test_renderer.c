#include "render/buffers.h"
#include "scene/compose.h"
#include "support/flat.h"

enum {
    SIDE = 8
};

static const uint32_t quad_indices[] = {0, 1, 2, 2, 1, 3};

/* From the left edge to `right`, in clip space. */
static Draw quad(float right, float depth, Vec3 color, int id) {
    PosedVertex *vertices = ARENA_NEW(&arena, PosedVertex, 4, &error);
    Tint *tints = ARENA_NEW(&arena, Tint, 4, &error);
    assert_ok(vertices && tints);
    for (int i = 0; i < 4; i++) {
        vertices[i] = (PosedVertex){{i % 2 ? right : -1, i / 2 ? 1 : -1, depth}, 0, {0, 0, 1}, 1};
        tints[i] = (Tint){color, (float)id};
    }
    return (Draw){.material = {SHADER_SKIN},
                  .passes = {[PASS_COLOR] = true, [PASS_IDS] = true},
                  .streams = {{vertices, 2}, {tints, 2}},
                  .vertex_count = 4,
                  .indices = quad_indices,
                  .triangle_count = 2};
}

static Image draw_one(Draw draw, Antialiasing antialiasing) {
    Scene scene = flat_scene(SIDE, SIDE);
    scene.antialiasing = antialiasing;
    scene_add(&scene, draw);
    return flat_draw(&scene, NULL);
}

TEST(the_nearest_surface_gives_a_pixel_its_colour_and_its_id) {
    Scene scene = flat_scene(SIDE, SIDE);
    scene_add(&scene, quad(0, -0.5F, vec3(0.2F, 0, 0), 300));
    scene_add(&scene, quad(0.5F, 0.5F, vec3(0, 1, 0), 7));
    Image ids;
    Image picture = flat_draw(&scene, &ids);
    assert_near(picture.pixels[3].r, byte_from_linear(0.2F), 1);
    assert_int_equal(picture.pixels[3].g, 0);
    assert_int_equal(picture.pixels[4].g, 255);
    assert_int_equal(picture.pixels[6].a, 0);
    assert_int_equal(part_id_of(ids.pixels[3]), 300);
    assert_int_equal(part_id_of(ids.pixels[4]), 7);
    assert_int_equal(part_id_of(ids.pixels[6]), 0);
}

TEST(an_edge_through_a_pixel_covers_half_of_it_with_either_antialiasing) {
    for (Antialiasing kind = AA_SUPERSAMPLE; kind <= AA_MULTISAMPLE; kind++) {
        Image picture = draw_one(quad(1.0F / SIDE, 0, vec3(1, 0, 0), 1), kind);
        assert_int_equal(picture.pixels[3].a, 255);
        assert_near(picture.pixels[4].a, 128, 1);
        assert_near(picture.pixels[4].r, 255, 1);
    }
}

TEST(the_backdrop_shows_through_an_edge_and_has_no_id) {
    Scene scene = flat_scene(SIDE, SIDE);
    Draw backdrop = quad(0.5F, -0.5F, vec3(0, 1, 0), 7);
    backdrop.is_backdrop = true;
    scene.antialiasing = AA_SUPERSAMPLE;
    scene.backdrop_area = scene.area;
    scene_add(&scene, quad(1.0F / SIDE, 0, vec3(1, 0, 0), 1));
    scene_add(&scene, backdrop);
    Image ids;
    const Color *row = flat_draw(&scene, &ids).pixels;
    assert_true(row[3].r == 255 && row[3].g == 0 && row[5].r == 0 && row[5].g == 255);
    assert_near(row[4].r, byte_from_linear(0.5F), 1);
    assert_near(row[4].g, byte_from_linear(0.5F), 1);
    assert_true(row[4].a == 255 && row[6].a == 0);
    assert_int_equal(part_id_of(ids.pixels[5]), 0);
}

TEST(frames_are_equal_with_no_backdrop_and_differ_by_one) {
    Scene scene = flat_scene(SIDE, SIDE);
    Frame frames[4];
    scene_add(&scene, quad(0, 0, vec3(1, 0, 0), 1));
    for (int i = 0; i < COUNT_OF(frames); i++) {
        if (i >= 2) {
            Draw backdrop = quad(1, 0, vec3(0, 0.4F * (float)(i - 1), 0), 0);
            backdrop.is_backdrop = true;
            scene.backdrop_area = scene.area;
            scene_add(&scene, backdrop);
        }
        assert_ok(renderer_draw(&frames[i], renderer, &scene, false, &arena, &error));
    }
    assert_true(frames_equal(&frames[0], &frames[1]) && frames_equal(&frames[2], &frames[2]));
    assert_false(frames_equal(&frames[1], &frames[2]) || frames_equal(&frames[2], &frames[3]));
}

TEST(a_smaller_area_holds_the_same_pixels_whatever_was_drawn_before) {
    Scene scene = flat_scene(SIDE, SIDE);
    scene.antialiasing = AA_SUPERSAMPLE;
    scene_add(&scene, quad(-0.4F, 0, vec3(1, 0.5F, 0), 1));
    Image whole = flat_draw(&scene, NULL);
    for (int i = 0; i < 4 * SIDE; i++) {
        scene.area = (Rect){1, 0, 2 + i % (SIDE - 2), 1 + i * 3 % SIDE};
        Image part = flat_draw(&scene, NULL);
        assert_memory_equal(image_row(&part, scene.area.height - 1) + 1, whole.pixels + 1,
                            (size_t)scene.area.width * sizeof(Color));
    }
}

TEST(four_samples_average_to_within_a_level_of_their_mean_in_linear_light) {
    static SrgbTables srgb;
    srgb_tables_init(&srgb);
    Color samples[4];
    Color pixel;
    Frame frame = {{0, 0, 1, 1}, 2, {samples, 2, 2, 2}};
    for (int low = 0; low < 256; low++) {
        for (int high = low; high < 256; high++) {
            samples[0] = samples[3] = (Color){(uint8_t)low, 9, (uint8_t)high, 255};
            samples[1] = samples[2] = (Color){(uint8_t)high, 9, (uint8_t)low, 255};
            frame_resolve(&(Image){&pixel, 1, 1, 1}, &frame, (Color){0}, &srgb);
            float mean = (srgb_to_linear((float)low / 255) + srgb_to_linear((float)high / 255)) / 2;
            assert_near(pixel.r, byte_from_linear(mean), 1);
            assert_true(pixel.b == pixel.r && pixel.g == 9 && pixel.a == 255);
        }
    }
}

TEST(a_materials_uniforms_and_switches_reach_its_shader) {
    Draw ink = quad(1, 0, vec3(1, 1, 1), 1);
    ink.material = (DrawMaterial){SHADER_INK, .ink = {{0, 0.5F, 1}}};
    assert_near(draw_one(ink, AA_NONE).pixels[0].g, byte_from_linear(0.5F), 1);
    ink.material.ink.ink_color.y = 0;
    assert_int_equal(draw_one(ink, AA_NONE).pixels[0].g, 0);

    /* The studio's ambient is 0.8 from the side, and its tone curve takes 0.04 off a grey. */
    Draw skin = quad(1, 0, vec3(0.5F, 0.5F, 0.5F), 1);
    assert_near(draw_one(skin, AA_NONE).pixels[0].r, byte_from_linear(0.5F), 1);
    skin.material.skin.studio = true;
    assert_near(draw_one(skin, AA_NONE).pixels[0].r, byte_from_linear(0.36F), 1);
}

TEST(every_parameter_is_named_in_its_shader_and_changes_the_hash) {
    for (Shader shader = 0; shader < SHADER_COUNT; shader++) {
        const char *source =
            format("%s%s", shader_source(shader, false), shader_source(shader, true));
        for (const ShaderParameter *parameter = shaders[shader].parameters; parameter->name;
             parameter++) {
            DrawMaterial material = {shader};
            Hash before = draw_material_hash(0, &material);
            ((char *)&material)[parameter->offset] = 1;
            assert_true(draw_material_hash(0, &material) != before);
            /* The shadow filters share a struct, of which only one needs all. */
            EXPECT(shader == SHADER_SHADOW_BLUR || shader == SHADER_SHADOW_LAYERS ||
                       strcasestr(source, parameter->name),
                   "%s does not read %s", shaders[shader].name, parameter->name);
        }
    }
}

static size_t upload_for(Asset *asset, double time, float azimuth) {
    Pose pose;
    PosedModel posed;
    Scene scene;
    Viewpoint viewpoint = {{vec3_scale(direction_from(azimuth, 10), 3), {0, 0.3F, 0}, 20},
                           {32, 32}};
    Animator *animator =
        asset_animator(asset, 1, (FieldMap){0}, (SimulationOptions){0}, &arena, &error);
    assert_ok(
        animator && animator_pose(&pose, animator, time, &arena, &error) &&
        posed_model_make(&posed, &geometry_of(asset, LOD_FAR)->model, &pose, &arena, &error) &&
        scene_compose(&scene, &posed, &asset->settings, &viewpoint, &arena, &error));
    size_t before = renderer_buffer_use(renderer).uploaded;
    Image ids;
    flat_draw(&scene, &ids);
    return renderer_buffer_use(renderer).uploaded - before;
}

TEST(only_what_has_changed_is_uploaded_for_another_pass_view_or_frame) {
    Asset *fox = try_asset(FOX, 1, "{'ink.style': 'hull'}"); /* strokes are new in each view */
    assert_ok(fox);
    const TriangleMesh *skin = &geometry_of(fox, LOD_FAR)->skin;
    size_t count = (size_t)skin->vertex_count;
    size_t colors = count * (sizeof(Tint) + (size_t)skin->paint_layers * sizeof(PaintLayer));
    size_t indices = 3 * sizeof *skin->indices * (size_t)skin->triangle_count;
    size_t first = upload_for(fox, 0.1, 0);
    assert_int_equal(upload_for(fox, 0.1, 0), 0);
    /* A view sorts the triangles. A frame moves the vertices too, but keeps their colours. */
    assert_int_equal(upload_for(fox, 0.1, 90), indices);
    size_t frame = upload_for(fox, 0.2, 90);
    assert_true(frame >= count * sizeof(PosedVertex));
    assert_true(first >= frame + colors + indices);
}

TEST(a_kept_buffer_never_shows_in_another_picture_and_an_idle_one_is_freed) {
    Draw draw = quad(1, 0, vec3(0, 0, 0), 1);
    Tint *tints = (Tint *)draw.streams[1].data;
    for (int level = 0; level < 256; level += 15) {
        for (int i = 0; i < 4; i++) {
            tints[i].color.x = srgb_to_linear((float)level / 255);
        }
        assert_near(draw_one(draw, AA_NONE).pixels[0].r, level, 1);
    }
    assert_int_equal(renderer_buffer_use(renderer).held,
                     4 * (sizeof(PosedVertex) + BUFFER_IDLE_SCENES * sizeof(Tint)) +
                         sizeof quad_indices);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(the_nearest_surface_gives_a_pixel_its_colour_and_its_id),
        CASE(an_edge_through_a_pixel_covers_half_of_it_with_either_antialiasing),
        CASE(the_backdrop_shows_through_an_edge_and_has_no_id),
        CASE(frames_are_equal_with_no_backdrop_and_differ_by_one),
        CASE(a_smaller_area_holds_the_same_pixels_whatever_was_drawn_before),
        CASE(four_samples_average_to_within_a_level_of_their_mean_in_linear_light),
        CASE(a_materials_uniforms_and_switches_reach_its_shader),
        CASE(every_parameter_is_named_in_its_shader_and_changes_the_hash),
        CASE(only_what_has_changed_is_uploaded_for_another_pass_view_or_frame),
        CASE(a_kept_buffer_never_shows_in_another_picture_and_an_idle_one_is_freed),
    };
    return cmocka_run_group_tests(tests, renderer_begin, renderer_end);
}
