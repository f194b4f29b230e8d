/* Turns away, with one bit each, most of the probes that meet nothing.
 *
 * Every box is grown by the size of the usual probe, and marks the cells that it then touches. A probe of at most that
 * size can meet a box only if its low corner is in a marked cell. Larger probes always pass. An entry of the table
 * holds one slot of a band of 32 rows, so a box is usually marked by a single vector. */
#ifndef ASTERISM_SPACE_SIEVE_H
#define ASTERISM_SPACE_SIEVE_H

#include "asterism_space_cells.h"

#define AST_SIEVE_BLOCK 128
/* Up to this many boxes, a table twice as fine still stays in the nearest cache. */
#define AST_SIEVE_FINE 1024
/* The table comes after one entry that is all marked, which large probes read. */
#define AST_SIEVE_INTS(count)                                                                                          \
    (1 + 8 * (ptrdiff_t)(count) + 8 * AST_SMALLER(count, AST_SIEVE_FINE) + 128 + AST_MOST_LANES)

typedef struct ast_sieve {
    ast_cells cells; /* a count of 0 if there is no sieve, or it is of no use */
    ast_size probe;  /* the largest that it was made for; a negative width if none was */
} ast_sieve;

/* A cheaper cell number than ast_axis_cell: adding 1.5 * 2^23 leaves the rounded product in a float's low bits. It
 * keeps order, except that a coordinate millions of cells below 0 gives a negative number. A box there spoils the
 * sieve; a probe there may read any cell, as it then meets nothing. */
AST_INLINE ast_ints ast_sieve_cell(ast_axis axis, ast_floats coordinate)
{
    return ast_floats_bits(coordinate * axis.scale + 12582912.0F);
}

/* Marks the rows `top` to `bottom` of some slots. Returns the work that this takes, and does none beyond `budget`. */
AST_OUTLINE int64_t ast_sieve_mark_large(const ast_cells *cells, int32_t *marks, int32_t slot, int32_t slots,
                                         int32_t top, int32_t bottom, int64_t budget)
{
    int64_t work = (int64_t)((bottom >> 5) - (top >> 5) + 1) * (slots / AST_MOST_LANES + 1);
    for (int32_t row = top; row <= bottom && work <= budget; row = (row | 31) + 1) {
        uint32_t rows = ~0U << (row & 31) & ~0U >> (bottom < (row | 31) ? ~bottom & 31 : 0);
        int32_t entry = (int32_t)AST_CELLS_ENTRY(*cells, (uint32_t)(row >> 5) * AST_GOLDEN, (uint32_t)slot);
        for (int32_t done = 0; done < slots; done += AST_LANES) {
            int32_t *at = marks + ((entry + done) & (cells->count - 1));
            ast_ints inside = AST_LANES_BELOW(ast_ints_from(done), ast_ints_of(slots));
            ast_ints_store(at, ast_ints_load(at) | (inside & (int32_t)rows));
        }
    }
    return work;
}

/* False if the boxes cover so much that marking them would not pay, or lie out of range. */
AST_INLINE bool ast_sieve_mark(const ast_sieve *sieve, int32_t *marks, ast_box_set set)
{
    ast_cells cells = sieve->cells;
    ast_words all_rows = (ast_words)ast_ints_of(-1);
    int64_t budget = 4 * (int64_t)set.count + 256;
    for (int32_t first = 0; first < set.count && budget >= 0; first += AST_LANES) {
        ast_box_lanes boxes = ast_box_lanes_load(&set, first);
        ast_ints solid = ast_box_lanes_solid(boxes) & AST_LANES_BELOW(ast_ints_from(first), ast_ints_of(set.count));
        ast_ints left = solid & ast_sieve_cell(cells.x, boxes.low_x - sieve->probe.width);
        ast_ints top = solid & ast_sieve_cell(cells.y, boxes.low_y - sieve->probe.height);
        if (ast_lane_bits(left | top) != 0)
            return false;
        ast_ints slots = (solid & ast_sieve_cell(cells.x, boxes.high_x)) - left + 1;
        ast_ints bottom = solid & ast_sieve_cell(cells.y, boxes.high_y);
        ast_ints large = AST_LANES_BELOW(ast_ints_of(AST_LANES), slots) | AST_LANES_BELOW(top | 31, bottom);
        ast_ints entry = ast_cells_entry(&cells, top >> 5, left);
        ast_ints rows =
            solid & ~large & (ast_ints)(all_rows << (ast_words)(top & 31) & all_rows >> (ast_words)(~bottom & 31));
        for (int32_t lane = 0; lane < AST_LANES; lane++) {
            int32_t *at = marks + AST_LANE(entry, lane);
            ast_ints inside = AST_LANES_BELOW(ast_ints_from(0), ast_ints_of(AST_LANE(slots, lane)));
            ast_ints_store(at, ast_ints_load(at) | (inside & AST_LANE(rows, lane)));
        }
        for (uint32_t bits = ast_lane_bits(large); bits != 0 && budget >= 0; bits &= bits - 1) {
            int32_t lane = ast_lowest_bit(bits);
            budget -= ast_sieve_mark_large(&cells, marks, AST_LANE(left, lane), AST_LANE(slots, lane),
                                           AST_LANE(top, lane), AST_LANE(bottom, lane), budget);
        }
    }
    /* Marks that ran over the end belong at the start. */
    ast_ints_store(marks, ast_ints_load(marks) | ast_ints_load(marks + cells.count));
    return budget >= 0;
}

/* Makes a sieve for these probes, unless one was made for probes as large. Both sets have boxes. */
AST_OUTLINE void ast_sieve_make(ast_sieve *sieve, int32_t *marks, const ast_box_set *set, const ast_box_set *probes)
{
    ast_sample sample;
    ast_sample_take(&sample, probes, NULL, probes->count, 8);
    if (sample.count == 0)
        return;
    ast_size probe = ast_sample_size(&sample);
    if (probe.width <= sieve->probe.width && probe.height <= sieve->probe.height)
        return;
    ast_sample_take(&sample, set, NULL, set->count, 8);
    ast_size box = sample.count > 0 ? ast_sample_size(&sample) : probe;
    bool fine = set->count <= AST_SIEVE_FINE;
    sieve->probe.width = ast_smaller(probe.width * 1.02F + box.width / 64.0F, AST_LARGEST_FLOAT);
    sieve->probe.height = ast_smaller(probe.height * 1.02F + box.height / 64.0F, AST_LARGEST_FLOAT);
    sieve->cells.x = ast_make_axis((box.width + probe.width) * (fine ? 0.35F : 0.5F));
    sieve->cells.y = ast_make_axis((box.height + probe.height) * (fine ? 0.35F : 0.5F));
    ast_cells_size_table(&sieve->cells, (int64_t)set->count * (fine ? 8 : 4));
    marks[-1] = -1;
    ast_memset(marks, 0, (size_t)(sieve->cells.count + AST_MOST_LANES) * sizeof *marks);
    if (!ast_sieve_mark(sieve, marks, *set))
        sieve->cells.count = 0;
}

/* Lists the probes from `first` to `end` that may meet a box, and returns how many. They are at most AST_SIEVE_BLOCK.
 *
 * Rounding keeps order. So if a probe's high edge less the sieve's width is not past its low edge, neither is the
 * grown low edge of any box that it meets. */
AST_INLINE int32_t ast_sieve_pass(const ast_sieve *sieve, const int32_t *marks, const ast_box_set *probes,
                                  int32_t first, int32_t end, int32_t *passed)
{
    int32_t entries[AST_SIEVE_BLOCK], rows[AST_SIEVE_BLOCK];
    ast_ints places = ast_ints_from(first);
    ptrdiff_t count = 0;
    for (ptrdiff_t at = 0; at < end - first; at += AST_LANES) {
        ast_box_lanes boxes = ast_box_lanes_load(probes, first + at);
        ast_ints row = ast_sieve_cell(sieve->cells.y, boxes.low_y), slot = ast_sieve_cell(sieve->cells.x, boxes.low_x);
        ast_ints large = AST_LANES_BELOW(boxes.low_x, boxes.high_x - sieve->probe.width) |
                         AST_LANES_BELOW(boxes.low_y, boxes.high_y - sieve->probe.height);
        ast_ints_store(entries + at, large | ast_cells_entry(&sieve->cells, (ast_ints)((ast_words)row >> 5), slot));
        ast_ints_store(rows + at, ~row & 31);
    }
    for (ptrdiff_t at = 0; at < end - first; at += AST_LANES, places += AST_LANES) {
        ast_words marked = (ast_words)ast_ints_gather(marks, entries + at) << (ast_words)ast_ints_load(rows + at);
        uint32_t bits = ast_lane_bits((ast_ints)marked & AST_LANES_BELOW(places, ast_ints_of(end)));
        ast_ints_pack(passed + count, places, bits);
        count += ast_lane_count(bits);
    }
    return (int32_t)count;
}

#endif
