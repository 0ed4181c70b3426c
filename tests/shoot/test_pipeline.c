#include "support/support.h"

#include "shoot/layout.h"
#include "shoot/pipeline.h"

#include <omp.h>
#include <stdatomic.h>
#include <unistd.h>

enum {
    SHOOTS = 12
};

typedef struct {
    PictureRequest request;
    atomic_int open_now, most_open, drawn, closed_on_workers;
} Tally;

static bool open_shoot(void *context, int number, Shoot *shoot, Error *problem) {
    (void)number;
    Tally *tally = context;
    int open = ++tally->open_now;
    tally->most_open = max_int(tally->most_open, open);
    return layout_picture(shoot, &tally->request, &(Library){0}, problem);
}

/* The GL thread waits here for a worker to finish a shoot, which never happens if they are idle. */
static void close_shoot(void *context, int number, Shoot *shoot, const Error *failure) {
    (void)number;
    Tally *tally = context;
    tally->drawn += !failure && !image_is_blank(&shoot->picture);
    tally->closed_on_workers += omp_get_thread_num() != 0;
    for (int wait = 0; wait < 100 && tally->closed_on_workers == 0; wait++) {
        usleep(1000);
    }
    tally->open_now--;
}

TEST(workers_share_the_work_and_only_a_few_shoots_are_open_at_once) {
    Tally tally = {0};
    assert_ok(fields_read(&tally.request, &picture_table,
                          json_of("{'profile': 'fox_cub', 'size': '64x64'}"),
                          &(FieldReader){.arena = &arena, .error = &error}));
    Studio studio = {.threads = 3};
    bool ran = pipeline_run(&studio, &(ShootSource){SHOOTS, &tally, open_shoot, NULL, close_shoot},
                            &error);
    studio_close(&studio);
    assert_ok(ran);
    assert_int_equal(tally.drawn, SHOOTS);
    assert_true(tally.closed_on_workers > 0);
    assert_between(tally.most_open, 2, 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(workers_share_the_work_and_only_a_few_shoots_are_open_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
