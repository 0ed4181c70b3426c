/* Willem van Schaik's PngSuite is not part of the project. Put it, with each picture as 8-bit RGBA
 * under plain/, in shared/pngsuite beside the checkout. */
#include "support/support.h"

#define SUITE SOURCE_FOLDER "/../shared/pngsuite"

TEST(every_picture_equals_its_plain_copy) {
    NameList files;
    assert_ok(folder_list(&files, SUITE "/plain", &arena, &error));
    assert_true(files.count > 100);
    for (int i = 0; i < files.count; i++) {
        Image read = read_png(format(SUITE "/%s", files.names[i]));
        Image plain = read_png(format(SUITE "/plain/%s", files.names[i]));
        assert_true(read.width == plain.width && read.height == plain.height);
        for (int n = 0; n < read.width * read.height; n++) {
            bool both_clear = read.pixels[n].a == 0 && plain.pixels[n].a == 0;
            EXPECT(both_clear || memcmp(&read.pixels[n], &plain.pixels[n], sizeof(Color)) == 0,
                   "%s differs at pixel %d", files.names[i], n);
        }
    }
}

int main(void) {
    enum {
        SKIPPED = 77
    };
    const struct CMUnitTest tests[] = {CASE(every_picture_equals_its_plain_copy)};
    return folder_exists(SUITE) ? cmocka_run_group_tests(tests, NULL, NULL) : SKIPPED;
}
