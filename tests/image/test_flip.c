#include "support/support.h"

#include "image/flip.h"

#include <stdlib.h>

#define CASES SOURCE_FOLDER "/tests/image/diff-cases"

/* The means in cases.tsv are from NVIDIA's FLIP 1.6. */
TEST(each_pair_gets_its_verdict_and_the_reference_tools_mean) {
    char *rest = strchr(read_file(CASES "/cases.tsv"), '\n');
    int count = 0;
    for (const char *reference; (reference = strtok_r(NULL, "\t\n", &rest)); count++) {
        const char *test = strtok_r(NULL, "\t\n", &rest);
        const char *verdict = strtok_r(NULL, "\t\n", &rest);
        const char *mean = strtok_r(NULL, "\t\n", &rest);
        Outcome diff = bestiary(strcmp(verdict, "pass") != 0, "diff '" CASES "/%s' '" CASES "/%s'",
                                reference, test);
        assert_string_equal(text_at(diff.json, "verdict"), verdict);
        if (strcmp(mean, "-") != 0) {
            assert_near(number_at(diff.json, "flip_mean"), strtod(mean, NULL), 1e-4);
        }
    }
    assert_int_equal(count, 28);
}

static Image flat(int width, int height, Color color) {
    Image image;
    assert_ok(image_make(&image, width, height, &arena, &error));
    image_fill(&image, color);
    return image;
}

TEST(green_against_blue_is_the_largest_error_at_any_size) {
    for (int side = 1; side < 300; side = 3 * side + 1) {
        Image green = flat(side, side + 2, (Color){0, 255, 0, 255});
        Image blue = flat(side, side + 2, (Color){0, 0, 255, 255});
        FlipMap map;
        assert_ok(flip_compare(&map, &green, &blue, &arena, &error));
        assert_near(map.mean, 1, 1e-3);
        assert_near(map.worst_window, 1, 1e-3);
    }
}

TEST(a_speck_scores_the_same_wherever_it_falls_among_the_blocks) {
    Image reference = flat(300, 230, (Color){200, 200, 200, 255});
    FlipMap first = {0};
    for (int shift = 0; shift < 48; shift++) {
        Image test = flat(300, 230, (Color){200, 200, 200, 255});
        image_row(&test, 72 + shift)[104 + shift] = (Color){0, 0, 0, 255};
        FlipMap map;
        assert_ok(flip_compare(&map, &reference, &test, &arena, &error));
        first = shift == 0 ? map : first;
        assert_true(map.worst_window > 0);
        assert_near(map.worst_window, first.worst_window, 1e-5);
        assert_near(map.mean / first.mean, 1, 1e-4);
    }
}

TEST(colour_under_full_transparency_does_not_count) {
    Image red = flat(20, 20, (Color){255, 0, 0, 0});
    Image blue = flat(20, 20, (Color){0, 0, 255, 0});
    FlipMap map;
    assert_ok(flip_compare(&map, &red, &blue, &arena, &error));
    assert_near(map.worst_window, 0, 0);
}

TEST(the_heat_map_is_bright_where_the_eye_was_lost) {
    Outcome diff = bestiary(1, "diff '" CASES "/plain_near.png' '" CASES
                               "/plain_near.no_eye.png' -o heat.png");
    Image heat = read_png("heat.png");
    Color worst = image_row(&heat, (int)number_at(diff.json, "worst_window_at.1") +
                                       4)[(int)number_at(diff.json, "worst_window_at.0") + 4];
    assert_true(worst.r > 240 && heat.pixels[0].r < 60);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(each_pair_gets_its_verdict_and_the_reference_tools_mean),
        CASE(green_against_blue_is_the_largest_error_at_any_size),
        CASE(a_speck_scores_the_same_wherever_it_falls_among_the_blocks),
        CASE(colour_under_full_transparency_does_not_count),
        CASE(the_heat_map_is_bright_where_the_eye_was_lost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
