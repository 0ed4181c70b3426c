/* One job opens its profile several times, and a batch opens it for each line. So the process keeps
 * the meshes that it has read lately, with their hierarchies. */
#pragma once

#include "base/hash.h"
#include "geometry/bvh.h"

/* It may be a mesh alone, with no nodes. */
void bvh_cache_put(Hash key, const MeshBvh *bvh);
/* Gives a copy, or NULL. */
const MeshBvh *bvh_cache_get(Hash key, Arena *arena);
