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

static bool resolve_samples(Passes *passes, PixelSize size, Error *error) {
    TargetFormat format = {size.width, size.height, .color = GL_SRGB8_ALPHA8};
    if (!target_bind(&passes->resolved, format, error)) {
        return false;
    }
    glBindTexture(GL_TEXTURE_2D_MULTISAMPLE, passes->picture.color);
    return submit_filter(&passes->submitter, (DrawMaterial){SHADER_RESOLVE}, error);
}

static bool draw_color(Frame *frame, Passes *passes, const Scene *scene, Arena *arena,
                       Error *error) {
    TargetFormat format = {scene->size.width * frame->scale, scene->size.height * frame->scale,
                           scene->antialiasing == AA_MULTISAMPLE ? MULTISAMPLES : 0,
                           GL_SRGB8_ALPHA8, GL_DEPTH_COMPONENT32F};
    format.padding = target_padding(format.width);
    if (!target_bind(&passes->picture, format, error)) {
        return false;
    }
    glBindTexture(GL_TEXTURE_2D, passes->shadows.ground.current.target.color);
    return submit_pass(&passes->submitter, scene, PASS_COLOR, &scene->globals, error) &&
           (!format.samples || resolve_samples(passes, scene->size, error)) &&
           read_back(&frame->samples, frame->area, frame->scale, arena, error);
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
    *out = (Frame){
        .area = {scene->left, scene->top, scene->right - scene->left, scene->bottom - scene->top},
        .scale = scene->antialiasing == AA_SUPERSAMPLE ? 2 : 1,
    };
    return shadow_maps_prepare(&passes->shadows, &passes->submitter, scene, error) &&
           draw_color(out, passes, scene, arena, error) &&
           (!with_ids || draw_ids(out, passes, scene, arena, error));
}
