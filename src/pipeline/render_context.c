#include "pipeline/render_context.h"

#include "base/clock.h"

#include <stdlib.h>

double progress_longest_draw(const Progress *progress) {
    double longest = 0;
    for (int i = 0; i < MOST_DRAWERS; i++) {
        double since = progress->drawing_since[i];
        double lasted = since > 0 ? clock_ms() - since : 0;
        longest = lasted > longest ? lasted : longest;
    }
    return longest;
}

bool progress_draw(Frame *out, Progress *progress, int drawer, Renderer *renderer,
                   const Scene *scene, bool with_ids, Arena *arena, Error *error) {
    progress->drawing_since[drawer] = clock_ms();
    bool drawn = renderer_draw(out, renderer, scene, with_ids, arena, error);
    progress->drawing_since[drawer] = 0;
    return drawn;
}

void render_context_close(RenderContext *render_context) {
    for (int i = 0; i < DEVICE_COUNT; i++) {
        renderer_close(render_context->renderers[i]);
    }
    free(render_context->srgb);
    memo_free(&render_context->memo);
}

void render_context_begin_part(RenderContext *render_context, int index, int count) {
    render_context->progress.from = (double)index / count;
    render_context->progress.to = (index + 1.0) / count;
}

bool render_context_report(RenderContext *render_context, double share, Error *error) {
    Progress *progress = &render_context->progress;
    progress->share = progress->from + share * (progress->to - progress->from);
    if (progress->show) {
        progress->show(progress->share);
    }
    return !progress->stop || FAIL(error, ERROR_CANCELLED, "the job was stopped");
}

bool render_context_is_untried(const RenderContext *render_context, int device) {
    return !render_context->renderers[device] &&
           render_context->failures[device].code == ERROR_NONE;
}

Renderer *render_context_renderer(RenderContext *render_context, int device, Error *error) {
    if (render_context_is_untried(render_context, device)) {
        render_context->renderers[device] =
            renderer_open((Device)device, &render_context->failures[device]);
    }
    *error = render_context->failures[device];
    return render_context->renderers[device];
}

bool render_context_draw(Frame *out, RenderContext *render_context, int device, const Scene *scene,
                         bool with_ids, Arena *arena, Error *error) {
    Renderer *renderer = render_context_renderer(render_context, device, error);
    return renderer && progress_draw(out, &render_context->progress, 0, renderer, scene, with_ids,
                                     arena, error);
}
