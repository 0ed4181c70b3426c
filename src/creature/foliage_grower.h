/* What the steps of foliage_grow share while they work on one part. */
#pragma once

#include "creature/foliage.h"

typedef struct {
    Foliage *foliage;
    const Creature *creature;
    const Clearing *clearing;
    Vec3 key;
    Blend everything;

    int part;
    const FoliageSpec *spec;
    Blend blend; /* the skin that the part is in */
    Random stream;
} Grower;

/* Where a ray from the part's centre meets its skin. */
SurfacePoint grower_cast(const Grower *grower, Vec3 direction);
/* Whether the point is on this part's own open surface: not another's, inside one, or underground.
 */
bool grower_is_open(const Grower *grower, SurfacePoint point);
float grower_protection(const Grower *grower, Vec3 point);
Vec3 grower_pigment(const Grower *grower, Vec3 normal, float luck);

void grow_cluster_leaves(const Grower *grower, int cluster, Random stream);
void grow_tendrils(const Grower *grower);

/* Bounds on what those two add. */
int cluster_most_leaves(const FoliageSpec *spec);
enum {
    LEAVES_A_TENDRIL = 3
};
