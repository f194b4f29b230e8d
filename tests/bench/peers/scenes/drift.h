/* What every peer's drift creates and prints. */
#ifndef PEERS_SCENES_DRIFT_H
#define PEERS_SCENES_DRIFT_H

#include "../common/geometry.h"

#include <stdio.h>

enum { WORLD = 1024 };
enum { ROCK, SHIP, CRITTER, KINDS };

typedef struct Health {
    int hp, regeneration;
    bool resting;
} Health;

/* Each kind uses some of the fields. */
typedef struct Drifter {
    int kind;
    Motion motion;
    int spin;
    Health health;
    float ax, ay;
} Drifter;

typedef struct Figures {
    int pos, angle, hp, rested;
} Figures;

static inline Drifter draw_drifter(void)
{
    Drifter drifter = {draw(KINDS), {0, 0, 0, 0}, 0, {0, 0, false}, 0, 0};
    drifter.motion = draw_motion(WORLD);
    if (drifter.kind == ROCK) {
        drifter.spin = 1 + draw(7);
        return drifter;
    }
    drifter.health.hp = 1 + draw(100);
    drifter.health.regeneration = 1 + draw(4);
    if (drifter.kind == SHIP) {
        drifter.ax = draw_speed(1);
        drifter.ay = draw_speed(1);
    }
    return drifter;
}

static inline void turn(int *angle, int spin)
{
    *angle += spin;
    if (*angle >= 360)
        *angle -= 360;
}

static inline void tire(Health *health)
{
    if (health->resting) {
        health->hp += health->regeneration;
        if (health->hp >= 100) {
            health->hp = 100;
            health->resting = false;
        }
    } else {
        health->resting = --health->hp <= 0;
    }
}

static inline void print_figures(Figures figures)
{
    printf("pos=%d angle=%d hp=%d rested=%d", figures.pos, figures.angle, figures.hp, figures.rested);
}

#endif
