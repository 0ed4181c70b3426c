/* Draws scenes. All calls come from one thread. What it keeps between pictures (programs, buffers,
 * targets and the last shadow map) never shows in them. */
#pragma once

#include "render/context.h"
#include "render/frame.h"
#include "scene/scene.h"

typedef struct Renderer Renderer;

/* NULL and an error on failure. */
Renderer *renderer_open(Device device, Error *error);
/* For another thread: a renderer on the same driver, which gives the same pixels. NULL on failure.
 */
Renderer *renderer_open_beside(const Context *other);
void renderer_close(Renderer *renderer);
const Context *renderer_context(const Renderer *renderer);

typedef struct {
    size_t held, uploaded; /* bytes of vertices and indices: now, and since it was opened */
} BufferUse;

BufferUse renderer_buffer_use(const Renderer *renderer);

bool renderer_draw(Frame *out, Renderer *renderer, const Scene *scene, bool with_ids, Arena *arena,
                   Error *error);
