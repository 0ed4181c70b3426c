/* The arithmetic of LDR-FLIP, on one block small enough to stay in cache. */
#pragma once

#include "image/flip.h"

enum {
    FLIP_RADIUS = 10,
    FLIP_BLOCK_WIDTH = 128,
    FLIP_BLOCK_HEIGHT = 96
};

/* The kernels, and working space for each thread. */
typedef struct FlipFilters FlipFilters;

FlipFilters *flip_filters_make(int threads, Arena *arena, Error *error);

/* Fills `area` of the map, which is still zero there. */
void flip_block(FlipMap *map, const Image *reference, const Image *test, Rect area,
                FlipFilters *filters, int thread);
