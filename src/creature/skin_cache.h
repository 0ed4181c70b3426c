/* Skins are kept by the values that shape them. So individuals that differ only in colour, coat,
 * markings or motion are meshed once, whatever their profiles and seeds. */
#pragma once

#include "base/mesh_cache.h"
#include "creature/skin.h"

/* As skin_build. The cache may be NULL. */
bool skin_build_cached(TriangleMesh *out, const Creature *creature, DetailLevel level,
                       MeshCache *cache, Arena *arena, Error *error);
