/* The cells of a uniform grid, numbered line by line. A box is listed in every cell that it touches. */
#ifndef PEERS_CELLS_H
#define PEERS_CELLS_H

#include "geometry.h"

enum { CELL_SIZE = 32 };

typedef struct CellRange {
    int left, top, right, bottom; /* all included */
} CellRange;

static inline int columns_of(int world)
{
    return world / CELL_SIZE + 1;
}

static inline int cell_of(float position)
{
    return (int)((unsigned)(int)position / CELL_SIZE);
}

static inline CellRange cells_of(Box box)
{
    CellRange range = {cell_of(box.x), cell_of(box.y), cell_of(box.x + box.width), cell_of(box.y + box.height)};
    return range;
}

/* Two boxes may share several cells. Only the one that holds their intersection's least corner reports them. */
static inline bool meet(int columns, int cell, Box a, Box b)
{
    return overlap(a, b) && cell_of(greater(a.y, b.y)) * columns + cell_of(greater(a.x, b.x)) == cell;
}

#endif
