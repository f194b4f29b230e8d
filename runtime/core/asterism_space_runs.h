/* A run is a probe and a stretch of sorted boxes that may meet it. Searches list many runs and then test them all, as
 * neither step then branches on a single box, and the memory reads of each step overlap. */
#ifndef ASTERISM_SPACE_RUNS_H
#define ASTERISM_SPACE_RUNS_H

#include "asterism_space_grid.h"

/* A batch of runs has at most this many probes, and as many windows. */
#define AST_RUN_PROBES (AST_GRID_LEVELS * AST_MOST_LANES)
/* A box has at most three runs within its level, as only one of its two rows can wrap. */
#define AST_RUN_BATCH (3 * AST_RUN_PROBES)

typedef struct ast_runs {
    ptrdiff_t count, tested;
    int32_t probe[AST_RUN_BATCH + 2], begin[AST_RUN_BATCH + 2], end[AST_RUN_BATCH + 2];
    /* The probes' boxes and places. Copies are at fixed offsets, which spares the test five registers. */
    float low_x[AST_RUN_PROBES], low_y[AST_RUN_PROBES], high_x[AST_RUN_PROBES], high_y[AST_RUN_PROBES];
    int32_t place[AST_RUN_PROBES];
} ast_runs;

AST_INLINE void ast_runs_set_probes(ast_runs *runs, ptrdiff_t at, ast_box_lanes boxes, const int32_t *places)
{
    ast_floats_store(runs->low_x + at, boxes.low_x);
    ast_floats_store(runs->low_y + at, boxes.low_y);
    ast_floats_store(runs->high_x + at, boxes.high_x);
    ast_floats_store(runs->high_y + at, boxes.high_y);
    ast_ints_store(runs->place + at, ast_ints_load(places));
}

/* Takes the count of runs and returns the new one, which keeps it in a register. */
AST_INLINE ptrdiff_t ast_runs_add(ast_runs *runs, ptrdiff_t count, int32_t probe, int32_t begin, int32_t end)
{
    runs->probe[count] = probe;
    runs->begin[count] = begin;
    runs->end[count] = end;
    return count + (begin < end);
}

/* Adds the boxes from `begin` up to the entry `stop`, which may lie past the table's end and so wrap to its start. */
AST_INLINE ptrdiff_t ast_runs_add_entries(ast_runs *runs, ptrdiff_t count, const int32_t *table, int32_t entries,
                                          int32_t probe, int32_t begin, int32_t stop)
{
    if (AST_RARELY(stop > entries)) {
        count = ast_runs_add(runs, count, probe, table[0], table[stop - entries]);
        stop = entries;
    }
    return ast_runs_add(runs, count, probe, begin, table[stop]);
}

/* Lists runs in which the boxes of a level meet each other, from the sorted box `first` on, and returns where it
 * stopped. A box looks ahead in its own row, and into the next row if it reaches there; so each pair comes once. */
AST_OUTLINE int32_t ast_runs_list_within(ast_runs *runs, const ast_grid *grid, const ast_level *level, int32_t first)
{
    int32_t own_stop[AST_RUN_PROBES], next_start[AST_RUN_PROBES], next_stop[AST_RUN_PROBES];
    ast_box_set sorted = ast_grid_sorted(grid);
    ast_cells cells = level->cells;
    const int32_t *table = grid->tables + level->table, *places = grid->places;
    int32_t probes = level->end - first < AST_RUN_PROBES ? level->end - first : AST_RUN_PROBES;
    ptrdiff_t count = 0;
    for (ptrdiff_t at = 0; at < probes; at += AST_LANES) {
        ast_box_lanes boxes = ast_box_lanes_load(&sorted, first + at);
        ast_runs_set_probes(runs, at, boxes, places + first + at);
        if (cells.count == 0)
            continue;
        ast_span span = ast_cells_span(&cells, boxes);
        ast_ints slots = span.last_slot - span.first_slot + 1;
        ast_ints reaches = AST_LANES_BELOW(span.first_row, span.last_row);
        ast_ints next = ast_cells_entry(&cells, span.last_row, span.first_slot - AST_GRID_REACH);
        ast_ints_store(own_stop + at, ast_cells_entry(&cells, span.first_row, span.first_slot) + slots);
        ast_ints_store(next_start + at, next & reaches);
        ast_ints_store(next_stop + at, (next + slots + AST_GRID_REACH) & reaches);
    }
    for (int32_t at = 0; cells.count == 0 && at < probes; at++)
        count = ast_runs_add(runs, count, at, first + at + 1, level->end);
    for (int32_t at = 0; cells.count > 0 && at < probes; at++) {
        count = ast_runs_add_entries(runs, count, table, cells.count, at, first + at + 1, own_stop[at]);
        count = ast_runs_add_entries(runs, count, table, cells.count, at, table[next_start[at]], next_stop[at]);
    }
    runs->count = count;
    return first + probes;
}

/* A window is the rectangle of cells, in one level, where the boxes that meet one probe may have their low corners. */
typedef struct ast_window_lanes {
    ast_ints turn; /* its first row times AST_GOLDEN */
    ast_ints slot, slots;
    ast_ints rows; /* -1 stands for the whole level. A probe that is not solid has none. */
} ast_window_lanes;

typedef struct ast_windows {
    int32_t turn[AST_RUN_PROBES], slot[AST_RUN_PROBES], slots[AST_RUN_PROBES], rows[AST_RUN_PROBES];
} ast_windows;

AST_INLINE ast_window_lanes ast_window_find(const ast_level *level, ast_box_lanes probes)
{
    ast_box_lanes inside = ast_box_lanes_shared(ast_box_lanes_of(level->bounds), probes);
    ast_window_lanes window = {ast_ints_of(0), ast_ints_of(0), ast_ints_of(0), ast_box_lanes_solid(inside)};
    if (level->cells.count > 0) {
        ast_span span = ast_cells_span(&level->cells, inside);
        ast_ints rows = span.last_row - span.first_row + 2;
        window.turn = (ast_ints)((ast_words)(span.first_row - 1) * AST_GOLDEN);
        window.slot = span.first_slot - AST_GRID_REACH;
        window.slots = span.last_slot - window.slot + 1;
        window.rows &= rows | ~ast_cells_are_distinct(&level->cells, rows, window.slots);
    }
    return window;
}

AST_INLINE void ast_windows_store(ast_windows *windows, ptrdiff_t at, ast_window_lanes window)
{
    ast_ints_store(windows->turn + at, window.turn);
    ast_ints_store(windows->slot + at, window.slot);
    ast_ints_store(windows->slots + at, window.slots);
    ast_ints_store(windows->rows + at, window.rows);
}

/* Lists the runs of a window, row by row. If the batch fills first, the window keeps the rows that are left. */
AST_INLINE ptrdiff_t ast_runs_list_window(ast_runs *runs, ptrdiff_t count, const int32_t *table, const ast_level *level,
                                          int32_t probe, ast_windows *windows, ptrdiff_t at, bool *whole)
{
    int32_t rows = windows->rows[at];
    if (rows <= 0)
        return rows == 0 ? count : ast_runs_add(runs, count, probe, level->begin, level->end);
    uint32_t turn = (uint32_t)windows->turn[at], slot = (uint32_t)windows->slot[at];
    int32_t slots = windows->slots[at];
    do {
        if (AST_RARELY(count >= AST_RUN_BATCH)) {
            windows->turn[at] = (int32_t)turn;
            windows->rows[at] = rows;
            *whole = false;
            break;
        }
        int32_t entry = (int32_t)AST_CELLS_ENTRY(level->cells, turn, slot);
        count = ast_runs_add_entries(runs, count, table, level->cells.count, probe, table[entry], entry + slots);
        turn += AST_GOLDEN;
    } while (--rows > 0);
    return count;
}

#endif
