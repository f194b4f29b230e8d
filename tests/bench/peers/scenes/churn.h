/* What every peer's churn creates and prints. */
#ifndef PEERS_SCENES_CHURN_H
#define PEERS_SCENES_CHURN_H

#include "../common/geometry.h"

#include <stdio.h>

#define GRAVITY 0.125F

typedef struct Particle {
    float x, y, vx, vy;
    int life;
} Particle;

static inline Particle draw_particle(void)
{
    int random = next_random();
    int across = random % 33 - 16;
    int down = random / 33 % 33 - 16;
    Particle particle = {512, 512, (float)across / 8, (float)down / 8, 1 + random / 1089 % 99};
    return particle;
}

static inline void print_figures(int alive, int expired, int pos)
{
    printf("alive=%d expired=%d pos=%d", alive, expired, pos);
}

#endif
