/* forage: a table with a list of crumbs for each cell, kept up to date as crumbs come and go. */
#include "../common/numbers.h"
#include "../common/run.h"

#include <stdio.h>

enum { DIRECTIONS = 4 };

static const int step_x[DIRECTIONS] = {0, 1, 0, -1};
static const int step_y[DIRECTIONS] = {-1, 0, 1, 0};

typedef struct Ant {
    int x, y, facing, eaten;
} Ant;

typedef struct Crumb {
    int cell, worth, bites;
    int next; /* in the same cell */
} Crumb;

/* Crumbs are numbered from 1, so that 0 ends a list. */
typedef struct World {
    int side, ant_count, crumb_count, finished;
    Ant *ants;
    Crumb *crumbs;
    int *first_crumb;
} World;

static void drop_crumb(const World *world, int number)
{
    Crumb *crumb = &world->crumbs[number];
    int x = draw(world->side);
    crumb->cell = draw(world->side) * world->side + x;
    crumb->worth = 1 + draw(5);
    crumb->bites = 1 + draw(15);
    crumb->next = world->first_crumb[crumb->cell];
    world->first_crumb[crumb->cell] = number;
}

static void lift_crumb(const World *world, int number)
{
    int *link = &world->first_crumb[world->crumbs[number].cell];
    while (*link != number)
        link = &world->crumbs[*link].next;
    *link = world->crumbs[number].next;
}

static int wrap(int position, int side)
{
    if (position < 0)
        return side - 1;
    return position == side ? 0 : position;
}

static void walk(const World *world, Ant *ant)
{
    ant->x = wrap(ant->x + step_x[ant->facing], world->side);
    ant->y = wrap(ant->y + step_y[ant->facing], world->side);
    for (int number = world->first_crumb[ant->y * world->side + ant->x]; number; number = world->crumbs[number].next) {
        world->crumbs[number].bites--;
        ant->eaten += world->crumbs[number].worth;
        ant->facing = (ant->facing + 1) % DIRECTIONS;
    }
}

static void tick(World *world)
{
    for (int i = 0; i < world->ant_count; i++)
        walk(world, &world->ants[i]);
    for (int number = 1; number <= world->crumb_count; number++) {
        if (world->crumbs[number].bites <= 0) {
            lift_crumb(world, number);
            drop_crumb(world, number);
            world->finished++;
        }
    }
}

static void print_figures(const World *world)
{
    int eaten = 0;
    int bites = 0;
    int pos = 0;
    for (const Ant *ant = world->ants; ant < world->ants + world->ant_count; ant++) {
        fold(&eaten, ant->eaten);
        fold(&pos, ant->x + 3 * ant->y);
    }
    for (int number = 1; number <= world->crumb_count; number++)
        bites += world->crumbs[number].bites;
    printf("finished=%d eaten=%d bites=%d pos=%d", world->finished, eaten, bites, pos);
}

double run_workload(Run run)
{
    random_state = run.seed;
    World world = {.side = side_of(4 * run.size), .ant_count = run.size, .crumb_count = run.size / 4};
    world.ants = allocate(world.ant_count, sizeof(Ant));
    world.crumbs = allocate(world.crumb_count + 1, sizeof(Crumb));
    world.first_crumb = allocate(world.side * world.side, sizeof(int));
    for (Ant *ant = world.ants; ant < world.ants + world.ant_count; ant++) {
        ant->x = draw(world.side);
        ant->y = draw(world.side);
        ant->facing = draw(DIRECTIONS);
    }
    for (int number = 1; number <= world.crumb_count; number++)
        drop_crumb(&world, number);
    double spent = TIME_TICKS(run, tick(&world));
    print_figures(&world);
    return spent;
}
