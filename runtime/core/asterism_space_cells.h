/* Cuts the endless plane into cells, and folds them into a table.
 *
 * A cell is a slot of a row. Rows begin in the table at multiples of the golden ratio, and their slots follow one
 * another, wrapping at the end. So neighbours in a row are neighbours in the table, and any rectangle of cells, square
 * or thin, spreads evenly over it. The table needs no bounds of the world, and outliers do it no harm. */
#ifndef ASTERISM_SPACE_CELLS_H
#define ASTERISM_SPACE_CELLS_H

#include "asterism_space_sample.h"

typedef struct ast_axis {
    float scale; /* cells to a unit */
    float limit; /* coordinates beyond this share the outermost cell */
} ast_axis;

typedef struct ast_cells {
    ast_axis x, y;
    int32_t count; /* of the table's entries: a power of two */
    int32_t shift; /* takes 32 bits down to an entry */
} ast_cells;

/* Cell numbers stay within 2^29 of 0, so their differences fit an int. An infinite length makes a single cell. */
AST_INLINE ast_axis ast_make_axis(float cell_length)
{
    float length = ast_smaller(ast_larger(cell_length, 1e-30F), 2e37F);
    ast_axis axis = {1.0F / length, ast_smaller(length, 2e28F) * 5e8F};
    return axis;
}

/* Sets the table's size to the least power of two that is at least 128 and `least`: so under 2 * least + 128. */
AST_INLINE void ast_cells_size_table(ast_cells *cells, int64_t least)
{
    int32_t bits = 7;
    while (bits < 30 && (int64_t)1 << bits < least)
        bits++;
    cells->count = (int32_t)1 << bits;
    cells->shift = 32 - bits;
}

/* Never falls as the coordinate rises. That alone makes the searches exact, however the product rounds. */
AST_INLINE ast_ints ast_axis_cell(ast_axis axis, ast_floats coordinate)
{
    ast_floats held = ast_floats_min(ast_floats_max(coordinate, ast_floats_of(-axis.limit)), ast_floats_of(axis.limit));
    return AST_LANE_CONVERT(held * axis.scale, ast_ints);
}

/* For vectors and for plain numbers. `turn` is the row times AST_GOLDEN, and all is unsigned. */
#define AST_CELLS_ENTRY(cells, turn, slot) ((((turn) >> (cells).shift) + (slot)) & (uint32_t)((cells).count - 1))

AST_INLINE ast_ints ast_cells_entry(const ast_cells *cells, ast_ints row, ast_ints slot)
{
    return (ast_ints)AST_CELLS_ENTRY(*cells, (ast_words)row * AST_GOLDEN, (ast_words)slot);
}

/* Whether the cells of a rectangle surely have an entry each. Rows k apart begin over 1 / (3 k) of the table apart,
 * as far as 32 bits of the golden ratio hold. */
AST_INLINE ast_ints ast_cells_are_distinct(const ast_cells *cells, ast_ints rows, ast_ints slots)
{
    ast_floats area = AST_LANE_CONVERT(rows, ast_floats) * AST_LANE_CONVERT(slots + 1, ast_floats);
    return AST_LANES_AT_MOST(rows, ast_ints_of(16384)) &
           AST_LANES_AT_MOST(area, ast_floats_of(0.33F * (float)cells->count));
}

/* The first and last cells that boxes touch. */
typedef struct ast_span {
    ast_ints first_slot, first_row, last_slot, last_row;
} ast_span;

AST_INLINE ast_span ast_cells_span(const ast_cells *cells, ast_box_lanes boxes)
{
    ast_span span = {ast_axis_cell(cells->x, boxes.low_x), ast_axis_cell(cells->y, boxes.low_y),
                     ast_axis_cell(cells->x, boxes.high_x), ast_axis_cell(cells->y, boxes.high_y)};
    return span;
}

#endif
