/* What the files of the `indexes` pass share. */
#ifndef PLAN_INDEXES_H
#define PLAN_INDEXES_H

#include "plan/keys.h"

enum { LOOKUP_HASH, LOOKUP_FIRST, LOOKUP_MARKS, LOOKUP_SHIFT };

typedef struct Planner {
    Program *program;
    Function *function;
    Block path; /* the statements around the one being looked at */
    Block lets; /* in scope there */
    Effects of_ticks;
} Planner;

/* reuse.c */

int64_t likely_turns(Program *program, const Statement *loop);
Effects effects_of_all(Program *program, Expressions expressions);
/* How often the search can run between changes to its keys. Sets `outermost` to the last loop that makes none. */
int64_t searches_within(Program *program, Function *function, Block path, Effects keys, Statement **outermost,
                        size_t depth);
/* Before `searches_within`, which looks at the loops around a function's calls. */
void note_call_sites(Program *program);

/* upkeep.c */

Table *key_table(Program *program, Index *index, const char *name, int32_t rows);
Index *index_for_loop(const Planner *planner, const Statement *loop, const Search *search);
/* A copy of the loop that stores the values for each of its rows. Returns their number. */
Expression *add_fill(Program *program, Block *block, const Statement *loop, Table *table, Expressions values);
Statement *add_indexed(Program *program, Block *block, StatementKind kind, Index *index, Expressions operands);
/* Runs `fill` only when something that it reads has changed since the last time. */
void add_when_stale(Program *program, Block *block, Index *index, Block fill);
void add_refresh(Program *program, Block *block, Index *index, const Statement *loop, const Search *search);

/* searches.c */

void turn_into_search(Program *program, Statement *loop, StatementKind kind, Index *index, Expressions operands);
/* The test of the slot's marks stands apart, so that the loop around can make it for many rows at once. */
void look_up(Program *program, Statement *loop, Index *index, Expression *hash);
/* Skips the scan of a table whose boxes never move when the probe misses the box around them all. */
void add_bounds(const Planner *planner, Statement *loop, const Search *search);

/* joins.c */

/* The probes as a function of the outer loop's row alone, if nothing in that loop changes them; else none. */
Expressions bulk_probes(const Planner *planner, Statement *outer, const Search *search);
const char *search_in_bulk(Program *program, Statement *outer, Statement *loop, Index *index, const Search *search,
                           Expressions probes);

#endif
