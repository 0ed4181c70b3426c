/* SplitMix64: Steele, Lea and Flood, "Fast splittable pseudorandom number generators", 2014. */
#include "base/random.h"

#include "base/name.h"

static uint64_t next(Random *stream) {
    stream->state += 0x9E3779B97F4A7C15U;
    uint64_t bits = stream->state;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31);
}

Random random_from_seed(uint32_t seed) {
    return (Random){seed};
}

Random random_indexed(Random parent, uint64_t index) {
    Random keyed = {next(&parent) ^ index};
    return (Random){next(&keyed)};
}

Random random_named(Random parent, const char *name) {
    return random_indexed(parent, name_hash(name));
}

double random_unit(Random *stream) {
    return (double)(next(stream) >> 11) * 0x1p-53;
}

float random_between(Random *stream, float low, float high) {
    return low + (high - low) * (float)random_unit(stream);
}
