/* swarm, clumped and mixed: every pair in each cell of a uniform grid. */
#include "../scenes/swarm.h"
#include "grid.h"

static void bump_in_cell(Body *bees, const Grid *grid, int cell)
{
    for (int i = grid->start[cell], end = grid->start[cell + 1]; i < end - 1; i++) {
        Body *a = &bees[grid->items[i]];
        Box box = a->box;
        for (int j = i + 1; j < end; j++) {
            Body *b = &bees[grid->items[j]];
            if (meet(grid->columns, cell, box, b->box)) {
                a->count++;
                b->count++;
            }
        }
    }
}

/* Inlined into the set-up, it runs about 3% slower with gcc 12. */
__attribute__((noinline)) static void tick(Body *bees, int count, Grid *grid, float world)
{
    for (Body *bee = bees; bee < bees + count; bee++)
        move_box(&bee->box, &bee->vx, &bee->vy, world);
    build_grid(grid, bees, count);
    for (int cell = 0; cell < grid->columns * grid->columns; cell++)
        bump_in_cell(bees, grid, cell);
}

double run_workload(Run run)
{
    random_state = run.seed;
    int world = world_of(run);
    Body *bees = allocate(run.size, sizeof(Body));
    for (int i = 0; i < run.size; i++)
        bees[i] = draw_bee(run, i);
    Grid grid = create_grid(world);
    double spent = TIME_TICKS(run, tick(bees, run.size, &grid, (float)world));
    Figures figures = {0};
    for (int i = 0; i < run.size; i++)
        count_bee(&figures, bees[i].box.x, bees[i].box.y, bees[i].count);
    print_figures(figures);
    return spent;
}
