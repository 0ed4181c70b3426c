/* A small scheduler in place of OpenMP tasks, which cannot be tied to one thread, and whose idle
 * threads spin on cores that llvmpipe needs. Here they sleep. */
#include "shoot/pipeline.h"

#include "base/clock.h"

#include <omp.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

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

/* A shoot on its way. */
typedef struct {
    SlotState state;
    int number;
    Shoot shoot;
    TileState tiles[SHOOT_MAX_TILES];
    bool preparing[SHOOT_MAX_TILES]; /* for each take */
    int tiles_done;
    int running; /* tasks */
    bool failed;
    int failure_rank; /* the lowest is reported, whichever thread came first */
    Error failure;
} Slot;

typedef struct {
    Studio *studio;
    const ShootSource *source;
    Slot *slots;
    int slot_count;
    int count, opened, closed; /* shoots. Stopping lowers the first */
    Error stop;
    pthread_mutex_t lock;
    pthread_cond_t changed;
} Pipeline;

typedef enum {
    TASK_NONE,
    TASK_OPEN,
    TASK_START_DRIVER,
    TASK_PREPARE,
    TASK_DRAW,
    TASK_DEVELOP,
    TASK_CLOSE
} TaskKind;

typedef struct {
    TaskKind kind;
    Slot *slot;
    int index; /* of a take or a tile */
} Task;

void studio_close(Studio *studio) {
    for (int i = 0; i < DEVICE_COUNT; i++) {
        renderer_close(studio->renderers[i]);
    }
    free(studio->developer);
}

void studio_begin_part(Studio *studio, int index, int count) {
    studio->progress.from = (double)index / count;
    studio->progress.to = (index + 1.0) / count;
}

bool studio_report(Studio *studio, double share, Error *error) {
    Progress *progress = &studio->progress;
    progress->share = progress->from + share * (progress->to - progress->from);
    if (progress->show) {
        progress->show(progress->share);
    }
    return !progress->stop || FAIL(error, ERROR_CANCELLED, "the job was stopped");
}

static bool driver_is_untried(const Studio *studio, int device) {
    return !studio->renderers[device] && studio->failures[device].code == ERROR_NONE;
}

Renderer *studio_renderer(Studio *studio, int device, Error *error) {
    if (driver_is_untried(studio, device)) {
        studio->renderers[device] = renderer_open((Device)device, &studio->failures[device]);
    }
    *error = studio->failures[device];
    return studio->renderers[device];
}

bool studio_draw(Frame *out, Studio *studio, int device, const Scene *scene, bool with_ids,
                 Arena *arena, Error *error) {
    Renderer *renderer = studio_renderer(studio, device, error);
    studio->progress.drawing_since = clock_ms();
    bool drawn = renderer && renderer_draw(out, renderer, scene, with_ids, arena, error);
    studio->progress.drawing_since = 0;
    return drawn;
}

static bool draw(Studio *studio, Shoot *shoot, Tile *tile, Error *error) {
    Renderer *renderer = studio_renderer(studio, shoot->device, error);
    if (!renderer) {
        return false;
    }
    snprintf(shoot->renderer, sizeof shoot->renderer, "%s", renderer_context(renderer)->renderer);
    shoot->device_used = (int)renderer_context(renderer)->device;
    double started = clock_ms();
    bool drawn = studio_draw(&tile->frame, studio, shoot->device, tile->scene, shoot->with_ids,
                             &tile->frame_arena, error);
    tile->timings.render = clock_ms() - started;
    tile->background = tile->scene->background;
    tile->scene = NULL;

    arena_free(&tile->scene_arena);
    if (++tile->take->drawn == tile->take->tile_count) {
        arena_free(&tile->take->building);
    }
    return drawn;
}

static bool develop(const Pipeline *pipeline, Slot *slot, int index, Error *error) {
    const ShootSource *source = pipeline->source;
    Tile *tile = slot->shoot.tiles[index];
    double started = clock_ms();
    PixelSize size = tile->request.size;
    if (!tile->image.pixels &&
        !image_make(&tile->image, size.width, size.height, &tile->frame_arena, error)) {
        return false;
    }
    frame_develop(&tile->image, &tile->frame, tile->background, pipeline->studio->developer);
    tile->hashes[STAGE_PIXELS] = image_hash(&tile->image);
    tile->timings.develop = clock_ms() - started;
    bool reviewed =
        !source->review || source->review(source->context, slot->number, index, tile, error);
    arena_free(&tile->frame_arena);
    return reviewed;
}

/* Runs without the lock. */
static bool perform(const Pipeline *pipeline, Task task, Error *error) {
    const ShootSource *source = pipeline->source;
    Slot *slot = task.slot;
    Shoot *shoot = &slot->shoot;
    switch (task.kind) {
    case TASK_OPEN:
        shoot_begin(shoot);
        shoot->checkpoints = pipeline->studio->checkpoints;
        shoot->shelf = &pipeline->studio->shelf;
        return source->open(source->context, slot->number, shoot, error);
    case TASK_START_DRIVER:
        /* A failure waits for the first draw, so that bad input is reported ahead of it. */
        studio_renderer(pipeline->studio, shoot->device, error);
        return true;
    case TASK_PREPARE:
        return take_prepare_next(shoot->takes[task.index], shoot,
                                 (Student){source->study, source->context, slot->number}, error);
    case TASK_DRAW:
        return draw(pipeline->studio, shoot, shoot->tiles[task.index], error);
    case TASK_DEVELOP:
        return develop(pipeline, slot, task.index, error);
    default:
        source->close(source->context, slot->number, shoot, slot->failed ? &slot->failure : NULL);
        shoot_free(shoot);
        return true;
    }
}

static int find_tile(const Slot *slot, TileState state) {
    for (int i = 0; i < slot->shoot.tile_count; i++) {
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
        for (int i = 0; slot->state == SLOT_OPEN && !slot->failed && i < slot->shoot.tile_count;
             i++) {
            backlog.scenes += slot->tiles[i] == TILE_COMPOSED;
            backlog.frames += slot->tiles[i] == TILE_DRAWN;
        }
    }
    return backlog;
}

static int find_take(const Slot *slot) {
    for (int i = 0; i < slot->shoot.take_count; i++) {
        if (!slot->preparing[i] &&
            slot->shoot.takes[i]->prepared < slot->shoot.takes[i]->tile_count) {
            return i;
        }
    }
    return -1;
}

/* Returns the index for a task of this kind in an open slot, or -1. */
static int offer(const Pipeline *pipeline, const Slot *slot, TaskKind kind, Backlog backlog) {
    enum {
        FRAMES_AHEAD = 3,
        SCENES_AHEAD = 6
    };
    const Shoot *shoot = &slot->shoot;
    if (kind == TASK_CLOSE) {
        return slot->running == 0 && (slot->failed || slot->tiles_done == shoot->tile_count) ? 0
                                                                                             : -1;
    }
    if (slot->failed || shoot->tile_count == 0) {
        return -1;
    }
    switch (kind) {
    case TASK_START_DRIVER:
        return driver_is_untried(pipeline->studio, shoot->device) ? 0 : -1;
    case TASK_DRAW:
        return backlog.frames < FRAMES_AHEAD ? find_tile(slot, TILE_COMPOSED) : -1;
    case TASK_DEVELOP:
        if (pipeline->source->in_order) {
            return slot->tiles_done < shoot->tile_count &&
                           slot->tiles[slot->tiles_done] == TILE_DRAWN
                       ? slot->tiles_done
                       : -1;
        }
        return find_tile(slot, TILE_DRAWN);
    default:
        return backlog.scenes < SCENES_AHEAD ? find_take(slot) : -1;
    }
}

/* The oldest shoot goes first. */
static Task find_task(const Pipeline *pipeline, TaskKind kind, Backlog backlog) {
    Task task = {TASK_NONE};
    for (Slot *slot = pipeline->slots; slot < pipeline->slots + pipeline->slot_count; slot++) {
        int index = -1;
        if (kind == TASK_OPEN) {
            index = slot->state == SLOT_FREE && pipeline->opened < pipeline->count ? 0 : -1;
        } else if (slot->state == SLOT_OPEN) {
            index = offer(pipeline, slot, kind, backlog);
        }
        if (index >= 0 && (!task.slot || slot->number < task.slot->number)) {
            task = (Task){kind, slot, index};
        }
    }
    return task;
}

/* Feeding the driver comes before finishing, since it is the one stage that cannot be shared. */
static Task claim(Pipeline *pipeline, bool has_gl) {
    static const TaskKind order[] = {TASK_DRAW,    TASK_START_DRIVER, TASK_DEVELOP,
                                     TASK_PREPARE, TASK_OPEN,         TASK_CLOSE};
    Backlog backlog = measure_backlog(pipeline);
    Task task = {TASK_NONE};
    for (int i = has_gl ? 0 : 2; i < COUNT_OF(order) && !task.slot; i++) {
        task = find_task(pipeline, order[i], backlog);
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
    int rank = task.index + (task.kind == TASK_PREPARE ? 0 : SHOOT_MAX_TILES);
    if (!slot->failed || rank < slot->failure_rank) {
        slot->failure = *error;
        slot->failure_rank = rank;
    }
    slot->failed = true;
}

static void complete(Pipeline *pipeline, Task task) {
    Slot *slot = task.slot;
    slot->running--;
    if (task.kind == TASK_OPEN) {
        slot->state = SLOT_OPEN;
    } else if (task.kind == TASK_PREPARE) {
        Take *take = slot->shoot.takes[task.index];
        slot->tiles[take->tiles[take->prepared++]->index] = TILE_COMPOSED;
        slot->preparing[task.index] = false;
    } else if (task.kind == TASK_DRAW) {
        slot->tiles[task.index] = TILE_DRAWN;
    } else if (task.kind == TASK_DEVELOP) {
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
            done += (double)slot->tiles_done / (slot->shoot.tile_count + 1);
        }
    }
    if (studio_report(pipeline->studio, done / pipeline->source->count, &pipeline->stop)) {
        return;
    }
    pipeline->count = pipeline->opened;
    for (Slot *slot = pipeline->slots; slot < pipeline->slots + pipeline->slot_count; slot++) {
        if (slot->state == SLOT_OPEN) {
            note_failure((Task){.slot = slot}, &pipeline->stop);
        }
    }
}

static void work(Pipeline *pipeline, bool has_gl) {
    pthread_mutex_lock(&pipeline->lock);
    while (pipeline->closed < pipeline->count) {
        Task task = claim(pipeline, has_gl);
        if (!task.slot) {
            pthread_cond_wait(&pipeline->changed, &pipeline->lock);
            continue;
        }
        pthread_cond_broadcast(&pipeline->changed);
        pthread_mutex_unlock(&pipeline->lock);
        Error error;
        bool succeeded = perform(pipeline, task, &error);
        pthread_mutex_lock(&pipeline->lock);
        if (!succeeded) {
            note_failure(task, &error);
        }
        complete(pipeline, task);
        report_progress(pipeline);
        pthread_cond_broadcast(&pipeline->changed);
    }
    pthread_mutex_unlock(&pipeline->lock);
}

bool pipeline_run(Studio *studio, const ShootSource *source, Error *error) {
    if (!studio->developer) {
        studio->developer = malloc(sizeof *studio->developer);
        if (studio->developer) {
            developer_init(studio->developer);
        }
    }
    Pipeline pipeline = {.studio = studio,
                         .source = source,
                         .count = source->count,
                         .slot_count =
                             max_int(min_int(source->count, min_int(studio->threads, 6) + 1), 1),
                         .lock = PTHREAD_MUTEX_INITIALIZER,
                         .changed = PTHREAD_COND_INITIALIZER};
    pipeline.slots = calloc((size_t)pipeline.slot_count, sizeof(Slot));
    bool ready = pipeline.slots && studio->developer;
    if (ready) {
#pragma omp parallel num_threads(studio->threads)
        work(&pipeline, omp_get_thread_num() == 0);
    }
    free(pipeline.slots);
    if (pipeline.stop.code != ERROR_NONE) {
        *error = pipeline.stop;
        return false;
    }
    return ready || FAIL_OUT_OF_MEMORY(error);
}
