/* life: two boards of a byte for each cell, swapped after every generation. Their rims stay dead. */
#include "../common/numbers.h"
#include "../common/run.h"

#include <stdint.h>
#include <stdio.h>

typedef struct World {
    int side;
    uint8_t *board, *spare;
} World;

static void sow(const World *world, int count, int lines)
{
    for (int i = 0; i < count; i++) {
        int x = 1 + draw(world->side - 2);
        int y = 1 + draw(lines);
        world->board[y * world->side + x] = 1;
    }
}

static void breed_line(const uint8_t *line, uint8_t *bred, int side)
{
    const uint8_t *above = line - side;
    const uint8_t *below = line + side;
    for (int x = 1; x < side - 1; x++) {
        int around =
            above[x - 1] + above[x] + above[x + 1] + line[x - 1] + line[x + 1] + below[x - 1] + below[x] + below[x + 1];
        bred[x] = (uint8_t)((around == 3) | ((around == 2) & line[x]));
    }
}

static void tick(World *world)
{
    int side = world->side;
    uint8_t *bred = world->spare;
    for (int start = side; start < side * (side - 1); start += side)
        breed_line(world->board + start, bred + start, side);
    world->spare = world->board;
    world->board = bred;
    sow(world, side / 4, 2);
}

double run_workload(Run run)
{
    random_state = run.seed;
    int side = side_of(run.size) + 2;
    World world = {side, allocate(side * side, 1), allocate(side * side, 1)};
    sow(&world, run.size / 2, side - 2);
    double spent = TIME_TICKS(run, tick(&world));
    int alive = 0;
    int pos = 0;
    for (int cell = 0; cell < side * side; cell++) {
        alive += world.board[cell];
        fold(&pos, world.board[cell] ? cell : 0);
    }
    printf("alive=%d pos=%d", alive, pos);
    return spent;
}
