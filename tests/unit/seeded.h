/* Samples for property tests: the same on every run. */
#ifndef TESTS_UNIT_SEEDED_H
#define TESTS_UNIT_SEEDED_H

#include <stdint.h>

static inline uint32_t next_sample(uint64_t *seed)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*seed >> 32);
}

/* From `low` up to `high`. */
static inline double sample_between(uint64_t *seed, double low, double high)
{
    return low + (high - low) * (next_sample(seed) / 4294967296.0);
}

#endif
