/* Runs batches on OpenMP threads. The thread that calls draws while the others plan, build, pose,
 * resolve and encode, and joins them when it has nothing to draw. In a long run in software, some
 * of those draw too. Only a few batches, instances and frames are alive at once, however many there
 * are in all. */
#pragma once

#include "pipeline/instance.h"
#include "pipeline/render_context.h"

/* Each function is given `context` and the batch's number, and may run on any thread. */
typedef struct {
    int count;
    void *context;
    /* Adds the tiles. A batch that is left with none goes straight to `close`. */
    bool (*open)(void *context, int number, RenderBatch *batch, Error *error);
    /* Optional: sees a tile once its image is final, while its frame is still there. */
    bool (*review)(void *context, int number, int tile_index, const Tile *tile, Error *error);
    /* Called once for each batch. `failure` is NULL when every tile was drawn. */
    void (*close)(void *context, int number, RenderBatch *batch, const Error *failure);
    /* Optional: sees the creature posed for a tile. */
    bool (*on_pose)(void *context, int number, const Tile *tile, const PosedModel *posed,
                    Error *error);
    bool in_order; /* a batch's tiles are reviewed one at a time, first to last */
} BatchSource;

bool pipeline_run(RenderContext *render_context, const BatchSource *source, Error *error);
