#include "render/renderer.h"

#include "render/warm_up.h"

#include <glad/gles2.h>

#include <stdlib.h>

struct Renderer {
    Context context;
    Passes passes;
    bool cache_is_cold;
};

void renderer_close(Renderer *renderer) {
    if (renderer) {
        context_close(&renderer->context);
        buffer_cache_free(&renderer->passes.submitter.buffers);
        free(renderer);
    }
}

const Context *renderer_context(const Renderer *renderer) {
    return &renderer->context;
}

BufferUse renderer_buffer_use(const Renderer *renderer) {
    const BufferCache *buffers = &renderer->passes.submitter.buffers;
    return (BufferUse){buffers->held, buffers->uploaded};
}

Renderer *renderer_open(Device device, Error *error) {
    Renderer *renderer = calloc(1, sizeof *renderer);
    if (!renderer) {
        error_set_out_of_memory(error);
        return NULL;
    }
    double started = thread_seconds();
    if (!context_open(&renderer->context, device, error)) {
        free(renderer);
        return NULL;
    }
    submitter_init(&renderer->passes.submitter, renderer->context.device);
    renderer->cache_is_cold = shader_cache_is_cold(&renderer->passes, thread_seconds() - started);
    return renderer;
}

Renderer *renderer_open_beside(const Context *other) {
    Renderer *renderer = calloc(1, sizeof *renderer);
    if (!renderer || !context_open_beside(&renderer->context, other)) {
        free(renderer);
        return NULL;
    }
    submitter_init(&renderer->passes.submitter, renderer->context.device);
    return renderer;
}

bool renderer_draw(Frame *out, Renderer *renderer, const Scene *scene, bool with_ids, Arena *arena,
                   Error *error) {
    if (!context_use(&renderer->context, error)) {
        return false;
    }
    if (renderer->cache_is_cold) {
        renderer->cache_is_cold = false;
        compile_side_by_side(&renderer->passes, &renderer->context, scene, with_ids);
    }
    bool drawn = passes_draw(out, &renderer->passes, scene, with_ids, arena, error);
    buffer_cache_trim(&renderer->passes.submitter.buffers);
    if (!context_check(&renderer->context, error) || !drawn) {
        return false;
    }
    GLenum fault = glGetError();
    return fault == GL_NO_ERROR ||
           FAIL(error, ERROR_DRIVER, "the driver failed while drawing (GL error 0x%x)", fault);
}
