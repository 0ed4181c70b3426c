#include "scene/scene.h"

#include <assert.h>

const ShadowFilter shadow_filters[] = {{"soft", SHADER_SHADOW_BLUR, 256, 256, 96},
                                       {"pcss", SHADER_SHADOW_PCSS, 384, 160, 160},
                                       {"layered", SHADER_SHADOW_LAYERS, 256, 256, 128}};

void draw_hash_streams(Draw *draw) {
    for (int i = 0; i < DRAW_MAX_STREAMS; i++) {
        const Stream *stream = &draw->streams[i];
        if (!draw->keys.streams[i]) {
            draw->keys.streams[i] = hash_bytes(0, stream->data, stream_size(stream, draw));
        }
    }
}

void scene_add(Scene *scene, Draw draw) {
    assert(scene->draw_count < scene->draw_capacity);
    draw_hash_streams(&draw);
    if (!draw.keys.indices) {
        draw.keys.indices = HASH_ARRAY(0, draw.indices, draw.indices ? 3 * draw.triangle_count : 0);
    }
    draw.keys.texture = hash_bytes(0, draw.texture.texels, draw.texture.size);
    scene->draws[scene->draw_count++] = draw;
}

static Hash hash_maps_and_sides(Hash hash, const Draw *draw) {
    int numbers[] = {(int)draw->culls, draw->is_mirrored, (int)draw->topology};
    for (const DrawMap *map = draw->maps; map < draw->maps + MAP_COUNT; map++) {
        hash = map->texture ? HASH_VALUE(HASH_VALUE(hash, map->texture->hash), map->sampler) : hash;
    }
    return HASH_VALUE(hash, numbers);
}

static Hash hash_draw(Hash hash, const Draw *draw) {
    hash = draw->material.shader == SHADER_PBR ? hash_maps_and_sides(hash, draw) : hash;
    int numbers[] = {draw->instance_count, (int)draw->mode, draw->triangle_count,
                     draw->streams[1].skipped, draw->is_backdrop};
    hash = HASH_VALUE(draw_material_hash(hash, &draw->material), numbers);
    return HASH_VALUE(HASH_VALUE(hash, draw->passes), draw->keys);
}

static Hash hash_shadow_map(const ShadowMap *map) {
    DrawMaterial filter = {shadow_filters[map->filter].shader, .shadow = map->shading};
    return draw_material_hash(HASH_VALUE(0, map->to_clip), &filter);
}

static Hash hash_casters(Hash hash, const Scene *scene, Pass pass) {
    bool casts = false;
    for (int i = 0; i < scene->draw_count; i++) {
        casts |= scene->draws[i].passes[pass];
        hash = scene->draws[i].passes[pass] ? hash_draw(hash, &scene->draws[i]) : hash;
    }
    return casts ? hash : 0;
}

Hash scene_shadow_hash(const Scene *scene) {
    return scene->shadow.is_used ? hash_casters(hash_shadow_map(&scene->shadow), scene, PASS_SHADOW)
                                 : 0;
}

Hash scene_key_map_hash(const Scene *scene, int map) {
    unsigned wanted = map == KEY_MAP_MODEL ? LIGHTING_MODEL_SHADOWS : LIGHTING_SCENERY_SHADOWS;
    bool receives = false;
    for (int i = 0; i < scene->draw_count; i++) {
        receives |=
            scene->draws[i].passes[PASS_COLOR] && scene->draws[i].material.lighting & wanted;
    }
    Hash hash = HASH_VALUE(0, scene->globals.to_key_maps[map]);
    return receives ? hash_casters(hash, scene, key_map_pass(map)) : 0;
}

void scenes_bare(Scene *a, Scene *b) {
    if (a->draw_count != b->draw_count || HASH_VALUE(0, a->globals) != HASH_VALUE(0, b->globals)) {
        return;
    }
    for (int i = 0; i < a->draw_count; i++) {
        Shader shader = a->draws[i].material.shader;
        if (shader != SHADER_SKIN && shader != SHADER_PBR && shader != SHADER_GROUND &&
            hash_draw(0, &a->draws[i]) == hash_draw(0, &b->draws[i])) {
            a->draws[i].passes[PASS_COLOR] = b->draws[i].passes[PASS_COLOR] = false;
        }
    }
}

Hash scene_hash(const Scene *scene) {
    int numbers[] = {scene->size.width, scene->size.height, (int)scene->antialiasing};
    Hash hash = hash_shadow_map(&scene->shadow);
    for (int i = 0; i < SHADER_LIBRARIES; i++) {
        hash = hash_string(hash, shader_library_source(i));
    }
    hash = draw_material_hash(hash, &(DrawMaterial){SHADER_RESOLVE});
    hash = draw_material_hash(hash, &(DrawMaterial){SHADER_SHADOW_MOMENTS});
    hash = HASH_VALUE(HASH_VALUE(HASH_VALUE(hash, numbers), scene->background), scene->globals);
    for (int i = 0; i < scene->draw_count; i++) {
        hash = hash_draw(hash, &scene->draws[i]);
    }
    return hash;
}
