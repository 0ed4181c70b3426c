#include "support/support.h"

#include "fuzz/targets.h"

/* A file named good... is a seed, which must be accepted. The others are what fuzzing has found. */
TEST(every_kept_input_is_read_or_refused_cleanly) {
    for (const FuzzTarget *target = fuzz_targets; target < fuzz_targets + FUZZ_TARGETS; target++) {
        const char *folder = format(SOURCE_FOLDER "/tests/fuzz/cases/%s", target->name);
        NameList files;
        assert_ok(folder_list(&files, folder, &arena, &error) && files.count > 0);
        for (int i = 0; i < files.count; i++) {
            Bytes input;
            assert_ok(file_read(&input, format("%s/%s", folder, files.names[i]), JSON_MAX_BYTES,
                                &arena, &error));
            EXPECT(fuzz_try(target, input) || strncmp(files.names[i], "good", 4) != 0,
                   "%s/%s is refused", target->name, files.names[i]);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(every_kept_input_is_read_or_refused_cleanly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
