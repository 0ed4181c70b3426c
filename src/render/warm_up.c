#include "render/warm_up.h"

#include "base/processors.h"

#include <glad/gles2.h>

#include <pthread.h>
#include <stdlib.h>
#include <time.h>

enum {
    MOST_UNDERSTUDIES = 3
};

/* A scene that several contexts go through at once: see compile_side_by_side. */
typedef struct {
    const Context *context;
    Scene scene;
    bool with_ids;
    atomic_int claimed; /* draws, in the order in which they are submitted */
} Rehearsal;

/* What it draws is thrown away, and a fault will come again in the real picture. */
static void rehearse(Passes *passes, Rehearsal *rehearsal) {
    Arena arena = arena_make(ARENA_JOB_LIMIT);
    passes->submitter.claimed = &rehearsal->claimed;
    passes_draw(&(Frame){0}, passes, &rehearsal->scene, rehearsal->with_ids, &arena, &(Error){0});
    passes->submitter.claimed = NULL;
    shadow_maps_forget(&passes->shadows);
    arena_free(&arena);
}

static void *run_understudy(void *shared) {
    Rehearsal *rehearsal = shared;
    Passes *passes = calloc(1, sizeof *passes);
    if (!passes) {
        return NULL;
    }
    Context context = {0};
    if (context_open_beside(&context, rehearsal->context)) {
        submitter_init(&passes->submitter, context.device);
        rehearse(passes, rehearsal);
    }
    context_close(&context);
    buffer_cache_free(&passes->submitter.buffers);
    free(passes);
    return NULL;
}

/* llvmpipe compiles a program at its first draw, on the thread that draws. So other threads share
 * out the draws of a tiny copy of the scene, and what they compile reaches us through Mesa's cache.
 */
void compile_side_by_side(Passes *passes, const Context *context, const Scene *scene,
                          bool with_ids) {
    Rehearsal rehearsal = {context, *scene, with_ids};
    rehearsal.scene.size = (PixelSize){16, 16};
    rehearsal.scene.area = rehearsal.scene.backdrop_area = (Rect){0, 0, 1, 1};
    pthread_t threads[MOST_UNDERSTUDIES];
    int wanted = min_int(processors_available() - 1, MOST_UNDERSTUDIES);
    int count = 0;
    while (count < wanted &&
           pthread_create(&threads[count], NULL, run_understudy, &rehearsal) == 0) {
        count++;
    }
    if (count > 0) {
        rehearse(passes, &rehearsal);
    }
    while (count > 0) {
        pthread_join(threads[--count], NULL);
    }
}

double thread_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* Mesa does not say what its cache holds. But the program that nearly every scene begins with takes
 * longer to compile than the driver takes to start, and a fraction of that to load. */
bool shader_cache_is_cold(Passes *passes, double starting_seconds) {
    GLint formats = 0;
    glGetIntegerv(GL_NUM_PROGRAM_BINARY_FORMATS, &formats);
    if (!passes->submitter.in_software || formats == 0) {
        return false;
    }
    static const Vec4 corners[3];
    Draw caster = {.material = {SHADER_CASTER},
                   .passes = {[PASS_SHADOW] = true},
                   .streams = {{corners, 1}},
                   .vertex_count = 3,
                   .triangle_count = 1};
    draw_hash_streams(&caster);
    Error unused;
    double started = thread_seconds();
    return target_bind(&passes->shadows.ground_depths,
                       (TargetFormat){1, 1, .depth = GL_DEPTH_COMPONENT32F}, &unused) &&
           submit_pass(&passes->submitter, &(Scene){.draws = &caster, .draw_count = 1}, PASS_SHADOW,
                       &(Globals){0}, &unused) &&
           thread_seconds() - started > 0.8 * starting_seconds;
}
