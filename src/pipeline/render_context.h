/* What outlives a job: drivers that are started when first needed, and what was built. */
#pragma once

#include "base/mesh_cache.h"
#include "physics/checkpoints.h"
#include "render/renderer.h"

enum {
    MOST_DRAWERS = 4 /* threads that draw at once, each on a GL context of its own */
};

/* How a job is getting on. Any thread may look, or ask it to stop. */
typedef struct {
    _Atomic double share; /* from 0 to 1 */
    _Atomic double
        drawing_since[MOST_DRAWERS]; /* clock_ms while the driver is at work, or else 0 */
    _Atomic bool stop;
    void (*show)(double share); /* or NULL. It is called by one thread at a time */
    double from, to;            /* the part of the job that is under way */
} Progress;

typedef struct {
    int threads;
    int drawers; /* how many of them drew in the last run of a pipeline */
    Progress progress;
    Checkpoints *checkpoints; /* or NULL */
    MeshCache mesh_cache;     /* of the job in hand */
    Memo memo;
    Renderer *renderers[DEVICE_COUNT];
    Error failures[DEVICE_COUNT];
    SrgbTables *srgb;
} RenderContext;

/* For how many ms the slowest of the frames in hand has been with the driver. */
double progress_longest_draw(const Progress *progress);
/* As renderer_draw, where a hang can be seen from another thread. */
bool progress_draw(Frame *out, Progress *progress, int drawer, Renderer *renderer,
                   const Scene *scene, bool with_ids, Arena *arena, Error *error);

/* Says that what comes next is part `index`, from 0, of `count` about equal ones. */
void render_context_begin_part(RenderContext *render_context, int index, int count);
/* Says how much of that part is done. Gives ERROR_CANCELLED once the job is asked to stop. */
bool render_context_report(RenderContext *render_context, double share, Error *error);

void render_context_close(RenderContext *render_context);
bool render_context_is_untried(const RenderContext *render_context, int device);
/* These two are for the thread that runs pipelines. The first gives NULL and an error on failure.
 */
Renderer *render_context_renderer(RenderContext *render_context, int device, Error *error);
bool render_context_draw(Frame *out, RenderContext *render_context, int device, const Scene *scene,
                         bool with_ids, Arena *arena, Error *error);
