/* Exploration's own dice, apart from the game's. */
#ifndef ASTERISM_PLAYTEST_CHANCE_H
#define ASTERISM_PLAYTEST_CHANCE_H

#include "asterism_random.h"

static inline uint32_t ast_chance_below(uint64_t *random, uint32_t end)
{
    return (uint32_t)((ast_random_bits(random) >> 32) * end >> 32);
}

static inline bool ast_one_in(uint64_t *random, uint32_t times)
{
    return ast_chance_below(random, times) == 0;
}

/* From 1 to `most`, with each doubling about as likely as the next. */
static inline uint32_t ast_chance_scale(uint64_t *random, uint32_t most)
{
    uint32_t doublings = 0;
    while (most >> doublings > 1)
        doublings++;
    return 1 + ast_chance_below(random, most >> ast_chance_below(random, doublings + 1));
}

static inline float ast_chance_between(uint64_t *random, float low, float high)
{
    return low + (high - low) * (float)ast_chance_below(random, 1024) / 1024;
}

#endif
