/* The three detail levels, and what each means to every kind of geometry. */
#pragma once

typedef enum {
    LOD_CLOSE,
    LOD_MEDIUM,
    LOD_FAR,
    LOD_COUNT
} Lod;

typedef struct {
    const char *name;
    float above_pixels; /* `auto` takes the first level that the creature is taller than */
    /* Both as shares of the creature's size, so that its scale does not change its counts. */
    float tolerance, longest_edge;
} DetailLevel;

extern const DetailLevel detail_levels[LOD_COUNT];
