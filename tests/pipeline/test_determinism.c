#include "support/support.h"

static const char *const requests[] = {
    "'profile': 'fox_cub', 'seed': 1",
    "'profile': 'fox_cub', 'seed': 1, 'view': 'side'",
    "'profile': 'fox_cub', 'seed': 2, 'state': 'walk', 'time': 1.37, 'aa': 'msaa'",
    "'profile': 'fox_cub', 'seed': 3, 'lod': 'close', 'background': 'transparent', 'aa': 'none'",
    "'profile': {'parts': {'a': {'shape': 'box', 'size': 1}}}",
    "'kind': 'sheet', 'profile': 'fox_cub', 'layout': 'seeds', 'seeds': '1-5'",
    "'kind': 'sheet', 'profile': 'fox_cub', 'layout': 'views', 'seed': 4294967295",
};

static Hash hashes_in(const cJSON *result) {
    const cJSON *tiles = json_get(result, "tiles");
    Hash hash = tiles ? 0 : json_hash(0, at(result, "hashes"));
    for (const cJSON *tile = tiles ? tiles->child : NULL; tile; tile = tile->next) {
        hash = json_hash(hash, at(tile, "hashes"));
    }
    return hash;
}

/* Runs `count` requests from `first` on, stepping by `stride`, and holds each to `expected`.
 * Returns how many GL contexts it used. */
static double run_batch(Hash *expected, int first, int stride, int count, int threads) {
    const char *lines = "";
    for (int i = 0; i < count; i++) {
        lines = format("%s{%s, 'size': '%dx80'}\n", lines,
                       requests[(first + i * stride) % COUNT_OF(requests)],
                       60 + (first + i * stride) % COUNT_OF(requests) / 2);
    }
    write_json("batch.jsonl", lines);
    Outcome batch = bestiary(0, "batch batch.jsonl --device software --threads %d", threads);
    for (int i = 0; i < count; i++) {
        Hash *known = &expected[(first + i * stride) % COUNT_OF(requests)];
        Hash hash = hashes_in(at(batch.json, format("results.%d", i)));
        *known = *known ? *known : hash;
        assert_int_equal(hash, *known);
    }
    return number_at(batch.json, "contexts");
}

TEST(hashes_do_not_depend_on_threads_contexts_order_or_process) {
    Hash expected[COUNT_OF(requests)] = {0};
    for (int i = 0; i < COUNT_OF(requests); i++) {
        run_batch(expected, i, 1, 1, 1);
    }
    run_batch(expected, 0, 1, COUNT_OF(requests), 1);
    assert_int_equal(run_batch(expected, 6, 6, 3 * COUNT_OF(requests), 2), 1);
    assert_int_equal(run_batch(expected, 6, 6, COUNT_OF(requests), 8), 1);
    assert_int_equal(run_batch(expected, 3, 2, 10 * COUNT_OF(requests), 8), 3);
}

TEST(a_change_moves_the_hashes_from_its_own_stage_on) {
    static const char *const stages[] = {"profile", "geometry", "state", "scene", "pixels"};
    static const char *const cases[][2] = {
        {"--seed 2", "xxxxx"},    {"--set parts.body.color=sky", "x..xx"},
        {"--time 0.1", "..xxx"},  {"--view side", "...xx"},
        {"--lod close", ".x.xx"}, {"--set title=Kit", "x...."},
    };
    Outcome base = bestiary(0, "render fox_cub --size 96x96");
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Outcome changed = bestiary(0, "render fox_cub --size 96x96 %s", cases[i][0]);
        for (int stage = 0; stage < COUNT_OF(stages); stage++) {
            const char *path = format("hashes.%s", stages[stage]);
            EXPECT((strcmp(text_at(base.json, path), text_at(changed.json, path)) != 0) ==
                       (cases[i][1][stage] == 'x'),
                   "%s, %s", cases[i][0], path);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(hashes_do_not_depend_on_threads_contexts_order_or_process),
        CASE(a_change_moves_the_hashes_from_its_own_stage_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
