/* Ink as strokes, and the smoothing of light. */
#include "scene/contour.h"
#include "support/support.h"

#define STROKE "'ink': {'style': 'stroke', 'width': 0.06, 'color': '#444', 'tint': 1}"

enum {
    SIDE = 128
};

static Image draw(const char *parts, const char *flags) {
    write_json("a.json", format("{" STROKE ", 'parts': {%s}}", parts));
    bestiary(0,
             "render a.json --size %dx%d --background transparent --view front --elevation 0 "
             "--set world.shadow_strength=0 --set world.contact_strength=0 -o a.png %s",
             SIDE, SIDE, flags);
    return read_png("a.png");
}

static bool is_ink(Color pixel) {
    return pixel.a > 200 && pixel.r < 135 && pixel.g < 135 && pixel.b < 135;
}

/* The tangents from a distance D touch a ball of radius R in a circle of R sqrt(1 - R²/D²). */
TEST(the_contour_of_a_coarse_ball_is_a_closed_circle) {
    Asset *asset = asset_of("{'parts': {'a': {'shape': 'ball', 'radii': 1}}}", 1);
    const ModelMesh *skin = geometry_of(asset, LOD_FAR)->model.meshes;
    PosedMesh mesh = {skin, ARENA_NEW(&arena, PosedVertex, skin->triangles.vertex_count, &error)};
    assert_ok(mesh.vertices);
    for (int i = 0; i < skin->triangles.vertex_count; i++) {
        Vec3 normal = skin->triangles.vertices[i].normal;
        mesh.vertices[i] = (PosedVertex){normal, 1, normal};
    }
    Vec3 axis = vec3_unit(vec3(1, 2, 3));
    Contour contour;
    assert_ok(contour_trace(&contour, &mesh, vec3_scale(axis, 5), 0.1F, &arena, &error));
    double length = 0;
    for (int i = 0; i < contour.count; i++) {
        const ContourPoint *point = &contour.points[i];
        if (point->next != CONTOUR_END) {
            assert_int_not_equal(contour.points[point->next].next, CONTOUR_END);
            assert_near(vec3_length(vec3_flatten(point->position, axis)), sqrt(0.96), 0.002);
            length += vec3_distance(point->position, contour.points[point->next].position);
        }
    }
    assert_near(length, 6.2832 * sqrt(0.96), 0.02);
}

TEST(a_stroke_is_a_deep_shade_of_the_paint_that_it_borders) {
    Image image = draw("'a': {'shape': 'ball', 'radii': 1, 'color': '#f00', 'paint': {'cap': "
                       "{'kind': 'band', 'at': [0, 1, 0], 'width': 2, 'color': '#00f'}}}",
                       "");
    int found[2] = {0};
    for (int y = 0; y < SIDE; y++) {
        Color pixel = image.pixels[y * SIDE + SIDE / 2];
        bool upper = y < SIDE / 2;
        if (is_ink(pixel)) {
            found[upper] += (upper ? pixel.b - pixel.r : pixel.r - pixel.b) > 80;
        }
    }
    assert_between(found[1], 1, 4);
    assert_between(found[0], found[1] + 1, 6);
}

/* Wherever a row enters the creature, its first pixel is mostly ink. Returns how many do. */
static int expect_outline(Image image) {
    int rows = 0;
    for (int y = 0; y < SIDE; y++) {
        const Color *row = &image.pixels[(ptrdiff_t)y * SIDE];
        int x = 0;
        while (x < SIDE / 2 && row[x].a < 190) {
            x++;
        }
        rows += x < SIDE / 2;
        EXPECT(x == SIDE / 2 || row[x].g < 150, "row %d has no ink", y);
    }
    return rows;
}

TEST(the_outline_is_unbroken_far_away) {
    Image image = draw("'a': {'shape': 'ball', 'radii': 1, 'color': '#fff'}",
                       "--zoom 0.3 --lod far --set ink.tint=0 --set ink.width=0.01");
    assert_between(expect_outline(image), 20, 40);
}

TEST(the_outline_goes_round_facets_and_spikes) {
    const char *spike =
        "v -1 2 0\nv 0.2 0 0\nv -0.2 0 0.2\nv -0.2 0 -0.2\nf 1 3 2\nf 1 4 3\nf 1 2 4\nf 2 3 4\n";
    assert_ok(file_write("spike.obj", bytes_of(spike), &error));
    const char *shapes[] = {"'shape': 'ball', 'radii': 1, 'facets': [5, 4]",
                            "'shape': 'mesh', 'file': 'spike.obj'"};
    for (int i = 0; i < COUNT_OF(shapes); i++) {
        Image image = draw(format("'a': {%s, 'color': '#fff'}", shapes[i]), "--set ink.tint=0");
        assert_between(expect_outline(image), 70, SIDE);
        assert_false(is_ink(image.pixels[SIDE * 3 / 4 * SIDE + SIDE * 5 / 8]));
    }
}

static int count_ink_within(Image image, int reach) {
    int count = 0;
    for (int y = SIDE / 2 - reach; y < SIDE / 2 + reach; y++) {
        for (int x = SIDE / 2 - reach; x < SIDE / 2 + reach; x++) {
            count += is_ink(image.pixels[y * SIDE + x]);
        }
    }
    return count;
}

TEST(a_stroke_is_lighter_inside_the_silhouette_and_absent_where_it_is_hidden) {
    const char *pair = "'a': {'shape': 'ball', 'radii': 1, 'color': '#fff'}, "
                       "'b': {'shape': 'ball', 'on': 'a', 'radii': 0.35, 'at': [0, 0, %g]}";
    int full = count_ink_within(draw(format(pair, 1.4), "--set ink.interior=1"), 28);
    assert_between(full, 150, 600);
    assert_between(count_ink_within(draw(format(pair, 1.4), "--set ink.interior=0.5"), 28),
                   0.2 * full, 0.7 * full);
    assert_int_equal(count_ink_within(draw(format(pair, 0.6), ""), 28), 0);
}

/* The most that the light's normal turns along an edge, for each metre. */
static float sharpest_turn(const TriangleMesh *skin, bool softened) {
    float sharpest = 0;
    for (int first = 0; first < 3 * skin->triangle_count; first += 3) {
        const uint32_t *at = &skin->indices[first];
        const Vertex *a = &skin->vertices[at[0]];
        const Vertex *b = &skin->vertices[at[1]];
        float turn = softened
                         ? vec3_distance(skin->softened[at[0]].normal, skin->softened[at[1]].normal)
                         : vec3_distance(a->normal, b->normal);
        sharpest = max_float(sharpest, turn / (vec3_distance(a->position, b->position) + 0.02F));
    }
    return sharpest;
}

TEST(smoothing_rounds_the_light_in_a_crease_and_leaves_a_ball_round) {
    const char *pair = "{'lod': {'smoothing': 3}, 'parts': {'a': {'shape': 'ball', 'radii': 1}, "
                       "'b': {'shape': 'ball', 'on': 'a', 'radii': 1, 'at': [0, 1.5, 0], "
                       "'blend': 0.1}}}";
    const TriangleMesh *skin = &geometry_of(asset_of(pair, 1), LOD_MEDIUM)->skin;
    assert_between(sharpest_turn(skin, true), 1, 0.6F * sharpest_turn(skin, false));
    for (int i = 0; i < skin->vertex_count; i++) {
        if (skin->vertices[i].position.y < 0.8F) {
            assert_near(vec3_distance(skin->softened[i].normal, skin->vertices[i].normal), 0, 0.04);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(the_contour_of_a_coarse_ball_is_a_closed_circle),
        CASE(a_stroke_is_a_deep_shade_of_the_paint_that_it_borders),
        CASE(the_outline_is_unbroken_far_away),
        CASE(the_outline_goes_round_facets_and_spikes),
        CASE(a_stroke_is_lighter_inside_the_silhouette_and_absent_where_it_is_hidden),
        CASE(smoothing_rounds_the_light_in_a_crease_and_leaves_a_ball_round),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
