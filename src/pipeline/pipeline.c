/* A small scheduler in place of OpenMP tasks, which cannot be tied to one thread, and whose idle
 * threads spin on cores that llvmpipe needs. Here they sleep. */
#include "pipeline/pipeline.h"

#include "base/clock.h"
#include "pipeline/blank.h"

#include <omp.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    THREADS_A_DRAWER = 3,
    TILES_TO_REPAY_A_CONTEXT = 24
};

typedef enum {
    SLOT_FREE,
    SLOT_BUSY,
    SLOT_OPEN
} SlotState;
typedef enum {
    TILE_WAITING,
    TILE_COMPOSED,
    TILE_BUSY,
    TILE_DRAWN,
    TILE_DONE
} TileState;

/* A batch on its way. */
typedef struct {
    SlotState state;
    int number;
    RenderBatch batch;
    TileState tiles[BATCH_MAX_TILES];
    bool preparing[BATCH_MAX_TILES]; /* for each instance */
    int tiles_done;
    int running; /* tasks */
    bool failed;
    int failure_rank; /* the lowest is reported, whichever thread came first */
    Error failure;
} Slot;

typedef struct {
    RenderContext *render_context;
    const BatchSource *source;
    Slot *slots;
    int slot_count;
    int count, opened, closed; /* batches. Stopping lowers the first */
    Error stop;
    /* llvmpipe shades vertices and sorts triangles on the thread that draws, so one thread cannot
     * keep many cores busy. Others join it once a run has proved long enough to repay a context. */
    int most_drawers, drawers;
    int drawn_in_software; /* tiles */
    int device;            /* as those asked for it */
    Context context;       /* that drew them */
    pthread_mutex_t lock;
    pthread_cond_t changed;
} Pipeline;

/* One of the threads. Number 0 draws with the render context's renderers. */
typedef struct {
    int number;
    Renderer *renderer; /* its own, or NULL */
    bool may_join;      /* the drawers */
} PipelineThread;

typedef enum {
    TASK_NONE,
    TASK_OPEN,
    TASK_START_DRIVER,
    TASK_PREPARE,
    TASK_DRAW,
    TASK_RESOLVE,
    TASK_CLOSE
} TaskKind;

typedef struct {
    TaskKind kind;
    Slot *slot;
    int index; /* of an instance or a tile */
} Task;

static bool draw(RenderContext *render_context, const PipelineThread *thread,
                 const RenderBatch *batch, Tile *tile, Error *error) {
    Renderer *renderer = thread->renderer
                             ? thread->renderer
                             : render_context_renderer(render_context, batch->device, error);
    if (!renderer) {
        return false;
    }
    double started = clock_ms();
    bool drawn = progress_draw(
        &tile->frame, &render_context->progress, thread->number, renderer, tile->scene,
        (batch->with_ids && !tile->skips_ids) || tile->may_be_blank, &tile->frame_arena, error);
    tile->timings.render = clock_ms() - started;
    tile->background = tile->scene->background;
    tile->scene = NULL;

    arena_free(&tile->scene_arena);
    if (++tile->instance->drawn == tile->instance->tile_count) {
        arena_free(&tile->instance->building);
    }
    return drawn;
}

static bool resolve(const Pipeline *pipeline, Slot *slot, int index, Error *error) {
    const BatchSource *source = pipeline->source;
    Tile *tile = slot->batch.tiles[index];
    double started = clock_ms();
    PixelSize size = tile->request.size;
    if (!tile->image.pixels &&
        !image_make(&tile->image, size.width, size.height, &tile->frame_arena, error)) {
        return false;
    }
    frame_resolve(&tile->image, &tile->frame, tile->background, pipeline->render_context->srgb);
    tile->hashes[STAGE_PIXELS] = image_hash(&tile->image);
    tile->is_blank = blank_is_found(tile);
    tile->timings.resolve = clock_ms() - started;
    bool reviewed =
        !source->review || source->review(source->context, slot->number, index, tile, error);
    arena_free(&tile->frame_arena);
    return reviewed;
}

/* Runs without the lock. */
static bool perform(const Pipeline *pipeline, const PipelineThread *thread, Task task,
                    Error *error) {
    const BatchSource *source = pipeline->source;
    Slot *slot = task.slot;
    RenderBatch *batch = &slot->batch;
    switch (task.kind) {
    case TASK_OPEN:
        render_batch_begin(batch);
        batch->checkpoints = pipeline->render_context->checkpoints;
        batch->mesh_cache = &pipeline->render_context->mesh_cache;
        return source->open(source->context, slot->number, batch, error);
    case TASK_START_DRIVER:
        /* A failure waits for the first draw, so that bad input is reported ahead of it. */
        render_context_renderer(pipeline->render_context, batch->device, error);
        return true;
    case TASK_PREPARE:
        return instance_prepare_next(batch->instances[task.index], batch,
                                     (PoseCallback){source->on_pose, source->context, slot->number},
                                     error);
    case TASK_DRAW:
        return draw(pipeline->render_context, thread, batch, batch->tiles[task.index], error);
    case TASK_RESOLVE:
        return resolve(pipeline, slot, task.index, error);
    default:
        source->close(source->context, slot->number, batch, slot->failed ? &slot->failure : NULL);
        render_batch_free(batch);
        return true;
    }
}

static int find_tile(const Slot *slot, TileState state) {
    for (int i = 0; i < slot->batch.tile_count; i++) {
        if (slot->tiles[i] == state) {
            return i;
        }
    }
    return -1;
}

/* What is built or drawn but not yet used, which is what takes memory. */
typedef struct {
    int scenes, frames;
} Backlog;

static Backlog measure_backlog(const Pipeline *pipeline) {
    Backlog backlog = {0};
    for (const Slot *slot = pipeline->slots; slot < pipeline->slots + pipeline->slot_count;
         slot++) {
        for (int i = 0; slot->state == SLOT_OPEN && !slot->failed && i < slot->batch.tile_count;
             i++) {
            backlog.scenes += slot->tiles[i] == TILE_COMPOSED;
            backlog.frames += slot->tiles[i] == TILE_DRAWN;
        }
    }
    return backlog;
}

static int find_instance(const Slot *slot) {
    for (int i = 0; i < slot->batch.instance_count; i++) {
        if (!slot->preparing[i] &&
            slot->batch.instances[i]->prepared < slot->batch.instances[i]->tile_count) {
            return i;
        }
    }
    return -1;
}

/* Returns the index for a task of this kind in an open slot, or -1. */
static int offer(const Pipeline *pipeline, const Slot *slot, TaskKind kind, Backlog backlog) {
    enum {
        FRAMES_AHEAD = 3, /* for each drawer */
        SCENES_AHEAD = 6
    };
    const RenderBatch *batch = &slot->batch;
    if (kind == TASK_CLOSE) {
        return slot->running == 0 && (slot->failed || slot->tiles_done == batch->tile_count) ? 0
                                                                                             : -1;
    }
    if (slot->failed || batch->tile_count == 0) {
        return -1;
    }
    switch (kind) {
    case TASK_START_DRIVER:
        return render_context_is_untried(pipeline->render_context, batch->device) ? 0 : -1;
    case TASK_DRAW:
        return backlog.frames < FRAMES_AHEAD * pipeline->drawers ? find_tile(slot, TILE_COMPOSED)
                                                                 : -1;
    case TASK_RESOLVE:
        if (pipeline->source->in_order) {
            return slot->tiles_done < batch->tile_count &&
                           slot->tiles[slot->tiles_done] == TILE_DRAWN
                       ? slot->tiles_done
                       : -1;
        }
        return find_tile(slot, TILE_DRAWN);
    default:
        return backlog.scenes < SCENES_AHEAD * pipeline->drawers ? find_instance(slot) : -1;
    }
}

/* The oldest batch goes first. But a further drawer begins with the newest, since the tiles of a
 * batch share shadow maps, which each context would have to draw. */
static Task find_task(const Pipeline *pipeline, const PipelineThread *thread, TaskKind kind,
                      Backlog backlog) {
    Task task = {TASK_NONE};
    bool is_further = kind == TASK_DRAW && thread->renderer;
    for (Slot *slot = pipeline->slots; slot < pipeline->slots + pipeline->slot_count; slot++) {
        int index = -1;
        if (kind == TASK_OPEN) {
            index = slot->state == SLOT_FREE && pipeline->opened < pipeline->count ? 0 : -1;
        } else if (slot->state == SLOT_OPEN &&
                   (!is_further || slot->batch.device == pipeline->device)) {
            index = offer(pipeline, slot, kind, backlog);
        }
        if (index >= 0 && (!task.slot || (slot->number < task.slot->number) != is_further)) {
            task = (Task){kind, slot, index};
        }
    }
    return task;
}

static bool can_do(const PipelineThread *thread, TaskKind kind) {
    return thread->number == 0 ||
           (kind == TASK_DRAW ? thread->renderer != NULL : kind != TASK_START_DRIVER);
}

/* Feeding the driver comes before finishing, since few threads can do it. */
static Task claim(Pipeline *pipeline, const PipelineThread *thread) {
    static const TaskKind order[] = {TASK_DRAW,    TASK_START_DRIVER, TASK_RESOLVE,
                                     TASK_PREPARE, TASK_OPEN,         TASK_CLOSE};
    Backlog backlog = measure_backlog(pipeline);
    Task task = {TASK_NONE};
    for (int i = 0; i < COUNT_OF(order) && !task.slot; i++) {
        task = can_do(thread, order[i]) ? find_task(pipeline, thread, order[i], backlog) : task;
    }
    Slot *slot = task.slot;
    if (!slot) {
        return task;
    }
    if (task.kind == TASK_OPEN) {
        *slot = (Slot){.state = SLOT_BUSY, .number = pipeline->opened++};
    } else if (task.kind == TASK_CLOSE) {
        slot->state = SLOT_BUSY;
    } else if (task.kind == TASK_PREPARE) {
        slot->preparing[task.index] = true;
    } else if (task.kind != TASK_START_DRIVER) {
        slot->tiles[task.index] = TILE_BUSY;
    }
    slot->running++;
    return task;
}

static void note_failure(Task task, const Error *error) {
    Slot *slot = task.slot;
    int rank = task.index + (task.kind == TASK_PREPARE ? 0 : BATCH_MAX_TILES);
    if (!slot->failed || rank < slot->failure_rank) {
        slot->failure = *error;
        slot->failure_rank = rank;
    }
    slot->failed = true;
}

static void note_driver(Pipeline *pipeline, const PipelineThread *thread, RenderBatch *batch) {
    const Renderer *renderer =
        thread->renderer ? thread->renderer : pipeline->render_context->renderers[batch->device];
    const Context *context = renderer_context(renderer);
    snprintf(batch->renderer, sizeof batch->renderer, "%s", context->renderer);
    snprintf(batch->gl_version, sizeof batch->gl_version, "%s", context->version);
    batch->device_used = (int)context->device;
    if (context->device == DEVICE_SOFTWARE && pipeline->drawn_in_software++ == 0) {
        pipeline->device = batch->device;
        pipeline->context = *context;
    }
}

static void complete(Pipeline *pipeline, Task task) {
    Slot *slot = task.slot;
    slot->running--;
    if (task.kind == TASK_OPEN) {
        slot->state = SLOT_OPEN;
    } else if (task.kind == TASK_PREPARE) {
        Instance *instance = slot->batch.instances[task.index];
        slot->tiles[instance->tiles[instance->prepared++]->index] = TILE_COMPOSED;
        slot->preparing[task.index] = false;
    } else if (task.kind == TASK_DRAW) {
        slot->tiles[task.index] = TILE_DRAWN;
    } else if (task.kind == TASK_RESOLVE) {
        slot->tiles[task.index] = TILE_DONE;
        slot->tiles_done++;
    } else if (task.kind == TASK_CLOSE) {
        slot->state = SLOT_FREE;
        pipeline->closed++;
    }
}

static void report_progress(Pipeline *pipeline) {
    double done = pipeline->closed;
    for (const Slot *slot = pipeline->slots; slot < pipeline->slots + pipeline->slot_count;
         slot++) {
        if (slot->state != SLOT_FREE && slot->tiles_done > 0) {
            done += (double)slot->tiles_done / (slot->batch.tile_count + 1);
        }
    }
    if (render_context_report(pipeline->render_context, done / pipeline->source->count,
                              &pipeline->stop)) {
        return;
    }
    pipeline->count = pipeline->opened;
    for (Slot *slot = pipeline->slots; slot < pipeline->slots + pipeline->slot_count; slot++) {
        if (slot->state == SLOT_OPEN) {
            note_failure((Task){.slot = slot}, &pipeline->stop);
        }
    }
}

/* A thread that gets no context goes on without one. */
static void join_drawers(Pipeline *pipeline, PipelineThread *thread) {
    thread->may_join = false;
    pthread_mutex_unlock(&pipeline->lock);
    thread->renderer = renderer_open_beside(&pipeline->context);
    pthread_mutex_lock(&pipeline->lock);
    pipeline->drawers += thread->renderer != NULL;
}

static void work(Pipeline *pipeline, int number) {
    PipelineThread thread = {number, .may_join = number > 0 && number < pipeline->most_drawers};
    pthread_mutex_lock(&pipeline->lock);
    while (pipeline->closed < pipeline->count) {
        if (thread.may_join && pipeline->drawn_in_software >= TILES_TO_REPAY_A_CONTEXT * number) {
            join_drawers(pipeline, &thread);
            continue;
        }
        Task task = claim(pipeline, &thread);
        if (!task.slot) {
            pthread_cond_wait(&pipeline->changed, &pipeline->lock);
            continue;
        }
        pthread_cond_broadcast(&pipeline->changed);
        pthread_mutex_unlock(&pipeline->lock);
        Error error;
        bool succeeded = perform(pipeline, &thread, task, &error);
        pthread_mutex_lock(&pipeline->lock);
        if (!succeeded) {
            note_failure(task, &error);
        } else if (task.kind == TASK_DRAW) {
            note_driver(pipeline, &thread, &task.slot->batch);
        }
        complete(pipeline, task);
        report_progress(pipeline);
        pthread_cond_broadcast(&pipeline->changed);
    }
    pthread_mutex_unlock(&pipeline->lock);
    renderer_close(thread.renderer);
}

bool pipeline_run(RenderContext *render_context, const BatchSource *source, Error *error) {
    if (!render_context->srgb) {
        render_context->srgb = malloc(sizeof *render_context->srgb);
        if (render_context->srgb) {
            srgb_tables_init(render_context->srgb);
        }
    }
    render_context->mesh_cache.memo = &render_context->memo;
    Pipeline pipeline = {
        .render_context = render_context,
        .source = source,
        .count = source->count,
        .slot_count = max_int(min_int(source->count, min_int(render_context->threads, 6) + 1), 1),
        .most_drawers = min_int((render_context->threads - 1) / THREADS_A_DRAWER + 1, MOST_DRAWERS),
        .drawers = 1,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .changed = PTHREAD_COND_INITIALIZER};
    pipeline.slots = calloc((size_t)pipeline.slot_count, sizeof(Slot));
    bool ready = pipeline.slots && render_context->srgb;
    if (ready) {
#pragma omp parallel num_threads(render_context->threads)
        work(&pipeline, omp_get_thread_num());
    }
    omp_pause_resource_all(omp_pause_soft); /* or its idle threads would spin for a while */
    free(pipeline.slots);
    render_context->drawers = pipeline.drawers;
    if (pipeline.stop.code != ERROR_NONE) {
        *error = pipeline.stop;
        return false;
    }
    return ready || FAIL_OUT_OF_MEMORY(error);
}
