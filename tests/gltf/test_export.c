#include "gltf/atlas.h"
#include "support/support.h"

typedef struct {
    const cJSON *result, *document;
    const char *buffer;
} Export;

static Export export_of(const char *arguments) {
    const cJSON *result = bestiary(0, "export %s", arguments).json;
    Bytes file;
    assert_ok(file_read(&file, text_at(result, "output"), ARENA_JOB_LIMIT, &arena, &error));
    uint32_t head[5];
    memcpy(head, file.bytes, sizeof head);
    assert_memory_equal(file.bytes, "glTF", 4);
    assert_int_equal(head[2], file.size);
    JsonDocument document;
    assert_ok(
        json_parse(&document, (Bytes){file.bytes + sizeof head, head[3]}, "", &arena, &error));
    return (Export){result, document.root, file.bytes + sizeof head + head[3] + 8};
}

static const cJSON *item(const Export *export, const char *list, double index) {
    return at(export->document, format("%s.%.0f", list, index));
}

static int index_of(const Export *export, const char *list, const char *name) {
    const cJSON *items = at(export->document, list);
    int index = 0;
    while (strcmp(text_at(items, format("%d.name", index)), name) != 0) {
        index++;
    }
    return index;
}

static const cJSON *named(const Export *export, const char *list, const char *name) {
    return item(export, list, index_of(export, list, name));
}

typedef struct {
    float *values;
    int count; /* of floats */
} Floats;

static Floats floats_of(const Export *export, double accessor) {
    const cJSON *view =
        item(export, "bufferViews", number_at(item(export, "accessors", accessor), "bufferView"));
    int count = (int)number_at(view, "byteLength") / 4;
    float *values = ARENA_NEW(&arena, float, count, &error);
    assert_ok(values);
    memcpy(values, export->buffer + (int)number_at(view, "byteOffset"), 4 * (size_t)count);
    return (Floats){values, count};
}

static Floats keys_of(const Export *export, const char *clip, const char *node, const char *path) {
    const cJSON *animation = named(export, "animations", clip);
    const cJSON *channel;
    cJSON_ArrayForEach (channel, at(animation, "channels")) {
        if (number_at(channel, "target.node") == index_of(export, "nodes", node) &&
            strcmp(text_at(channel, "target.path"), path) == 0) {
            const char *output = format("samplers.%.0f.output", number_at(channel, "sampler"));
            return floats_of(export, number_at(animation, output));
        }
    }
    give_up(__FILE__, __LINE__, "%s has no %s in %s", node, path, clip);
}

static float greatest(Floats floats, int first, int stride) {
    float most = -INFINITY;
    for (int i = first; i < floats.count; i += stride) {
        most = max_float(most, floats.values[i]);
    }
    return most;
}

static const char *warnings_of(const Export *export) {
    return json_compact(at(export->result, "warnings"), &arena, &error);
}

TEST(parts_are_named_joints_in_their_tree_and_none_is_mirrored) {
    Export fox = export_of("fox_cub");
    assert_string_equal(text_at(fox.result, "output"), "out/fox_cub.glb");
    /* The root, 17 shapes and the face. */
    assert_int_equal(cJSON_GetArraySize(at(fox.document, "skins.0.joints")), 19);
    const char *children =
        json_compact(at(named(&fox, "nodes", "head"), "children"), &arena, &error);
    assert_contains(children, format("%d", index_of(&fox, "nodes", "ear (right)")));
    assert_near(number_at(named(&fox, "nodes", "ear (right)"), "scale.0"), 1, 1e-5);
    assert_near(number_at(named(&fox, "nodes", "ear (right)"), "translation.0"),
                -number_at(named(&fox, "nodes", "ear (left)"), "translation.0"), 1e-5);
    assert_near(number_at(named(&fox, "nodes", "ear (right) skin"), "skin"), 0, 0);
}

TEST(lengths_are_metres_whatever_the_unit) {
    write_json("ball.json", "{'format': 1, 'scale': 0.01, 'ink': {'width': 0}, 'parts': "
                            "{'body': {'shape': 'ball', 'radii': 20, 'color': '#ff0000'}}}");
    Export ball = export_of("ball.json -o ball.glb");
    assert_near(number_at(named(&ball, "nodes", "body"), "translation.1"), 0.2, 0.002);
    assert_near(number_at(named(&ball, "nodes", "root"), "scale.1"), 1, 1e-5);
    double positions = number_at(ball.document, "meshes.0.primitives.0.attributes.POSITION");
    assert_near(greatest(floats_of(&ball, positions), 1, 3), 0.4, 0.004);
    assert_near(number_at(ball.document, "materials.0.pbrMetallicRoughness.baseColorFactor.0"), 1,
                1e-5);
    assert_null(json_get(ball.document, "textures"));
    assert_string_equal(warnings_of(&ball), "[]");
}

TEST(a_clip_lasts_until_all_of_its_motions_come_round) {
    Export fox = export_of("fox_cub --lod far");
    assert_int_equal(cJSON_GetArraySize(at(fox.document, "animations")), 2);
    /* 0.3, 2, 1.8 and 3.6 Hz. */
    assert_near(number_at(fox.result, "clips.1.duration"), 10, 1e-3);
    assert_near(greatest(keys_of(&fox, "walk", "body", "scale"), 0, 3), 1.03, 1e-3);
    assert_int_equal(keys_of(&fox, "idle", "leg (left 0)", "rotation").count, 2 * 4);
    assert_true(keys_of(&fox, "walk", "leg (left 0)", "rotation").count > 4 * 10 * 30);
}

TEST(a_hop_lifts_the_root_and_a_glance_is_eased_into_the_loop) {
    Export gerald = export_of("gerald --lod far");
    assert_near(greatest(keys_of(&gerald, "hop", "root", "translation"), 1, 3), 0.38, 0.003);
    Floats turns = keys_of(&gerald, "idle", "head", "rotation");
    assert_true(turns.count > 2 * 4);
    for (int i = 0; i < 4; i++) {
        assert_near(turns.values[turns.count - 4 + i], turns.values[i], 1e-5);
    }
}

TEST(a_walk_stays_on_the_spot_and_says_how_far_it_goes) {
    Export fox = export_of("wandering_fox");
    assert_int_equal(keys_of(&fox, "walk", "root", "translation").count, 2 * 3);
    assert_near(number_at(named(&fox, "animations", "walk"), "extras.travel.2"),
                0.5 * number_at(fox.result, "clips.1.duration"), 1e-3);
    assert_contains(warnings_of(&fox), "scenery");
}

TEST(a_very_long_state_is_cut_with_a_warning) {
    Export fox = export_of("fox_cub --lod far --set states.idle.duration=5000");
    assert_near(number_at(fox.result, "clips.0.duration"), 120, 0);
    assert_contains(warnings_of(&fox), "idle is cut");
}

/* The mean green of the body's leaves, as a share of their texture's. */
static double leaf_green(const char *changes) {
    Export gerald = export_of(format("gerald --lod far %s", changes));
    Floats colors = floats_of(&gerald, number_at(named(&gerald, "meshes", "body leaves"),
                                                 "primitives.0.attributes.COLOR_0"));
    int count = colors.count / 2;
    double sum = 0;
    for (int i = 0; i < count; i++) {
        uint16_t channels[4]; /* in the room of two floats */
        memcpy(channels, colors.values + 2 * (size_t)i, sizeof channels);
        sum += channels[1] / 65535.0;
    }
    return sum / count;
}

TEST(the_shade_of_leaves_is_in_their_vertex_colours) {
    assert_between(leaf_green("") /
                       leaf_green("--set foliage.root_shade=0 --set foliage.occlusion=0"),
                   0.3, 0.75);
}

TEST(every_leaf_is_a_card_that_its_texture_cuts_out) {
    Export gerald = export_of("gerald --lod medium --variant flowering --seed 7");
    const cJSON *drawn =
        bestiary(0, "render gerald --lod medium --variant flowering --seed 7 --size 16x16").json;
    double corners = 0;
    const char *const coated[] = {"body", "head", "haunch (left)", "haunch (right)"};
    for (int i = 0; i < COUNT_OF(coated); i++) {
        const cJSON *mesh = named(&gerald, "meshes", format("%s leaves", coated[i]));
        corners += floats_of(&gerald, number_at(mesh, "primitives.0.indices")).count;
    }
    assert_near(corners, 3 * 8 * number_at(drawn, "stats.leaves"), 0);
    assert_string_equal(text_at(named(&gerald, "materials", "leaves"), "alphaMode"), "MASK");
    const cJSON *view =
        item(&gerald, "bufferViews", number_at(named(&gerald, "images", "leaves"), "bufferView"));
    Bytes bytes = {gerald.buffer + (int)number_at(view, "byteOffset"),
                   (size_t)number_at(view, "byteLength")};
    PngFile png;
    assert_ok(png_file_decode(&png, bytes, &arena, &error));
    assert_int_equal(image_row(&png.image, 0)->a, 0);
    assert_int_equal(image_row(&png.image, SPRITE_SIDE / 2)[SPRITE_SIDE / 2].a, 255);
    assert_contains(warnings_of(&gerald), "ink");
}

TEST(hair_is_carried_and_shells_and_physics_are_warned_of) {
    Export cat = export_of("cartoon_cat --lod far");
    assert_true(number_at(cat.result, "stats.triangles") >
                9 * number_at(cat.result, "stats.strands"));
    assert_non_null(named(&cat, "meshes", "head hair"));
    Export spider = export_of("plush_spider --lod far");
    assert_null(json_get(spider.document, "animations"));
    assert_contains(warnings_of(&spider), "shells");
    assert_contains(warnings_of(&spider), "one pose");
    assert_contains(shell("$B export plush_spider --lod far").err, "warning: ");
}

TEST(the_bytes_follow_the_request_and_nothing_else) {
    write_json("curl.json", "[{'at': 0.1, 'do': 'curl'}]");
    write_json("lines.jsonl",
               "{'kind': 'export', 'profile': 'plush_spider', 'lod': 'far', 'time': 0.5}");
    bestiary(0, "batch lines.jsonl -o out");
    static const char *const changes[] = {"",
                                          "--seed 2",
                                          "--gene plump=1.04",
                                          "--variant moss",
                                          "--state wave",
                                          "--events curl.json"};
    for (int i = 0; i < COUNT_OF(changes); i++) {
        bestiary(0, "export plush_spider --lod far --time 0.5 -o a.glb %s", changes[i]);
        assert_int_equal(shell("cmp a.glb out/line-1.glb").status, i > 0);
    }
}

TEST(bad_requests_name_their_field_and_write_nothing) {
    static const char *const requests[][2] = {{"fox_cub -o out/fox.gltf", "output"},
                                              {"fox_cub --state fly", "state"},
                                              {"fox_cub --lod near", "lod"},
                                              {"fox_cub gerald", "profile"}};
    for (int i = 0; i < COUNT_OF(requests); i++) {
        assert_string_equal(text_at(bestiary(2, "export %s", requests[i][0]).json, "error.path"),
                            requests[i][1]);
    }
    assert_false(folder_exists("out"));
}

static float side_of(Vec2 from, Vec2 to, int x, int y) {
    return (to.x - from.x) * ((float)y + 0.5F - from.y) -
           (to.y - from.y) * ((float)x + 0.5F - from.x);
}

static void check_atlas(const char *profile, int height) {
    Asset *asset = asset_of(profile, 1);
    const TriangleMesh *skin = &geometry_of(asset, LOD_FAR)->skin;
    bool wanted[CREATURE_MAX_PARTS];
    memset(wanted, true, sizeof wanted);
    Atlas atlas;
    assert_ok(atlas_unwrap(&atlas, skin, (AtlasSpec){wanted, 400, 256}, &arena, &error));
    assert_int_equal(atlas.width, 256);
    assert_int_equal(atlas.height, height);
    int covered = 0;
    for (int texel = 0; texel < atlas.width * atlas.height; texel++) {
        int owners = 0;
        for (const int *slots = atlas.slots; slots < atlas.slots + 3 * skin->triangle_count;
             slots += 3) {
            float sides[3];
            for (int i = 0; i < 3; i++) {
                sides[i] = side_of(atlas.uvs[slots[i]], atlas.uvs[slots[(i + 1) % 3]],
                                   texel % atlas.width, texel / atlas.width);
            }
            owners += sides[0] * sides[1] > 0 && sides[1] * sides[2] > 0;
        }
        assert_true(owners <= 1);
        covered += owners;
    }
    assert_true(covered > 256 * 256 / 8);
}

/* The cheeks of the present cub fold over themselves. */
TEST(no_two_triangles_share_a_texel_of_the_atlas) {
    check_atlas("builtin:editions/1/fox_cub.json", 256);
    check_atlas("fox_cub", 256);
}

TEST(a_clip_that_plays_once_ends_on_its_last_key_and_keeps_a_snap) {
    write_json("box.json",
               "{'parts': {'box': {'shape': 'box', 'size': [1, 1, 1]}}, 'motions': {'die': "
               "{'preset': 'keys', 'on': 'box', 'state': 'die', 'keys': [{}, {'at': 0.51, "
               "'shift': [7, 0, 0]}, {'at': 0.52}, {'ease': 'step', 'shift': [2, 0, 0], "
               "'scale': [1, 1, 3]}]}}, 'states': {'die': {'loop': false}}}");
    Export box = export_of("box.json");
    Floats shifts = keys_of(&box, "die", "box", "translation");
    Floats scales = keys_of(&box, "die", "box", "scale");
    assert_near(greatest(shifts, 0, 3), 7, 1e-3);
    assert_near(shifts.values[shifts.count - 6], 0, 1e-6);
    assert_near(shifts.values[shifts.count - 3], 2, 1e-6);
    assert_near(scales.values[scales.count - 1], 3, 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_clip_that_plays_once_ends_on_its_last_key_and_keeps_a_snap),
        CASE(parts_are_named_joints_in_their_tree_and_none_is_mirrored),
        CASE(lengths_are_metres_whatever_the_unit),
        CASE(a_clip_lasts_until_all_of_its_motions_come_round),
        CASE(a_hop_lifts_the_root_and_a_glance_is_eased_into_the_loop),
        CASE(a_walk_stays_on_the_spot_and_says_how_far_it_goes),
        CASE(a_very_long_state_is_cut_with_a_warning),
        CASE(the_shade_of_leaves_is_in_their_vertex_colours),
        CASE(every_leaf_is_a_card_that_its_texture_cuts_out),
        CASE(hair_is_carried_and_shells_and_physics_are_warned_of),
        CASE(the_bytes_follow_the_request_and_nothing_else),
        CASE(bad_requests_name_their_field_and_write_nothing),
        CASE(no_two_triangles_share_a_texel_of_the_atlas),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
