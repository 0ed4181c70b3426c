/* The ground's shadow and the key's maps. Each is drawn again only when its casters change. The
 * last two of each are kept, since two versions or two detail levels often take turns. */
#pragma once

#include "render/submit.h"
#include "render/target.h"

typedef struct {
    Target target;
    Hash hash; /* of what it holds, or 0 */
} KeptMap;

typedef struct {
    KeptMap current, previous;
} KeptMaps;

typedef struct {
    Target ground_depths, half_blurred, key_depths;
    KeptMaps ground, key[KEY_MAPS];
} ShadowMaps;

/* Draws the maps that the scene needs. The key's are left bound where light.glsl reads them. */
bool shadow_maps_prepare(ShadowMaps *maps, Submitter *submitter, const Scene *scene, Error *error);
/* Makes the next scene draw its maps again. */
void shadow_maps_forget(ShadowMaps *maps);
