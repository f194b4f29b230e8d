/* The random draws and the checksums of workloads/common.ast. */
#ifndef PEERS_NUMBERS_H
#define PEERS_NUMBERS_H

#include <math.h>

/* A peer is one translation unit. Being static, this can alias none of its tables, and so stays in a register. */
static int random_state;

static inline int next_random(void)
{
    int quotient = random_state / 127773;
    int state = 16807 * (random_state - quotient * 127773) - 2836 * quotient;
    random_state = state <= 0 ? state + 2147483647 : state;
    return random_state;
}

static inline int draw(int range)
{
    return next_random() % range;
}

static inline float draw_coordinate(int range)
{
    return (float)draw(8 * range) / 8;
}

static inline float draw_speed(int most)
{
    return (float)(draw(2 * most + 1) - most) / 8;
}

static inline int side_of(int area)
{
    return (int)ceil(sqrt(area));
}

static inline void fold(int *sum, int term)
{
    *sum = (*sum + term) % 1000003;
}

static inline int place(float x, float y)
{
    return (int)(8 * x) + 3 * (int)(8 * y);
}

#endif
