/* Random streams keyed by a seed and names, so that adding a gene or a part reshuffles no other.
 * A profile and seed keep their genes for good: nothing here can change. */
#pragma once

#include <stdint.h>

typedef struct {
    uint64_t state;
} Random;

Random random_from_seed(uint32_t seed);
/* Independent streams under `parent`, which is not advanced. */
Random random_named(Random parent, const char *name);
Random random_indexed(Random parent, uint64_t index);

/* Uniform in [0, 1). */
double random_unit(Random *stream);
/* Uniform from `low` to `high`. C leaves the order of a call's arguments open, so draw one value
 * to a statement. */
float random_between(Random *stream, float low, float high);
