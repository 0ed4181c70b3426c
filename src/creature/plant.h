/* The leaves and flowers of each plant, drawn from blades into a texture with its mipmaps. */
#pragma once

#include "base/arena.h"
#include "base/maths.h"

#include <stdint.h>

/* A blade is mirrored across the sprite's stalk. Lengths are shares of the sprite's. */
typedef struct {
    float from;  /* where on the stalk it starts */
    float angle; /* degrees from the stalk */
    float length, width;
    float widest;    /* how far along it that is */
    float bluntness; /* 0.5 has round ends, 1 pointed ones */
    float teeth, tooth_depth;
    float veins; /* pairs beside the midrib */
} Blade;

enum {
    PLANT_MAX_BLADES = 9
};

typedef struct {
    const char *name;
    float webbing; /* how far neighbouring blades fuse */
    float stalk;   /* its length, where blades need one to join them */
    Blade blades[PLANT_MAX_BLADES];
    float eye;  /* the radius of a flower's centre */
    bool curls; /* a tendril: no blades, but a spiral */
} Plant;

enum {
    LEAF_PLANT_COUNT = 10,
    FLOWER_COUNT = 3
};

extern const Plant leaf_plants[LEAF_PLANT_COUNT], flower_plants[FLOWER_COUNT], tendril_plant;

enum {
    SPRITE_SIDE = 128,
    SPRITE_LEVELS = 5,
    SPRITES_MAX = LEAF_PLANT_COUNT + FLOWER_COUNT + 1
};

/* A sprite's square reaches this far beyond its stalk and tip, to leave room for ink. */
#define SPRITE_MARGIN 0.12F

/* The sprites that a creature uses, side by side in each level. A texel is the distance outside the
 * outline (128 is on it, and 255 is SPRITE_MARGIN beyond), the veins, and the x and y of a normal.
 */
typedef struct {
    const Plant *plants[SPRITES_MAX];
    float half_widths[SPRITES_MAX];
    int count;
    uint8_t *texels; /* every level, largest first */
    size_t size;
} Sprites;

/* Returns the plant's place among the sprites, adding it if need be. */
int sprites_use(Sprites *sprites, const Plant *plant);
bool sprites_draw(Sprites *sprites, Arena *arena, Error *error);
