#include "render/shadow_maps.h"

#include <glad/gles2.h>

enum {
    FIRST_KEY_MAP_UNIT = 14 /* as in light.glsl */
};

/* Makes the map of that hash the current one. Returns false when it has yet to be drawn there. */
static bool bring_forward(KeptMaps *maps, Hash hash) {
    if (maps->current.hash != hash) {
        *maps = (KeptMaps){maps->previous, maps->current};
    }
    maps->current.hash = maps->current.hash == hash ? hash : 0;
    return maps->current.hash != 0;
}

static bool blur_shadow(ShadowMaps *maps, Submitter *submitter, const Scene *scene,
                        bool second_step, Error *error) {
    /* Eight bits, since llvmpipe filters those fastest. */
    const ShadowFilter *filter = &shadow_filters[scene->shadow.filter];
    TargetFormat format = {filter->side, second_step ? filter->side : filter->first_height,
                           .color = GL_RGBA8};
    if (!target_bind(second_step ? &maps->ground.current.target : &maps->half_blurred, format,
                     error)) {
        return false;
    }
    glBindTexture(GL_TEXTURE_2D,
                  second_step ? maps->half_blurred.color : maps->ground_depths.depth);
    DrawMaterial blur = {filter->shader, .shadow = scene->shadow.shading};
    blur.shadow.second_step = second_step;
    return submit_filter(submitter, blur, error);
}

static bool prepare_ground(ShadowMaps *maps, Submitter *submitter, const Scene *scene,
                           Error *error) {
    Hash hash = scene_shadow_hash(scene);
    if (!hash || bring_forward(&maps->ground, hash)) {
        return true;
    }
    int side = shadow_filters[scene->shadow.filter].map_side;
    TargetFormat map = {side, side, .depth = GL_DEPTH_COMPONENT32F};
    if (!target_bind(&maps->ground_depths, map, error) ||
        !submit_pass(submitter, scene, PASS_SHADOW, &(Globals){scene->shadow.to_clip}, error) ||
        !blur_shadow(maps, submitter, scene, false, error) ||
        !blur_shadow(maps, submitter, scene, true, error)) {
        return false;
    }
    maps->ground.current.hash = hash;
    return true;
}

/* Draws the casters' depths, and filters them into the map that light.glsl reads. */
static bool draw_key_map(ShadowMaps *maps, Submitter *submitter, const Scene *scene, int map,
                         Error *error) {
    TargetFormat depths = {2 * KEY_MAP_SIDE, 2 * KEY_MAP_SIDE, .depth = GL_DEPTH_COMPONENT32F};
    TargetFormat moments = {KEY_MAP_SIDE, KEY_MAP_SIDE, .color = GL_RG16F};
    if (!target_bind(&maps->key_depths, depths, error) ||
        !submit_pass(submitter, scene, key_map_pass(map),
                     &(Globals){scene->globals.to_key_maps[map]}, error) ||
        !target_bind(&maps->key[map].current.target, moments, error)) {
        return false;
    }
    glBindTexture(GL_TEXTURE_2D, maps->key_depths.depth);
    return submit_filter(submitter, (DrawMaterial){SHADER_SHADOW_MOMENTS}, error);
}

static bool prepare_key_map(ShadowMaps *maps, Submitter *submitter, const Scene *scene, int map,
                            Error *error) {
    Hash hash = scene_key_map_hash(scene, map);
    if (!hash) {
        return true;
    }
    if (!bring_forward(&maps->key[map], hash) &&
        !draw_key_map(maps, submitter, scene, map, error)) {
        return false;
    }
    glActiveTexture(GL_TEXTURE0 + FIRST_KEY_MAP_UNIT + (GLenum)map);
    glBindTexture(GL_TEXTURE_2D, maps->key[map].current.target.color);
    glActiveTexture(GL_TEXTURE0);
    maps->key[map].current.hash = hash;
    return true;
}

bool shadow_maps_prepare(ShadowMaps *maps, Submitter *submitter, const Scene *scene, Error *error) {
    return prepare_ground(maps, submitter, scene, error) &&
           prepare_key_map(maps, submitter, scene, KEY_MAP_MODEL, error) &&
           prepare_key_map(maps, submitter, scene, KEY_MAP_SCENERY, error);
}

void shadow_maps_forget(ShadowMaps *maps) {
    maps->ground.current.hash = maps->ground.previous.hash = 0;
    for (KeptMaps *key = maps->key; key < maps->key + KEY_MAPS; key++) {
        key->current.hash = key->previous.hash = 0;
    }
}
