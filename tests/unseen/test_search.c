#include "support/support.h"

/* The only tile looks at its front, at rest. */
#define PET                                                                                        \
    "{'genes': {'coat': {'pick': ['orange', 'tan', 'gray']}, 'girth': {'between': [0.2, 0.3]}},"   \
    " 'colors': {'fur': 'coat'},"                                                                  \
    " 'parts': {'body': {'shape': 'ball', 'radii': 'girth', 'color': 'fur'},"                      \
    "  'horn': {'shape': 'ball', 'on': 'body', 'radii': [0.04, 0.15, 0.04], 'color': 'white',"     \
    "           'at': [0, 0.25, 0], 'facets': [8, 6]}},"                                           \
    " 'motions': {'nod': {'preset': 'sway', 'on': 'horn', 'amount': 30, 'hz': 1, 'state': "        \
    "'walk'}},"                                                                                    \
    " 'states': {'idle': {}, 'walk': {}, 'sit': {}},"                                              \
    " 'cameras': {'hero': {'azimuth': 60}},"                                                       \
    " 'variants': {'pale': {'parts': {'horn': {'color': 'pink'}}}}}"
#define REAR_SPOT                                                                                  \
    "'parts': {'body': {'paint': {'spot': {'kind': 'patch', 'at': [0, 0, -0.25], 'radii': 0.1,"    \
    " 'color': 'blue'}}}}"

static void edit(const char *members) {
    write_json("profiles/pet.json",
               format("{'extends': 'base/pet.json'%s%s}", members[0] ? ", " : "", members));
}

static void approve_first(const char *profile) {
    write_json("profiles/base/pet.json", profile);
    edit("");
    write_json("golden/suite.json",
               "{'cases': {'pet': {'profile': 'pet', 'kind': 'render',"
               " 'view': 'front', 'size': '48x48', 'gene': {'coat': 'tan'}}}}");
    bestiary(1, "check --rules=false");
    bestiary(0, "approve pet");
}

/* Expects that the tile passes, and that the first unseen change says both of these. */
static const cJSON *expect_unseen(const char *members, const char *where, const char *cause) {
    edit(members);
    const cJSON *result = at(bestiary(1, "check --rules=false").json, "cases.0");
    assert_string_equal(text_at(result, "tiles.0.verdict"), "pass");
    assert_contains(text_at(result, "unseen.0.message"), where);
    assert_contains(text_at(result, "unseen.0.message"), cause);
    return at(result, "unseen.0");
}

static void expect_nothing(void) {
    bestiary(0, "check --rules=false");
    bestiary(0, "determinism pet --seeds 1");
}

TEST(a_change_behind_comes_with_pictures_and_the_request_that_shows_it) {
    approve_first(PET);
    const cJSON *change =
        expect_unseen(REAR_SPOT, "the body differs", "`parts.body.paint` was added");
    assert_null(change->next);
    assert_true(file_exists("out/pet/unseen-1.heat.png"));
    assert_ok(file_write("again.jsonl",
                         bytes_of(json_compact(at(change, "request"), &arena, &error)), &error));
    bestiary(0, "batch again.jsonl -o again");
    bestiary(0, "diff again/line-1.png out/pet/unseen-1.png");
    bestiary(1, "diff again/line-1.png out/pet/unseen-1.golden.png");
    bestiary(1, "determinism pet --seeds 1");

    bestiary(0, "approve pet");
    expect_nothing();
    assert_false(file_exists("golden/pet/unseen-1.png"));
}

TEST(motion_is_watched_in_every_state_and_after_events) {
    approve_first(PET);
    expect_unseen("'motions': {'nod': {'hz': 5}}", "walk, ", "`motions.nod.hz` went from 1 to 5");
    expect_unseen("'hop_height': 5", "after a hop", "`hop_height`");
}

/* The bubble rests inside the body, and has a spot on its far side. */
#define BUBBLE                                                                                     \
    "{'genes': {'coat': {'pick': ['tan']}}, 'states': {'idle': {}, 'puff': {}},"                   \
    " 'parts': {'body': {'shape': 'ball', 'radii': 0.3, 'color': 'coat'},"                         \
    "  'bubble': {'shape': 'ball', 'on': 'body', 'radii': 0.1, 'paint':"                           \
    "   {'spot': {'kind': 'patch', 'at': [0, 0, -0.1], 'radii': 0.03, 'color': 'red'}}}},"         \
    " 'motions': {'out': {'preset': 'keys', 'on': 'bubble', 'state': 'puff', 'keys': [%s]}}}"
#define GROWS "{'scale': 0.01, 'shift': [0, 0.5, 0]}, {'at': 0.5, 'shift': [0, 0.5, 0]}"
#define SLIDES "{}, {'at': 0.5, 'shift': [0, 0.5, 0]}"

TEST(a_part_that_a_state_brings_out_is_seen_from_all_round) {
    const char *moves[] = {GROWS, SLIDES};
    for (int i = 0; i < COUNT_OF(moves); i++) {
        approve_first(format(BUBBLE, moves[i]));
        expect_unseen("'parts': {'bubble': {'paint': {'spot': {'color': 'blue'}}}}", "puff, ",
                      "the bubble differs");
    }
}

/* At its start the bubble is a speck in one version, and inside the body in the other. */
TEST(a_motion_that_differs_most_while_it_is_hidden_is_found_at_another_moment) {
    approve_first(format(BUBBLE, GROWS));
    expect_unseen("'motions': {'out': {'keys': [" SLIDES "]}}", "puff, ", "`motions.out.keys");
}

TEST(a_motion_that_only_a_variant_lays_bare_is_found) {
    approve_first("{'genes': {'coat': {'pick': ['tan']}}, 'states': {'idle': {}, 'puff': {}},"
                  " 'parts': {'body': {'shape': 'ball', 'radii': 0.3, 'color': 'coat'},"
                  "  'rod': {'shape': 'ball', 'on': 'body', 'radii': [0.02, 0.2, 0.02]}},"
                  " 'motions': {'rock': {'preset': 'sway', 'on': 'rod', 'state': 'puff'}},"
                  " 'variants': {'thin': {'parts': {'body': {'radii': 0.1}}}}}");
    expect_unseen("'motions': {'rock': {'amount': 50}}", "variant thin, puff, ", "rock.amount");
}

TEST(cameras_and_detail_levels_are_looked_through) {
    approve_first(PET);
    expect_unseen("'cameras': {'hero': {'azimuth': 120}}", "the camera hero", "60 to 120");
    const cJSON *change =
        expect_unseen("'lod': {'above_pixels': [5000, 4000]}", "detail level changed", "`lod");
    assert_null(change->next);
}

TEST(every_option_range_end_and_variant_is_built) {
    approve_first(PET);
    expect_unseen("'colors': {'fur': 'coat == gray ? blue : coat'}", "coat gray", "`colors.fur`");
    expect_unseen("'parts': {'horn': {'color': 'girth > 0.299 ? red : white'}}", "girth 0.3",
                  "the horn differs");
    expect_unseen("'variants': {'pale': {'parts': {'horn': {'color': 'green'}}}}", "variant pale",
                  "`variants.pale.parts.horn.color`");
    expect_unseen("'genes': {'coat': {'pick': {'orange': 1, 'tan': 1, 'gray': 1.2}}}", "seed ",
                  "`genes.coat.pick`");
}

TEST(a_variant_is_tried_with_each_gene_and_through_its_own_cameras) {
    approve_first(PET);
    expect_unseen(
        "'variants': {'pale': {'parts': {'horn': {'color': 'girth > 0.299 ? red : pink'}}}}",
        "variant pale, girth 0.3", "`variants.pale.parts.horn.color`");
    edit("'colors': {'tip': 'pink'}, 'variants': {'pale': {'parts': {'horn': {'color': 'tip'}},"
         " 'cameras': {'own': {'azimuth': 10, 'zoom': 2}}}}");
    bestiary(1, "check --rules=false");
    bestiary(0, "approve pet");
    const char *form = "'colors': {'tip': '%s'}, 'variants': {'pale': {'parts': {'horn': {'color': "
                       "'tip'}}, 'cameras': {'own': {'azimuth': %d, 'zoom': 2}}}}";
    expect_unseen(format(form, "coat == gray ? blue : pink", 10), "variant pale, coat gray",
                  "`colors.tip`");
    expect_unseen(format(form, "pink", 100), "variant pale, through the camera own", "10 to 100");
}

TEST(what_the_variant_of_a_case_overrides_is_searched_without_it) {
    approve_first(PET);
    write_json("golden/suite.json", "{'cases': {'pet': {'profile': 'pet', 'kind': 'render',"
                                    " 'view': 'front', 'size': '48x48', 'variant': 'pale'}}}");
    bestiary(1, "check --rules=false");
    bestiary(0, "approve pet");
    edit("'description': 'A pet.'");
    expect_nothing();
    const cJSON *found = expect_unseen("'parts': {'horn': {'color': 'green'}}", "with no variant, ",
                                       "`parts.horn.color`");
    assert_null(json_get(at(found, "request"), "variant"));
    bestiary(0, "approve pet");
    edit("'parts': {'horn': {'color': 'green'}, 'body': {'paint': {'spot': {'kind': 'patch',"
         " 'at': [0, 0, -0.25], 'radii': 0.1, 'color': 'blue'}}}}");
    assert_int_equal(
        cJSON_GetArraySize(at(bestiary(1, "check --rules=false").json, "cases.0.unseen")), 1);
}

static void approve_a_tail(const char *of_tail, const char *more) {
    approve_first(format("{'genes': {'coat': {'pick': ['tan']}}, 'parts': {'body': {'shape': "
                         "'ball', 'radii': 0.15, 'color': 'coat'}, 'tail': {'shape': 'ball', 'on': "
                         "'body', 'radii': 0.05, %s}}, %s}",
                         of_tail, more));
}

TEST(a_camera_that_is_aimed_at_another_part_is_watched_in_motion) {
    approve_a_tail("'at': [0, 0, 0]",
                   "'cameras': {'close': {'aim': 'body'}}, 'motions': {'up': "
                   "{'preset': 'bob', 'on': 'tail', 'amount': 0.05, 'hz': 1, 'state': 'bob'}}");
    expect_unseen("'cameras': {'close': {'aim': 'tail'}}", "bob, ", "`cameras.close.aim`");
}

TEST(a_part_that_comes_out_only_in_a_variant_is_seen) {
    approve_a_tail(
        "'color': 'red'",
        "'variants': {'bold': {'motions': {'out': {'preset': 'keys', 'on': "
        "'tail', 'state': 'show', 'hz': 1, 'keys': [{}, {'shift': [0, 0.25, 0]}, {}]}}}}");
    expect_unseen("'parts': {'tail': {'color': 'green'}}", "variant bold, show",
                  "`parts.tail.color`");
}

TEST(a_part_that_a_cover_or_a_stride_lays_bare_is_seen) {
    const char *motion =
        "'motions': {'m': {'preset': 'keys', 'hz': 1, %s, 'keys': [{}, {%s}, {}]}}";
    approve_a_tail("'color': 'red'",
                   format(motion, "'on': 'tail', 'by_stride': true", "'shift': [0, 0.25, 0]"));
    expect_unseen("'parts': {'tail': {'color': 'green'}}", "after a forward", "`parts.tail.color`");
    approve_a_tail("'at': [0, 0, -0.17], 'color': 'red'}, 'shell': {'shape': 'ball', 'on': 'body', "
                   "'at': [0, 0, -0.17], 'radii': 0.07",
                   format(motion, "'on': 'shell', 'state': 'bare'", "'scale': 0"));
    expect_unseen("'parts': {'tail': {'color': 'green'}}", "bare, ", "`parts.tail.color`");
}

TEST(each_part_that_comes_out_is_seen_at_its_own_moment) {
    const char *swing = "'motions': {'m': {'preset': 'bob', 'on': 'tail', 'state': 'out', "
                        "'axis': 'z', 'amount': 0.09, 'hz': 1}}";
    approve_a_tail("'at': [0, 0, -0.05], 'color': 'red'", swing);
    expect_unseen("'parts': {'tail': {'color': 'green'}}", "out, 0.7", "`parts.tail.color`");
    approve_a_tail("'at': [0.05, 0, 0], 'mirror': true, 'color': 'red'",
                   "'motions': {'m': {'preset': 'keys', 'on': 'tail', 'state': 'out', 'hz': 1, "
                   "'mirror_phase': 0.5, 'keys': [{}, {'shift': [0, 0, -0.2]}, {}, {}]}}");
    expect_unseen("'parts': {'tail': {'color': 'side < 0 ? green : red'}}", "out, ", "tail");
    expect_unseen("'parts': {'tail': {'color': 'side > 0 ? green : red'}}", "out, ", "tail");
    approve_a_tail("'color': 'red'",
                   "'motions': {'m': {'preset': 'keys', 'on': 'tail', 'state': 'out', 'hz': 0.05, "
                   "'keys': [{'at': 0}, {'at': 0.805}, {'at': 0.81, 'shift': [0, 0, -0.2]}, "
                   "{'at': 0.815}]}}");
    expect_unseen("'parts': {'tail': {'color': 'green'}}", "out, 16.2 s", "`parts.tail.color`");
}

TEST(a_soft_body_is_watched_for_longer_in_a_state_that_was_edited) {
    approve_first(
        "{'genes': {'coat': {'pick': ['tan']}}, 'scale': 0.01, 'physics': {'cells': 60}, "
        "'parts': {'body': {'shape': 'ball', 'radii': [7, 6, 8], 'color': 'coat'}, "
        "'leg': {'shape': 'rod', 'on': 'body', 'at': [5, -3, '3 - 6 * i'], 'mirror': true, "
        "'rotate': [88, '60 + 60 * i', 0], 'row': {'count': 2}, 'length': 10, "
        "'radius': 0.9}}, 'states': {'idle': {'events': [{'do': 'wander'}]}}}");
    expect_unseen("'states': {'idle': {'events': [{'do': 'wander', 'wait': [8, 12]}]}}", "idle, ",
                  "`states.idle.events.0.wait`");
}

TEST(a_marking_that_only_peeps_out_at_rest_is_seen_when_a_state_bares_it) {
    static const char *const bare[] = {"'shift': [0, 0.3, 0]", "'scale': 0"};
    for (int i = 0; i < COUNT_OF(bare); i++) {
        approve_first(format(
            "{'genes': {'coat': {'pick': ['tan']}}, 'parts': {'body': {'shape': 'ball', 'color': "
            "'coat', 'radii': [0.2, 0.18, 0.25], 'paint': {'spot': {'kind': 'patch', 'radii': "
            "0.05, "
            "'at': [0, 0.15, 0.12], 'color': 'red'}}}, 'head': {'shape': 'ball', 'on': 'body', "
            "'at': [0, 0.2, 0.15], 'radii': 0.13}}, 'motions': {'m': {'preset': 'keys', "
            "'on': 'head', 'state': 'pop', 'keys': [{}, {%s}, {}]}}}",
            bare[i]));
        expect_unseen("'parts': {'body': {'paint': {'spot': {'color': 'blue'}}}}", "pop, ",
                      "`parts.body.paint.spot.color`");
        shell("rm -r golden");
    }
}

TEST(the_order_in_which_events_at_different_times_are_listed_does_not_matter) {
    const char *form =
        "{'genes': {'coat': {'pick': ['tan']}}, 'parts': {'body': {'shape': 'ball', 'radii': 0.2, "
        "'color': 'coat'}, 'leg': {'shape': 'limb', 'on': 'body', 'at': [0.1, -0.1, 0], "
        "'mirror': true, 'length': 0.18, 'radius': 0.04}}, 'motions': {'step': {'preset': 'gait', "
        "'on': 'leg', 'planted': true}}, 'states': {'romp': {'events': [%s]}}}";
    approve_first(format(form, "{'do': 'forward'}, {'do': 'hop', 'at': 2}"));
    write_json("profiles/base/pet.json", format(form, "{'do': 'hop', 'at': 2}, {'do': 'forward'}"));
    expect_nothing();
}

TEST(strokes_that_show_only_from_behind_are_seen) {
    approve_a_tail("'at': [0, 0, -0.17]", "'ink': {'style': 'stroke'}");
    expect_unseen("'ink': {'interior': 0}", "from behind", "`ink.interior`");
}

TEST(hair_that_trails_differently_only_at_a_walk_is_seen) {
    approve_a_tail("'at': [0, 0, -0.17], 'coat': {'kind': 'hair', 'length': 0.04}",
                   "'walking': {'speed': 0.3}");
    expect_unseen("'parts': {'tail': {'coat': {'inertia': 0.3}}}", "after a forward", "inertia");
}

TEST(a_change_of_speed_is_seen_from_a_camera_that_stands_still) {
    approve_first(
        "{'genes': {'coat': {'pick': ['tan']}}, 'parts': {'body': {'shape': 'ball', "
        "'radii': 0.2}}, 'cameras': {'post': {'position': [3, 1, 2], 'target': [0, 0.2, 0]}}}");
    expect_unseen("'walking': {'speed': 2}", "through the camera post: ", "`walking.speed`");
}

TEST(a_rare_blink_is_waited_for) {
    approve_first("{'genes': {'coat': {'pick': ['tan']}}, 'parts': {'body': {'shape': 'ball', "
                  "'radii': 0.2}, 'face': {'shape': 'face', 'on': 'body', 'eyes': "
                  "{'blink_interval': [90, 90]}}}}");
    expect_unseen("'parts': {'face': {'eyes': {'blink_interval': [0, 0]}}}", "idle, 90.",
                  "blink_interval");
}

TEST(an_edge_that_moves_by_less_than_a_pixel_is_drawn_again_larger) {
    approve_first("{'genes': {'coat': {'pick': ['tan']}},"
                  " 'parts': {'body': {'shape': 'ball', 'radii': 0.3, 'color': 'coat'},"
                  "  'pin': {'shape': 'cone', 'on': 'body', 'at': [0, 0.3, 0], 'height': 0.3,"
                  "   'rotate': [10, 0, 20], 'radius': 0.004, 'color': 'gray', 'outline': 0}}}");
    const cJSON *change =
        expect_unseen("'parts': {'pin': {'radius': 0.0041}}", "the pin differs", "0.0041");
    assert_string_equal(text_at(change, "request.size"), "512x512");
    edit("'parts': {'pin': {'radius': 0.0040001}}");
    bestiary(0, "check --rules=false");
}

TEST(a_thread_that_is_thinner_than_a_pixel_is_not_lost_in_rough_pictures) {
    approve_first("{'genes': {'coat': {'pick': ['tan']}},"
                  " 'parts': {'body': {'shape': 'ball', 'radii': 0.3, 'color': 'coat'},"
                  "  'thread': {'shape': 'box', 'on': 'body', 'at': [0, 0, -0.3], 'color': 'tan',"
                  "   'size': [0.001, 0.2, 0.001], 'outline': 0}}}");
    expect_unseen("'parts': {'thread': {'color': 'black'}}", "from ", "`parts.thread.color`");
}

/* Rough pictures leave out the eyes and the fur while they are the same in both. */
TEST(what_is_covered_passes_and_a_change_of_the_cover_does_not) {
    approve_first(
        "{'genes': {'coat': {'pick': ['tan']}},"
        " 'parts': {'body': {'shape': 'ball', 'radii': 0.3, 'color': 'coat', 'paint':"
        "   {'spot': {'kind': 'patch', 'at': [0.15, 0, 0.26], 'radii': 0.02, 'color': 'red'}}},"
        "  'face': {'shape': 'face', 'on': 'body',"
        "   'eyes': {'surface': [30, 0], 'size': [0.08, 0.08]}},"
        "  'tail': {'shape': 'ball', 'on': 'body', 'at': [0, 0, -0.4], 'radii': 0.08,"
        "   'coat': {'kind': 'fur'}}}}");
    edit("'parts': {'body': {'paint': {'spot': {'color': 'blue'}}}}");
    bestiary(0, "check --rules=false");
    expect_unseen("'parts': {'tail': {'coat': {'root_shade': 0.1}}}", "the tail differs",
                  "root_shade");
}

/* The slowest motion sets the moments that a camera is fitted to, even when it moves nothing. */
TEST(an_edit_that_moves_only_the_automatic_framing_is_found) {
    approve_first("{'genes': {'coat': {'pick': ['tan']}},"
                  " 'parts': {'body': {'shape': 'box', 'size': [0.1, 0.6, 0.1], 'color': 'coat'}},"
                  " 'motions': {'rock': {'preset': 'sway', 'on': 'body', 'amount': 40, 'hz': 1},"
                  "  'hold': {'preset': 'keys', 'on': 'body', 'hz': 0.4,"
                  "   'keys': [{'turn': [5, 0, 0]}, {'turn': [5, 0, 0]}]}}}");
    expect_unseen("'motions': {'hold': {'hz': 0.2}}", "automatic framing", "`motions.hold.hz`");
}

TEST(what_came_or_went_is_named) {
    approve_first(PET);
    expect_unseen("'states': {'sit': null}", "the state sit is gone", "`states.sit`");
    expect_unseen("'states': {'doze': {}}", "the state doze is new", "`states.doze`");
    expect_unseen("'variants': {'pale': null}", "the variant pale is gone", "was removed");
    expect_unseen("'variants': {'dark': {'colors': {'fur': 'black'}}}", "the variant dark is new",
                  "was added");
    expect_unseen("'cameras': {'hero': null}", "the camera hero is gone", "`cameras.hero`");
}

TEST(an_edit_that_shows_nowhere_passes_check_and_determinism) {
    approve_first(PET);
    edit("'description': 'A pet.', 'motions': {'nod': {'hz': '0.5 + 0.5'}}");
    expect_nothing();
    edit("'parts': {'heart': {'shape': 'ball', 'on': 'body', 'radii': 0.05, 'color': 'red'}}");
    expect_nothing();
}

TEST(a_reordering_passes_unless_it_shows_and_is_then_named) {
#define ONE_GENE(pick, part)                                                                       \
    "{'genes': {'coat': {'pick': {" pick "}}}, 'parts': {'body': {" part "}}}"
    approve_first(ONE_GENE("'tan': 1, 'blue': 1", "'shape': 'ball', 'radii': 1, 'color': 'coat'"));
    write_json("profiles/base/pet.json",
               ONE_GENE("'tan': 1, 'blue': 1", "'color': 'coat', 'radii': 1, 'shape': 'ball'"));
    expect_nothing();
    write_json("profiles/base/pet.json",
               ONE_GENE("'blue': 1, 'tan': 1", "'shape': 'ball', 'radii': 1, 'color': 'coat'"));
    expect_unseen("", "seed ", "`genes.coat.pick` went from [\"tan\", \"blue\"] to");
}

TEST(a_failure_is_printed_whole_beside_rules_that_have_no_speed) {
    approve_first(PET);
    edit(REAR_SPOT);
    Outcome printed = shell("\"$B\" check");
    assert_contains(printed.out, "unseen-1");
    assert_string_equal(printed.err, "");
}

#define BOX_FACES "f 1 2 4 3\nf 5 7 8 6\nf 1 5 6 2\nf 3 4 8 7\nf 1 3 7 5\nf 2 6 8 4\n"

static void write_box(double back) {
    const char *text = "";
    for (int i = 0; i < 8; i++) {
        text = format("%sv %d %d %g\n", text, i & 4 ? 1 : -1, i & 2 ? 1 : -1, i & 1 ? 1 : back);
    }
    assert_ok(file_write("profiles/base/box.obj", bytes_of(format("%s" BOX_FACES, text)), &error));
}

TEST(the_goldens_keep_a_copy_of_each_file_to_compare_with) {
    write_json("profiles/base/pet.json", "{}");
    write_box(-1);
    approve_first("{'genes': {'coat': {'pick': ['tan']}}, 'cameras': {'front': {'elevation': 0}},"
                  " 'parts': {'body': {'shape': 'mesh', 'file': 'box.obj', 'color': 'coat'}}}");
    assert_int_equal(shell("sed -i 's/$/\\r/' profiles/base/box.obj").status, 0);
    expect_nothing();
    write_box(-1.1);
    expect_unseen("", "the body differs", "box.obj");
    bestiary(0, "approve pet");
    assert_string_equal(shell("ls golden/pet/*.file | wc -l").out, "1\n");
    expect_nothing();
    shell("echo 'version https://git-lfs.github.com/spec/v1' | tee golden/pet/*.file >/dev/null");
    write_box(-1);
    expect_unseen("", "box.obj has changed", "git lfs pull");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(a_change_behind_comes_with_pictures_and_the_request_that_shows_it),
        CASE(motion_is_watched_in_every_state_and_after_events),
        CASE(a_part_that_a_state_brings_out_is_seen_from_all_round),
        CASE(a_motion_that_differs_most_while_it_is_hidden_is_found_at_another_moment),
        CASE(a_motion_that_only_a_variant_lays_bare_is_found),
        CASE(cameras_and_detail_levels_are_looked_through),
        CASE(every_option_range_end_and_variant_is_built),
        CASE(a_variant_is_tried_with_each_gene_and_through_its_own_cameras),
        CASE(a_camera_that_is_aimed_at_another_part_is_watched_in_motion),
        CASE(a_part_that_comes_out_only_in_a_variant_is_seen),
        CASE(a_part_that_a_cover_or_a_stride_lays_bare_is_seen),
        CASE(what_the_variant_of_a_case_overrides_is_searched_without_it),
        CASE(each_part_that_comes_out_is_seen_at_its_own_moment),
        CASE(a_soft_body_is_watched_for_longer_in_a_state_that_was_edited),
        CASE(a_marking_that_only_peeps_out_at_rest_is_seen_when_a_state_bares_it),
        CASE(the_order_in_which_events_at_different_times_are_listed_does_not_matter),
        CASE(strokes_that_show_only_from_behind_are_seen),
        CASE(hair_that_trails_differently_only_at_a_walk_is_seen),
        CASE(a_change_of_speed_is_seen_from_a_camera_that_stands_still),
        CASE(a_rare_blink_is_waited_for),
        CASE(an_edge_that_moves_by_less_than_a_pixel_is_drawn_again_larger),
        CASE(a_thread_that_is_thinner_than_a_pixel_is_not_lost_in_rough_pictures),
        CASE(what_is_covered_passes_and_a_change_of_the_cover_does_not),
        CASE(an_edit_that_moves_only_the_automatic_framing_is_found),
        CASE(what_came_or_went_is_named),
        CASE(an_edit_that_shows_nowhere_passes_check_and_determinism),
        CASE(a_reordering_passes_unless_it_shows_and_is_then_named),
        CASE(a_failure_is_printed_whole_beside_rules_that_have_no_speed),
        CASE(the_goldens_keep_a_copy_of_each_file_to_compare_with),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
