/* Seeded random numbers (SplitMix64), the same on every platform. */
#ifndef BASE_CONTAINERS_RANDOM_H
#define BASE_CONTAINERS_RANDOM_H

#include <stdbool.h>

#include "base/containers/hash.h"

struct random {
    uint64_t state;
};

/* Independent streams from one seed: one for each puzzle or thread, say. */
static inline struct random random_stream(uint64_t seed, uint64_t stream)
{
    return (struct random){hash_mix(hash_mix(seed + 1) + stream)};
}

static inline uint64_t random_next(struct random *random)
{
    return hash_mix(random->state += 0x9E3779B97F4A7C15);
}

/* At least 0, and below 1. */
static inline double random_fraction(struct random *random)
{
    return (double)(random_next(random) >> 11) * 0x1p-53;
}

static inline bool random_chance(struct random *random, double probability)
{
    return random_fraction(random) < probability;
}

/* From 0 to bound - 1. */
static inline uint32_t random_below(struct random *random, uint32_t bound)
{
    return (uint32_t)((random_next(random) >> 32) * bound >> 32);
}

#endif
