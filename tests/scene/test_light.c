/* True shadows, and the rigs of lamps. */
#include "scene/compose.h"
#include "support/support.h"

enum {
    SIDE = 64
};

/* Only the key shines, from above and in front, so whatever is in shadow is black. */
#define KEY_ONLY                                                                                   \
    "'key_angle': [0, 45], 'key_energy': 1, 'fill_energy': 0, 'ambient_energy': 0, 'occlusion': 0"
#define SLAB "'shape': 'box', 'round': 0.01, 'color': '#0c0'"
#define WALL SLAB ", 'size': [1, 1, 0.1]"
/* Its shadow falls on the middle of a wall, where it does not hide it from the front. */
#define BALL "'shape': 'ball', 'radii': 0.15, 'color': '#c00'"
#define BALL_ON_WALL BALL ", 'on': 'wall', 'at': [0, 0.4, 0.45]"

static Image draw(const char *members, const char *shadows, const char *flags) {
    write_json("a.json",
               format("{%s, 'light': {" KEY_ONLY ", 'shadows': '%s'}}", members, shadows));
    bestiary(0, "render a.json --size %dx%d -o a.png %s", SIDE, SIDE, flags);
    return read_png("a.png");
}

/* The pixels that are green with the ground's shadow alone, and dark with true shadows. */
static int count_shaded(const char *members) {
    const char *view = "--view front --elevation 0";
    Image before = draw(members, "ground", view);
    Image after = draw(members, "all", view);
    int count = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        count += before.pixels[i].g > 2 * before.pixels[i].r + 60 &&
                 after.pixels[i].g < 0.75 * before.pixels[i].g;
    }
    return count;
}

#define FIXED_CAMERA                                                                               \
    "'ink': {'width': 0}, 'cameras': {'front': {'target': [0, 0.5, 0], 'distance': 3, 'lens': "    \
    "16}}"

TEST(a_part_shades_another_and_not_itself) {
    assert_int_equal(count_shaded(FIXED_CAMERA ", 'parts': {'wall': {" WALL "}}"), 0);
    assert_between(
        count_shaded(FIXED_CAMERA ", 'parts': {'wall': {" WALL "}, 'ball': {" BALL_ON_WALL "}}"),
        300, 900);
}

TEST(hair_casts_a_shadow_wider_than_its_skin) {
    const char *members =
        FIXED_CAMERA ", 'parts': {'wall': {" WALL "}, 'ball': {" BALL_ON_WALL "%s}}";
    int bare = count_shaded(format(members, ""));
    assert_between(count_shaded(format(members, ", 'coat': {'kind': 'hair', 'length': 0.1}")),
                   1.2 * bare, SIDE * SIDE);
}

TEST(a_prop_shades_the_model_and_the_model_a_prop) {
    const char *members =
        FIXED_CAMERA ", 'parts': {'a': {%s}}, 'world': {'unit': 1, 'parts': {'b': {%s}}}";
    const char *overhead = "'shape': 'ball', 'radii': 0.35, 'color': '#c00', 'at': [0, 1.5, 1]";
    const char *leaning =
        "'shape': 'box', 'size': [0.2, 1, 0.2], 'color': '#c00', 'rotate': [0, 0, 30]";
    assert_between(count_shaded(format(members, WALL, overhead)), 300, 3000);
    assert_between(count_shaded(format(members, leaning, WALL ", 'at': [0, 0.5, -0.4]")), 100,
                   1200);
}

/* The roof is above the picture, and only the trees are green. */
TEST(the_model_shades_trees) {
    const char *members =
        "'ink': {'width': 0}, 'cameras': {'front': {'target': [0, 1, 0], 'distance': 9, 'lens': "
        "20}},"
        " 'parts': {'pole': {'shape': 'box', 'size': [0.05, 4, 0.05], 'color': '#c00'},"
        "  'roof': {'shape': 'box', 'on': 'pole', 'at': [0, 2, %d], 'size': [6, 0.2, 8], 'color': "
        "'#c00'}},"
        " 'world': {'unit': 1, 'planet': {'radius': 5, 'grass': ['#c00'], 'forest': {'greens': "
        "['#0c0']}}}";
    assert_between(count_shaded(format(members, 2)) - count_shaded(format(members, -8)), 50,
                   SIDE * SIDE);
}

static int count_darkened(Image image) {
    int count = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        count += image.pixels[i].b > 30 && image.pixels[i].b < 200;
    }
    return count;
}

TEST(no_shadows_leaves_the_ground_clear) {
    const char *ball = "'ink': {'width': 0}, 'parts': {'ball': {" BALL "}}";
    const char *flags = "--background '#fff' --aa none";
    assert_int_equal(count_darkened(draw(ball, "none", flags)), 0);
    assert_between(count_darkened(draw(ball, "all", flags)), 30, SIDE * SIDE / 4);
}

static Scene scene_from(Asset *asset, Vec3 eye) {
    Pose pose;
    PosedModel posed;
    Scene scene;
    const Model *model = &geometry_of(asset, LOD_FAR)->model;
    Viewpoint viewpoint = {
        {eye, .lens = 30}, {SIDE, SIDE}, .shows_world = true, .keeps_clear = true};
    assert_ok(pose_make(&pose, model->skeleton, &arena, &error));
    assert_ok(posed_model_make(&posed, model, &pose, &arena, &error));
    assert_ok(scene_compose(&scene, &posed, &asset->settings, &viewpoint, &arena, &error));
    return scene;
}

TEST(the_views_of_a_pose_share_every_map) {
    Asset *asset = asset_of("{'edition': 2, 'extends': 'builtin:worlds/forest_planet.json', "
                            "'parts': {'ball': {" BALL ", 'coat': {'kind': 'foliage'}}}}",
                            1);
    Scene front = scene_from(asset, vec3(0, 0.3F, 2));
    Scene side = scene_from(asset, vec3(3, 1, 0));
    assert_int_not_equal(scene_hash(&front), scene_hash(&side));
    assert_int_not_equal(scene_shadow_hash(&front), 0);
    assert_int_equal(scene_shadow_hash(&front), scene_shadow_hash(&side));
    for (int map = 0; map < KEY_MAPS; map++) {
        assert_int_not_equal(scene_key_map_hash(&front, map), 0);
        assert_int_equal(scene_key_map_hash(&front, map), scene_key_map_hash(&side, map));
    }
}

static LightSpec light_of(const char *members) {
    return asset_of(format("{'parts': {'ball': {" BALL "}}, %s}", members), 1)->settings.light;
}

TEST(a_rig_sets_only_what_is_not_written) {
    LightSpec rig = light_of("'light': {'rig': 'sunset'}");
    LightSpec own = light_of("'light': {'rig': 'sunset', 'rim_energy': 0, 'key_angle': [5, 6]}");
    assert_true(rig.rim_energy > 0 && own.rim_energy == 0);
    assert_true(own.key_angle.x == 5 && own.key_angle.y == 6);
    assert_true(own.sky_energy > 0 && own.sky_energy == rig.sky_energy);
    LightSpec plain = light_of("'light': {}");
    assert_false(light_has_depth(&plain));
}

TEST(a_world_lights_what_stands_in_it) {
    const char *members = "'light': {'rig': 'world'}, 'world': {'sky': [%s]}";
    LightSpec dusk = light_of(format(members, "'#4060ff', '#ff9040'"));
    LightSpec night = light_of(format(members, "'#101830', '#203050'"));
    assert_true(dusk.sky_color.b > dusk.sky_color.r + 30 &&
                dusk.key_color.r > dusk.key_color.b + 30);
    assert_true(night.key_color.b > night.key_color.r && night.key_energy < 0.6F * dusk.key_energy);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_part_shades_another_and_not_itself),
        CASE(hair_casts_a_shadow_wider_than_its_skin),
        CASE(a_prop_shades_the_model_and_the_model_a_prop),
        CASE(the_model_shades_trees),
        CASE(no_shadows_leaves_the_ground_clear),
        CASE(the_views_of_a_pose_share_every_map),
        CASE(a_rig_sets_only_what_is_not_written),
        CASE(a_world_lights_what_stands_in_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
