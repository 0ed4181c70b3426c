#include "support/support.h"

TEST(pixels_and_note_survive_both_efforts) {
    PngFile file = {.note = "{\"é\": 1}"};
    assert_ok(image_make(&file.image, 37, 5, &arena, &error));
    for (int i = 0; i < 4 * 37 * 5; i++) {
        ((uint8_t *)file.image.pixels)[i] = (uint8_t)(i * 7);
    }
    for (PngEffort effort = PNG_EFFORT_FAST; effort <= PNG_EFFORT_SMALL; effort++) {
        PngFile again;
        assert_ok(png_file_save("a.png", &file, effort, &error) &&
                  png_file_load(&again, "a.png", &arena, &error));
        assert_memory_equal(again.image.pixels, file.image.pixels, sizeof(Color) * 37 * 5);
        assert_string_equal(again.note, file.note);
    }
}

TEST(what_is_not_a_png_is_named) {
    static const char *const cases[][2] = {
        {"\xFF\xD8\xFF\xE0 JFIF....", "JPEG"},
        {"version https://git-lfs.github.com/spec/v1", "Git LFS"},
        {"", "empty"},
        {"\x89PNG\r\n\x1A\ncut", "ends too soon"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        PngFile file;
        assert_refused(
            png_file_decode(&file, (Bytes){cases[i][0], strlen(cases[i][0])}, &arena, &error),
            ERROR_BAD_IMAGE, "");
        assert_contains(error.message, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(pixels_and_note_survive_both_efforts),
        CASE(what_is_not_a_png_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
