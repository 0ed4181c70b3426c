/* Files as editors, spreadsheets and Windows save them. */
#include "support/support.h"

#include <iconv.h>

#define CLEAN                                                                                      \
    "{'title': 'Café', 'parts': {'left_ear': {'shape': 'cone', 'height': 0.25, 'radius': 0.1, "   \
    "'color': '#ffaa00'},\n'tip': {'shape': 'ball', 'on': 'left_ear', 'end': true, 'radii': "      \
    "0.05, 'color': 'tangerine'}}}"
#define TYPED                                                                                      \
    "{'Title': 'Café', 'PARTS': {'left_ear': {'Shape': 'Cone', 'height': '0.25', 'radius': ' "    \
    ".1', 'color': '#FA0',},\n\n/* a */ 'tip': {'shape': 'ball', 'on': 'Left-Ear', 'end': "        \
    "'true', 'radii': 5e-2, 'color': 'Tangerine'},},} // b"
#define FOLDER "mes créatures"

static const char *const encodings[] = {"UTF-8", "UTF-16LE", "UTF-16BE"};

/* With a byte order mark, CRLF and blank lines around it. */
static void save(const char *path, const char *json, const char *encoding) {
    write_json("plain", json);
    Outcome lines =
        shell("printf '\\357\\273\\277'; { echo; cat plain; echo; echo; } | sed 's/$/\\r/'");
    char *in = (char *)lines.out;
    size_t left = strlen(in);
    char converted[4096];
    char *out = converted;
    iconv_t converter = iconv_open(encoding, "UTF-8");
    assert_int_equal(iconv(converter, &in, &left, &out, &(size_t){sizeof converted}), 0);
    iconv_close(converter);
    assert_ok(file_write(path, (Bytes){converted, (size_t)(out - converted)}, &error));
}

/* A locale with a decimal comma, which not every machine has. */
static void speak_german(void) {
    Outcome made = shell("localedef -i de_DE -f UTF-8 ./de_DE.UTF-8 && LOCPATH=$PWD "
                         "LC_ALL=de_DE.UTF-8 env printf %%.1f 1");
    assert_string_equal(made.out, "1,0");
}

static const char *scene_from(const char *words, const char *path) {
    Outcome outcome = shell("LOCPATH=$PWD LC_ALL=de_DE.UTF-8 \"$B\" %s --json", words);
    EXPECT(outcome.status == 0, "%s: %s%s", words, outcome.err, outcome.out);
    return text_at(json_reread(outcome.out, &arena, &error), format("%shashes.scene", path));
}

TEST(every_kind_of_file_gives_what_the_clean_one_does_in_any_locale) {
    write_json("profiles/kit.json", CLEAN);
    write_json("hop.json", "[{'at': 0.25, 'do': 'hop'}]");
    write_json("golden/suite.json", "{'cases': {'kit': {'kind': 'render', 'size': '32x32', 'time': "
                                    "0.5, 'events': [{'at': 0.25, 'do': 'hop'}]}}}");
    const char *clean = text_at(
        bestiary(0, "render kit --size 32x32 --time 0.5 --events hop.json").json, "hashes.scene");
    bestiary(1, "check --rules=false");
    bestiary(0, "approve --all");
    speak_german();
    for (int i = 0; i < COUNT_OF(encodings); i++) {
        save(FOLDER "/Kit.JSON", TYPED, encodings[i]);
        save("le saut é.json", "[{'At': '0.25', 'do': 'HOP',},] // c", encodings[i]);
        save("golden/suite.json",
             "{'Cases': {'kit': {'kind': 'Render', 'size': '32 X 32', 'time': '0.5', // "
             "d\n'events': {'at': 0.25, 'do': 'hop'}},}}",
             encodings[i]);
        save("lot é.jsonl",
             "// e\n{'profile': '" FOLDER
             "/Kit.JSON', 'size': '32x32', 'Time': '0.5', 'events': [{'at': 0.25, 'do': 'hop'}],}",
             encodings[i]);
        assert_string_equal(scene_from("render KIT --profiles '" FOLDER
                                       "' --size 32x32 --time 0.5 --events 'le saut é.json'",
                                       ""),
                            clean);
        assert_string_equal(
            scene_from("check --rules=false --profiles '" FOLDER "'", "cases.0.tiles.0."), clean);
        assert_string_equal(scene_from("batch 'lot é.jsonl'", "results.0."), clean);
    }
}

TEST(a_slip_is_named_with_its_place) {
    static const char *const slips[][2] = {
        {"'radii': 0.2, 'radii': 0.3", "given twice"},
        {"'radii': 0.2, 'colour': 'red'", "did you mean \"color\""},
        {"“radii”: 0.2", "curly quote"},
        {"'radii': 0,2", "decimal"},
        {"'radii': '0,2'", "decimal"},
        {"'radii': 0.2, 'at': [0,5, 1, 0]", "3 numbers"}};
    for (int i = 0; i < COUNT_OF(slips); i++) {
        write_json("p.json", format("{'parts': {'a': {'shape': 'ball',\n%s}}}", slips[i][0]));
        Outcome outcome = bestiary(2, "validate p.json");
        assert_contains(outcome.err, "p.json:2:");
        assert_contains(outcome.err, slips[i][1]);
    }
}

TEST(a_golden_may_be_recompressed_but_a_pointer_or_a_jpeg_is_named) {
    write_json("profiles/kit.json", CLEAN);
    write_json(
        "golden/suite.json",
        "{'cases': {'kit': {'kind': 'render', 'size': '24x24', 'aa': 'none', 'view': 'front'}}}");
    bestiary(1, "check --rules=false");
    bestiary(0, "approve --all");
    Outcome optimised = shell("optipng -quiet -force -strip all -i1 golden/kit/*.png && ! cmp "
                              "out/kit/front.png golden/kit/front.png");
    EXPECT(optimised.status == 0, "%s", optimised.err);
    assert_near(number_at(bestiary(0, "check --rules=false").json, "cases.0.tiles.0.flip_mean"), 0,
                0);

    write_json("golden/kit/front.png", "version https://git-lfs.github.com/spec/v1\n");
    assert_contains(text_at(bestiary(1, "check --rules=false").json, "cases.0.tiles.0.message"),
                    "Git LFS pointer");
    write_json("photo.png", "\xFF\xD8\xFF\xE0");
    assert_contains(bestiary(2, "diff photo.png out/kit.png").err,
                    "photo.png: not a readable PNG but a JPEG");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(every_kind_of_file_gives_what_the_clean_one_does_in_any_locale),
        CASE(a_slip_is_named_with_its_place),
        CASE(a_golden_may_be_recompressed_but_a_pointer_or_a_jpeg_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
