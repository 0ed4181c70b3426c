#include "render/passes.h"

#include <glad/gles2.h>

enum {
    MULTISAMPLES = 4
};

static bool read_back(Image *out, Rect area, int scale, Arena *arena, Error *error) {
    if (!image_make(out, area.width * scale, area.height * scale, arena, error)) {
        return false;
    }
    glReadPixels(area.x * scale, area.y * scale, out->width, out->height, GL_RGBA, GL_UNSIGNED_BYTE,
                 out->pixels);
    return true;
}

static bool resolve_samples(Passes *passes, Error *error) {
    const Target *picture = &passes->pictures[0];
    TargetFormat format = {picture->format.width, picture->format.height, .color = GL_SRGB8_ALPHA8};
    if (!target_bind(&passes->resolved, format, error)) {
        return false;
    }
    glBindTexture(GL_TEXTURE_2D_MULTISAMPLE, picture->color);
    return submit_filter(&passes->submitter, (DrawMaterial){SHADER_RESOLVE}, error);
}

/* It needs no depth. But without any, llvmpipe would compile the ground's program a second time. */
static bool draw_backdrop(Passes *passes, const Scene *scene, Error *error) {
    TargetFormat format = {scene->size.width, scene->size.height, .color = GL_SRGB8_ALPHA8,
                           .depth = GL_DEPTH_COMPONENT32F,
                           .padding = target_padding(scene->size.width)};
    if (!target_bind(&passes->backdrop, format, error)) {
        return false;
    }
    glBindTexture(GL_TEXTURE_2D, passes->shadows.ground.current.target.color);
    return submit_backdrop(&passes->submitter, scene, error);
}

/* In steps, so that a few targets serve every view and moment of a creature. */
static int rounded_up(int length, int whole) {
    int step = whole / 4 + (whole % 4 != 0);
    return min_int(max_int((length + step - 1) / step, 1) * step, whole);
}

/* A software driver spends a tenth of a picture's time on clearing a whole target, so the target
 * ends soon after the scene's area does. It cannot also begin later: moving the viewport changes
 * how vertices are rounded, and so which samples a triangle covers. */
static bool draw_color(Frame *frame, Passes *passes, const Scene *scene, Arena *arena,
                       Error *error) {
    Rect area = frame->area;
    int scale = frame->scale;
    PixelSize size = scene->size;
    if (passes->submitter.in_software) {
        size = (PixelSize){rounded_up(area.x + area.width, size.width),
                           rounded_up(area.y + area.height, size.height)};
    }
    TargetFormat format = {size.width * scale, size.height * scale,
                           scene->antialiasing == AA_MULTISAMPLE ? MULTISAMPLES : 0,
                           GL_SRGB8_ALPHA8, GL_DEPTH_COMPONENT32F};
    format.padding = target_padding(format.width);
    if (!target_bind_among(passes->pictures, KEPT_PICTURES, format, error)) {
        return false;
    }
    glViewport(0, 0, scene->size.width * scale, scene->size.height * scale);
    glBindTexture(GL_TEXTURE_2D, passes->shadows.ground.current.target.color);
    return submit_pass(&passes->submitter, scene, PASS_COLOR, &scene->globals, error) &&
           (!format.samples || resolve_samples(passes, error)) &&
           read_back(&frame->samples, area, scale, arena, error);
}

static bool draw_ids(Frame *frame, Passes *passes, const Scene *scene, Arena *arena, Error *error) {
    TargetFormat format = {
        scene->size.width, scene->size.height,    0,
        GL_RGBA8,          GL_DEPTH_COMPONENT32F, target_padding(scene->size.width)};
    return target_bind(&passes->ids, format, error) &&
           submit_pass(&passes->submitter, scene, PASS_IDS, &scene->globals, error) &&
           read_back(&frame->ids, frame->area, 1, arena, error);
}

bool passes_draw(Frame *out, Passes *passes, const Scene *scene, bool with_ids, Arena *arena,
                 Error *error) {
    *out = (Frame){.area = scene->area,
                   .scale = scene->antialiasing == AA_SUPERSAMPLE ? 2 : 1,
                   .backdrop_area = scene->backdrop_area};
    bool has_backdrop = scene->backdrop_area.width > 0;
    /* The backdrop is read last, so that the driver draws it while we submit the rest. */
    return shadow_maps_prepare(&passes->shadows, &passes->submitter, scene, error) &&
           (!has_backdrop || draw_backdrop(passes, scene, error)) &&
           draw_color(out, passes, scene, arena, error) &&
           (!has_backdrop || (target_bind(&passes->backdrop, passes->backdrop.format, error) &&
                              read_back(&out->backdrop, out->backdrop_area, 1, arena, error))) &&
           (!with_ids || draw_ids(out, passes, scene, arena, error));
}
