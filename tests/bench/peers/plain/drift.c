/* drift: an array of structs for each kind, and one loop over each. */
#include "../scenes/drift.h"
#include "../common/run.h"

typedef struct Rock {
    Motion motion;
    int angle, spin;
} Rock;

typedef struct Ship {
    Motion motion;
    float ax, ay;
    Health health;
} Ship;

typedef struct Critter {
    Motion motion;
    Health health;
    int rested;
} Critter;

typedef struct World {
    Rock *rocks;
    Ship *ships;
    Critter *critters;
    int rock_count, ship_count, critter_count;
} World;

static void add(World *world, Drifter drifter)
{
    if (drifter.kind == ROCK)
        world->rocks[world->rock_count++] = (Rock){drifter.motion, 0, drifter.spin};
    else if (drifter.kind == SHIP)
        world->ships[world->ship_count++] = (Ship){drifter.motion, drifter.ax, drifter.ay, drifter.health};
    else
        world->critters[world->critter_count++] = (Critter){drifter.motion, drifter.health, 0};
}

static void tick(const World *world)
{
    for (Rock *rock = world->rocks; rock < world->rocks + world->rock_count; rock++) {
        move_point(&rock->motion, WORLD);
        turn(&rock->angle, rock->spin);
    }
    for (Ship *ship = world->ships; ship < world->ships + world->ship_count; ship++) {
        ship->motion.vx = clamp(ship->motion.vx + ship->ax, -4, 4);
        ship->motion.vy = clamp(ship->motion.vy + ship->ay, -4, 4);
        move_point(&ship->motion, WORLD);
        tire(&ship->health);
    }
    for (Critter *critter = world->critters; critter < world->critters + world->critter_count; critter++) {
        move_point(&critter->motion, WORLD);
        tire(&critter->health);
        critter->rested += critter->health.resting;
    }
}

static Figures figures_of(const World *world)
{
    Figures figures = {0};
    for (const Rock *rock = world->rocks; rock < world->rocks + world->rock_count; rock++) {
        fold(&figures.pos, place(rock->motion.x, rock->motion.y));
        fold(&figures.angle, rock->angle);
    }
    for (const Ship *ship = world->ships; ship < world->ships + world->ship_count; ship++) {
        fold(&figures.pos, place(ship->motion.x, ship->motion.y));
        fold(&figures.hp, ship->health.hp);
    }
    for (const Critter *critter = world->critters; critter < world->critters + world->critter_count; critter++) {
        fold(&figures.pos, place(critter->motion.x, critter->motion.y));
        fold(&figures.hp, critter->health.hp);
        fold(&figures.rested, critter->rested);
    }
    return figures;
}

double run_workload(Run run)
{
    random_state = run.seed;
    World world = {.rocks = allocate(run.size, sizeof(Rock)),
                   .ships = allocate(run.size, sizeof(Ship)),
                   .critters = allocate(run.size, sizeof(Critter))};
    for (int i = 0; i < run.size; i++)
        add(&world, draw_drifter());
    double spent = TIME_TICKS(run, tick(&world));
    print_figures(figures_of(&world));
    return spent;
}
