/* What every peer's shooter creates and prints. */
#ifndef PEERS_SCENES_SHOOTER_H
#define PEERS_SCENES_SHOOTER_H

#include "../common/geometry.h"
#include "../common/run.h"

#include <stdio.h>

enum { BULLET_SIZE = 2, ENEMY_SIZE = 16 };

typedef struct Figures {
    int bullets, enemies, kills, hp, pos;
} Figures;

static inline Body draw_wall(int world)
{
    int width = 8 + draw(17);
    int height = 8 + draw(17);
    return scatter(width, height, world);
}

static inline Body draw_enemy(int world)
{
    Body enemy = scatter(ENEMY_SIZE, ENEMY_SIZE, world);
    draw_velocity(&enemy, 8);
    enemy.count = 1 + draw(23);
    return enemy;
}

static inline Body draw_bullet(int world)
{
    Body bullet = scatter(BULLET_SIZE, BULLET_SIZE, world);
    bullet.vx = draw_speed(64);
    bullet.vy = (8 - fabsf(bullet.vx)) * (float)(2 * draw(2) - 1);
    return bullet;
}

static inline void check_room_to_reinforce(int size, int bullets, int enemies)
{
    if (bullets + size / 40 > 2 * size || enemies + size / 1000 > size / 2)
        fail("a table is full");
}

static inline void print_figures(Figures figures)
{
    printf("bullets=%d enemies=%d kills=%d hp=%d pos=%d", figures.bullets, figures.enemies, figures.kills, figures.hp,
           figures.pos);
}

#endif
