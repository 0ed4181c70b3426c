#include "scene/scene.h"

#include "base/embedded.h"

#include <assert.h>
#include <stdio.h>

const ShadowFilter shadow_filters[] = {{"soft", "shadow_blur", 256, 256, 96},
                                       {"pcss", "shadow_pcss", 384, 160, 160}};

const char *scene_library_source(int index) {
    static const char *const names[SCENE_LIBRARIES] = {"common.glsl", "light.glsl", "paint.glsl"};
    return embedded_find("shaders", names[index])->bytes;
}

void scene_add(Scene *scene, Draw draw) {
    assert(scene->draw_count < scene->draw_capacity);
    scene->draws[scene->draw_count++] = draw;
}

const char *scene_shader_source(const char *name, bool fragment) {
    char full[NAME_MAX_BYTES];
    snprintf(full, sizeof full, "%s.%s", name, fragment ? "frag" : "vert");
    const EmbeddedFile *file = embedded_find("shaders", full);
    return (file ? file : embedded_find("shaders", "cover.vert"))->bytes;
}

static Hash hash_shader(Hash hash, const char *name) {
    return hash_string(hash_string(hash, scene_shader_source(name, false)),
                       scene_shader_source(name, true));
}

static Hash hash_draw(Hash hash, const Draw *draw) {
    int numbers[] = {draw->variant, draw->paint_layers, draw->instance_count, (int)draw->mode,
                     draw->triangle_count};
    hash = HASH_VALUE(hash_shader(hash, draw->shader), numbers);
    hash = HASH_VALUE(HASH_VALUE(hash, draw->passes), draw->settings);
    for (const Stream *stream = draw->streams; stream < draw->streams + DRAW_MAX_STREAMS;
         stream++) {
        hash = HASH_ARRAY(hash, (const Vec4 *)stream->data,
                          stream->attributes * stream_length(stream, draw));
    }
    hash = hash_bytes(hash, draw->texture.texels, draw->texture.size);
    return HASH_ARRAY(hash, draw->indices, draw->indices ? 3 * draw->triangle_count : 0);
}

Hash scene_shadow_hash(const Scene *scene) {
    Hash hash = HASH_VALUE(0, scene->shadow);
    for (int i = 0; i < scene->draw_count; i++) {
        hash = scene->draws[i].passes[PASS_SHADOW] ? hash_draw(hash, &scene->draws[i]) : hash;
    }
    return hash;
}

Hash scene_hash(const Scene *scene) {
    int numbers[] = {scene->size.width, scene->size.height, (int)scene->antialiasing};
    Hash hash = hash_shader(0, shadow_filters[scene->shadow.filter].shader);
    for (int i = 0; i < SCENE_LIBRARIES; i++) {
        hash = hash_string(hash, scene_library_source(i));
    }
    hash = hash_shader(hash, SCENE_RESOLVE_SHADER);
    hash = HASH_VALUE(HASH_VALUE(hash, numbers), scene->background);
    hash = HASH_VALUE(HASH_VALUE(hash, scene->globals), scene->shadow);
    for (int i = 0; i < scene->draw_count; i++) {
        hash = hash_draw(hash, &scene->draws[i]);
    }
    return hash;
}
