#include "creature/plant.h"

/* from, angle, length, width, widest, bluntness, teeth, tooth depth, veins */
const Plant leaf_plants[LEAF_PLANT_COUNT] = {
    {"ivy",
     0.12F,
     0,
     {{0.2F, 0, 0.8F, 0.23F, 0.36F, 0.8F, 0, 0, 2},
      {0.2F, 58, 0.53F, 0.17F, 0.42F, 0.7F, 0, 0, 0},
      {0.22F, 116, 0.32F, 0.13F, 0.5F, 0.55F, 0, 0, 0}}},
    {"clover",
     0.015F,
     0,
     {{0.46F, 9, 0.53F, 0.15F, 0.68F, 0.6F, 0, 0, 0},
      {0.46F, 96, 0.48F, 0.14F, 0.68F, 0.6F, 0, 0, 0},
      {0.46F, 114, 0.48F, 0.14F, 0.68F, 0.6F, 0, 0, 0}}},
    {"fern",
     0.03F,
     0.8F,
     {{0.06F, 62, 0.27F, 0.07F, 0.4F, 0.75F, 3, 0.2F, 0},
      {0.22F, 58, 0.3F, 0.07F, 0.4F, 0.75F, 3, 0.2F, 0},
      {0.38F, 54, 0.27F, 0.065F, 0.4F, 0.75F, 3, 0.2F, 0},
      {0.53F, 49, 0.22F, 0.056F, 0.4F, 0.8F, 0, 0, 0},
      {0.66F, 44, 0.16F, 0.044F, 0.4F, 0.8F, 0, 0, 0},
      {0.68F, 0, 0.32F, 0.055F, 0.35F, 0.9F, 0, 0, 0}}},
    {"jasmine",
     0.03F,
     0,
     {{0.2F, 0, 0.8F, 0.17F, 0.38F, 0.95F, 0, 0, 4},
      {0.2F, 62, 0.48F, 0.125F, 0.42F, 0.9F, 0, 0, 3}}},
    {"oak", 0, 0, {{0.08F, 0, 0.92F, 0.31F, 0.6F, 0.65F, 4, -0.42F, 4}}},
    {"maple",
     0.03F,
     0,
     {{0.28F, 0, 0.72F, 0.15F, 0.48F, 1.1F, 3, 0.3F, 3},
      {0.28F, 46, 0.62F, 0.13F, 0.48F, 1.1F, 3, 0.3F, 2},
      {0.28F, 98, 0.42F, 0.1F, 0.45F, 1.1F, 2, 0.25F, 0}}},
    {"holly", 0, 0, {{0.08F, 0, 0.92F, 0.31F, 0.45F, 0.8F, 4, 0.38F, 4}}},
    {"willow",
     0.01F,
     0,
     {{0.1F, 0, 0.9F, 0.085F, 0.4F, 0.9F, 0, 0, 0},
      {0.06F, 24, 0.74F, 0.075F, 0.45F, 0.9F, 0, 0, 0}}},
    {"ginkgo",
     0.06F,
     0,
     {{0.3F, 14, 0.7F, 0.11F, 0.8F, 0.6F, 0, 0, 0},
      {0.3F, 32, 0.68F, 0.11F, 0.8F, 0.6F, 0, 0, 0},
      {0.3F, 50, 0.6F, 0.09F, 0.8F, 0.6F, 0, 0, 0}}},
    {"laurel", 0, 0, {{0.08F, 0, 0.92F, 0.29F, 0.42F, 0.8F, 0, 0, 5}}},
};

#define PETAL(angle, width, widest, bluntness)                                                     \
    { 0.5F, angle, 0.5F, width, widest, bluntness }

const Plant flower_plants[FLOWER_COUNT] = {
    {"blossom",
     0.02F,
     0,
     {PETAL(0, 0.18F, 0.64F, 0.55F), PETAL(72, 0.18F, 0.64F, 0.55F),
      PETAL(144, 0.18F, 0.64F, 0.55F)},
     0.1F},
    {"star",
     0.03F,
     0,
     {PETAL(0, 0.125F, 0.48F, 0.95F), PETAL(72, 0.125F, 0.48F, 0.95F),
      PETAL(144, 0.125F, 0.48F, 0.95F)},
     0.07F},
    {"daisy",
     0.01F,
     0,
     {PETAL(0, 0.085F, 0.68F, 0.55F), PETAL(40, 0.085F, 0.68F, 0.55F),
      PETAL(80, 0.085F, 0.68F, 0.55F), PETAL(120, 0.085F, 0.68F, 0.55F),
      PETAL(160, 0.085F, 0.68F, 0.55F)},
     0.14F},
};

const Plant tendril_plant = {"tendril", .curls = true};

/* How far it reaches to each side of its stalk, as a share of its length. */
static float plant_half_width(const Plant *plant) {
    float half_width = plant->curls ? 0.34F : 0;
    for (const Blade *blade = plant->blades; blade < plant->blades + PLANT_MAX_BLADES; blade++) {
        float out = sin_degrees(blade->angle);
        float at_widest =
            out * blade->length * blade->widest + fabsf(cos_degrees(blade->angle)) * blade->width;
        half_width = max_float(half_width, max_float(out * blade->length, at_widest) + 0.02F);
    }
    return min_float(half_width, 0.5F);
}

int sprites_use(Sprites *sprites, const Plant *plant) {
    int index = 0;
    while (index < sprites->count && sprites->plants[index] != plant) {
        index++;
    }
    sprites->plants[index] = plant;
    sprites->half_widths[index] = plant_half_width(plant);
    sprites->count += index == sprites->count;
    return index;
}
