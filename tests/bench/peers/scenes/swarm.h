/* What every peer's swarm, clumped and mixed create and print. */
#ifndef PEERS_SCENES_SWARM_H
#define PEERS_SCENES_SWARM_H

#include "../common/geometry.h"
#include "../common/run.h"

#include <stdio.h>
#include <string.h>

typedef struct Figures {
    int total, hits, pos;
} Figures;

static inline int world_of(Run run)
{
    return side_of(256 * run.size);
}

static inline Body draw_bee(Run run, int number)
{
    int world = world_of(run);
    int range = strcmp(run.workload, "mixed") == 0 && number % 100 == 0 ? 397 : 9;
    int width = 4 + draw(range);
    int height = 4 + draw(range);
    if (strcmp(run.workload, "clumped") != 0 || number % 10 == 0) {
        Body bee = scatter(width, height, world);
        draw_velocity(&bee, 16);
        return bee;
    }
    int corner = world * 9 / 20;
    Body bee = {{(float)corner, (float)corner, (float)width, (float)height}, 0, 0, 0};
    bee.box.x += draw_coordinate(world / 10);
    bee.box.y += draw_coordinate(world / 10);
    draw_velocity(&bee, 1);
    return bee;
}

static inline void count_bee(Figures *figures, float x, float y, int hits)
{
    figures->total += hits;
    fold(&figures->hits, hits * (1 + (int)(8 * x) % 97));
    fold(&figures->pos, place(x, y));
}

static inline void print_figures(Figures figures)
{
    printf("pairs=%d hits=%d pos=%d", figures.total / 2, figures.hits, figures.pos);
}

#endif
