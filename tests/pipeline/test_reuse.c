/* What is kept from one picture for the next must change nothing. */
#include "support/support.h"

#include "profile/aspects.h"

#define PET                                                                                        \
    "{'traits': {'mark': '#fff'}, 'colors': {'fur': '#c84'},"                                      \
    " 'parts': {'body': {'shape': 'ball', 'radii': 'mark == `#fff` ? 0.3 : 0.2', 'color': '#842'," \
    "                    'coat': {'kind': 'hair', 'density': 300}},"                               \
    "           'light': {'on': 'body', 'shape': 'ball', 'radii': 0.1, 'at': [0, 0.3, 0],"         \
    "                     'blend': 0.05, 'color': 'fur'}},"                                        \
    " 'variants': {'tall': {'parts': {'light': {'radii': 0.25}}}}}"

static const struct {
    const char *set;
    bool keeps_shape, keeps_paint;
} edits[] = {
    {"{'light.key_energy': 0.4}", true, true},
    {"{'cameras.near.azimuth': 40, 'title': 'Pet'}", true, true},
    {"{'parts.body.color': '#248'}", true, false},
    {"{'colors.fur': 'red'}", true, false},
    {"{'parts.light.radii': 0.15}", false, false},
    {"{'traits.mark': '#000'}", false, false},
    {"{'lod.tolerance': [2, 2, 2]}", false, false},
    /* This changes only the variant, which the camera leaves room for. */
    {"{'parts.light.radii': 0.1}", true, true},
};

TEST(only_colours_lights_and_cameras_leave_the_shape_as_it_is) {
    const Profile *plain = asset_of(PET, 0)->profile;
    for (int i = 0; i < COUNT_OF(edits); i++) {
        const Asset *edited = try_asset(PET, 0, edits[i].set);
        assert_ok(edited);
        for (Aspect aspect = ASPECT_SHAPE; aspect <= ASPECT_PAINTED_SHAPE; aspect++) {
            bool same =
                profile_aspect_hash(plain, aspect) == profile_aspect_hash(edited->profile, aspect);
            EXPECT(same == (aspect == ASPECT_SHAPE ? edits[i].keeps_shape : edits[i].keeps_paint),
                   "%s", edits[i].set);
        }
    }
    assert_int_not_equal(profile_aspect_hash(plain, ASPECT_SHAPE),
                         profile_aspect_hash(asset_of(PET, 1)->profile, ASPECT_SHAPE));
}

#define BAT                                                                                        \
    "{'genes': {'fur': {'pick': ['tan', 'gray']}}, 'parts': {"                                     \
    " 'body': {'shape': 'ball', 'radii': 0.3, 'color': 'fur'},"                                    \
    " 'horn': {'shape': 'mesh', 'file': 'horn.obj', 'on': 'body', 'at': [0, 0.3, 0]},"             \
    " 'finger': {'shape': 'limb', 'on': 'body', 'at': [0.3, 0, 0], 'row': {'count': 2},"           \
    "            'rotate': [0, 0, '180-90*i'], 'length': 0.5, 'radius': 0.02},"                    \
    " 'thumb': {'shape': 'limb', 'on': 'body', 'row': {'count': 2},"                               \
    "           'rotate': [0, 0, '200+70*i'], 'length': 0.5, 'radius': 0.02},"                     \
    " 'web': {'shape': 'membrane', 'on': 'body', 'thickness': 0.002,"                              \
    "         'between': [{'part': 'finger'}]}}}"

static void write_horn(double height) {
    write_json("horn.obj", format("v 0 %g 0\nv 0.1 0 0\nv 0 0 0.1\nv -0.1 0 -0.1\nv 0 -0.3 0\n"
                                  "g top\nf 1 3 2\nf 1 4 3\nf 1 2 4\nf 2 3 4\n"
                                  "g spike\nf 5 2 3\nf 5 3 4\nf 5 4 2\n",
                                  height));
}

/* Returns whether anything was meshed. With the cache or without, the skin must be the same. */
static bool meshes_again(MeshCache *cache, uint32_t seed, const char *set) {
    Asset *cached = try_asset("bat.json", seed, set);
    Asset *fresh = try_asset("bat.json", seed, set);
    assert_ok(cached && fresh);
    size_t kept = cache->memo->size;
    cached->mesh_cache = cache;
    EXPECT(geometry_of(cached, LOD_FAR)->hash == geometry_of(fresh, LOD_FAR)->hash, "%s", set);
    return cache->memo->size > kept;
}

TEST(a_skin_is_meshed_again_only_when_its_shape_changes) {
    static const char *const looks[] = {
        "{'parts.body.color': '#248'}", "{'parts.body.radii': '0.15 * 2'}",
        "{'parts.body.paint.belt': {'kind': 'band', 'width': 0.1, 'color': 'red'}}"};
    static const char *const shapes[] = {
        "{'parts.body.radii': 0.31}",      "{'parts.body.outline': 0.5}",
        "{'parts.body.coat.kind': 'fur'}", "{'parts.finger.blend': 0.05}",
        "{'parts.horn.group': 'top'}",     "{'parts.horn.stretch': [1, 1.1, 1]}",
        "{'lod.tolerance': [2, 2, 2]}",    "{'parts.web.between': [{'part': 'thumb'}]}"};
    Memo memo = {0};
    MeshCache cache = {.memo = &memo};
    write_json("bat.json", BAT);
    write_horn(0.2);
    assert_true(meshes_again(&cache, 0, "{}"));
    for (int i = 0; i < COUNT_OF(looks); i++) {
        EXPECT(!meshes_again(&cache, (uint32_t)i + 1, looks[i]), "%s", looks[i]);
    }
    for (int i = 0; i < COUNT_OF(shapes); i++) {
        EXPECT(meshes_again(&cache, 0, shapes[i]), "%s", shapes[i]);
    }
    write_horn(0.21);
    assert_true(meshes_again(&cache, 0, "{}"));
    memo_free(&memo);
}

/* The first build reads the file, and the second finds it kept. */
TEST(a_kept_obj_file_builds_what_a_read_one_does) {
    write_json("bat.json", BAT);
    write_horn(0.123);
    Hash hashes[2];
    for (int i = 0; i < COUNT_OF(hashes); i++) {
        Asset *bat = try_asset("bat.json", 0, "{'parts.horn.blend': 0.05}");
        assert_ok(bat);
        hashes[i] = geometry_of(bat, LOD_CLOSE)->hash;
    }
    assert_int_equal(hashes[0], hashes[1]);
}

/* Whichever edit comes first fills the memo, so a fault shows as a difference between two orders.
 */
TEST(the_order_of_a_batch_changes_none_of_its_pictures) {
    const int count = COUNT_OF(edits);
    const cJSON *results[2];
    write_json("pet.json", PET);
    for (int backward = 0; backward < 2; backward++) {
        const char *lines = "";
        for (int i = 0; i < count; i++) {
            lines =
                format("%s{'profile': 'pet.json', 'size': '24x24', 'lod': 'close', 'set': %s}\n",
                       lines, edits[backward ? count - 1 - i : i].set);
        }
        write_json("batch.jsonl", lines);
        results[backward] = bestiary(0, "batch batch.jsonl -o out --threads 1").json;
    }
    for (int i = 0; i < count; i++) {
        assert_string_equal(text_at(results[0], format("results.%d.hashes.scene", i)),
                            text_at(results[1], format("results.%d.hashes.scene", count - 1 - i)));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(only_colours_lights_and_cameras_leave_the_shape_as_it_is),
        CASE(a_skin_is_meshed_again_only_when_its_shape_changes),
        CASE(a_kept_obj_file_builds_what_a_read_one_does),
        CASE(the_order_of_a_batch_changes_none_of_its_pictures),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
