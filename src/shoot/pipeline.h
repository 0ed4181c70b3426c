/* Runs shoots on OpenMP threads. The thread that calls is the only one that touches GL; it draws
 * while the others plan, build, pose, develop and encode, and joins them when it has nothing to
 * draw. Only a few shoots, takes and frames are alive at once, however many there are in all. */
#pragma once

#include "render/renderer.h"
#include "shoot/shoot.h"

/* What outlives a job: drivers that are started when first needed. */
typedef struct {
    int threads;
    void (*progress)(double share); /* or NULL */
    Renderer *renderers[DEVICE_COUNT];
    Error failures[DEVICE_COUNT];
    Developer *developer;
} Studio;

void studio_close(Studio *studio);
/* For the thread that runs pipelines, between them. NULL and an error on failure. */
Renderer *studio_renderer(Studio *studio, int device, Error *error);

/* Each function is given `context` and the shoot's number, and may run on any thread. */
typedef struct {
    int count;
    void *context;
    /* Adds the tiles. A shoot that is left with none goes straight to `close`. */
    bool (*open)(void *context, int number, Shoot *shoot, Error *error);
    /* Optional: sees a tile once its image is final, while its frame is still there. */
    bool (*review)(void *context, int number, int tile_index, const Tile *tile, Error *error);
    /* Called once for each shoot. `failure` is NULL when every tile was drawn. */
    void (*close)(void *context, int number, Shoot *shoot, const Error *failure);
    /* Optional: sees the creature posed for a tile. */
    bool (*study)(void *context, int number, const Tile *tile, const Figure *figure, Error *error);
    bool in_order; /* a shoot's tiles are reviewed one at a time, first to last */
} ShootSource;

bool pipeline_run(Studio *studio, const ShootSource *source, Error *error);
