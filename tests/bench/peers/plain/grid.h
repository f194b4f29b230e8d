/* A uniform grid of bodies, rebuilt by a counting sort. */
#ifndef PEERS_PLAIN_GRID_H
#define PEERS_PLAIN_GRID_H

#include "../common/cells.h"
#include "../common/run.h"

#include <stdlib.h>
#include <string.h>

/* Cell c holds items[start[c]] up to, and without, items[start[c + 1]]. */
typedef struct Grid {
    int columns, capacity;
    int *start, *items;
} Grid;

static inline Grid create_grid(int world)
{
    int columns = columns_of(world);
    return (Grid){columns, 1, allocate(columns * columns + 1, sizeof(int)), allocate(1, sizeof(int))};
}

static inline void reserve_items(Grid *grid, int count)
{
    if (count <= grid->capacity)
        return;
    free(grid->items);
    grid->capacity = 2 * count;
    grid->items = allocate(grid->capacity, sizeof(int));
}

static inline void build_grid(Grid *grid, const Body *bodies, int count)
{
    int columns = grid->columns;
    int cells = columns * columns;
    int *start = grid->start;
    memset(start, 0, (size_t)(cells + 1) * sizeof(int));
    for (int i = 0; i < count; i++) {
        CellRange range = cells_of(bodies[i].box);
        for (int line = range.top; line <= range.bottom; line++)
            for (int cell = line * columns + range.left; cell <= line * columns + range.right; cell++)
                start[cell]++;
    }
    for (int cell = 0; cell < cells; cell++)
        start[cell + 1] += start[cell];
    reserve_items(grid, start[cells]);
    for (int i = 0; i < count; i++) {
        CellRange range = cells_of(bodies[i].box);
        for (int line = range.top; line <= range.bottom; line++)
            for (int cell = line * columns + range.left; cell <= line * columns + range.right; cell++)
                grid->items[--start[cell]] = i;
    }
}

#endif
