/* Builds the scenery that a profile describes: props made of parts, or a planet with a forest. */
#pragma once

#include "creature/skin_cache.h"
#include "world/planet.h"

typedef struct {
    float unit;
    const cJSON *parts;
    const PlanetSpec *planet;
} ScenerySpec;

/* `size` is the creature's, in metres. An error's path starts at `world`. */
bool scenery_build(Scenery *out, const ScenerySpec *spec, const Profile *profile, float size,
                   MeshCache *cache, Arena *arena, Error *error);
Hash scenery_hash(Hash hash, const Scenery *scenery);
