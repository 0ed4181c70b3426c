#include "support/support.h"

#define OURS "--golden '" SOURCE_FOLDER "/golden' --profiles '" SOURCE_FOLDER "/profiles'"

/* Up to the scene, results are the same bits on every machine and from every compiler. */
TEST(the_shipped_suite_passes_with_the_committed_hashes) {
    static const char *const stages[] = {"profile", "geometry", "state", "scene"};
    Outcome check = bestiary(0, "check " OURS);
    for (const cJSON *entry = at(check.json, "cases.0"); entry; entry = entry->next) {
        JsonDocument manifest;
        assert_ok(json_load(
            &manifest, format(SOURCE_FOLDER "/golden/%s/manifest.json", text_at(entry, "name")),
            &arena, &error));
        for (const cJSON *tile = at(entry, "tiles.0"); tile; tile = tile->next) {
            const cJSON *approved = json_get(at(manifest.root, "tiles"), text_at(tile, "name"));
            for (int i = 0; i < COUNT_OF(stages); i++) {
                const char *path = format("hashes.%s", stages[i]);
                EXPECT(strcmp(text_at(tile, path), text_at(approved, path)) == 0, "%s/%s: %s moved",
                       text_at(entry, "name"), text_at(tile, "name"), path);
            }
        }
    }
    assert_true(file_exists("out/fox_cub.png"));
}

TEST(the_fox_passes_on_a_stand_in_for_another_processor) {
    Outcome check = shell("GALLIUM_OVERRIDE_CPU_CAPS=sse4.1 MESA_SHADER_CACHE_DISABLE=true \"$B\" "
                          "check fox_cub " OURS);
    EXPECT(check.status == 0, "%s%s", check.out, check.err);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(the_shipped_suite_passes_with_the_committed_hashes),
        CASE(the_fox_passes_on_a_stand_in_for_another_processor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
