/* The planner's passes, in the order in which `plan.c` first runs them, and what they share. */
#ifndef PLAN_PASSES_H
#define PLAN_PASSES_H

#include "ir/build.h"
#include "ir/effects.h"
#include "ir/walk.h"

void fold_constant_fields(Program *program);
void plan_rows(Program *program);
/* Part of `plan_rows`, for a query that was just made to keep its best few of this many rows. */
void guess_bar(Program *program, Function *function, Statement *stored, int32_t rows);
void inline_calls(Program *program);
void mark_small_routines(Program *program);
void drop_cursors(Program *program);
void prune_events(Program *program);
void filter_emits(Program *program);
void fuse_events(Program *program);
void specialise_kinds(Program *program);
void unroll_loops(Program *program);
void drop_liveness_checks(Program *program);
void replace_counting_loops(Program *program);
void drop_range_checks(Program *program);
void merge_aggregates(Program *program);
void fuse_loops(Program *program);
void choose_indexes(Program *program);
void vectorise_loops(Program *program);
void sift_loops(Program *program);
void select_sums(Program *program);
/* Not optional: an index that `choose_indexes` made is wrong without it. */
void invalidate_indexes(Program *program);

/* simplify.c: folds what is known and drops what cannot run. It needs no view of the rest of the function. */
void simplify_block(Program *program, Block *block);
/* simplify_expression.c */
Expression *simplify_expression(Program *program, Expression *expression);
/* tidy.c: simplifies each function, and drops the locals, rules and functions that nothing needs. */
void tidy_program(Program *program);
void tidy_function(Program *program, Function *function);
/* verify.c: NULL, or what is wrong. */
const char *verify_program(Program *program);

/* notes.c: a line for `explain`, under a routine or (NULL) under the program. A repeat is dropped. */
void add_note(Program *program, Function *function, const char *format, ...) PRINTF_LIKE(3);
/* "`b in Ball`, over Ball" */
const char *describe_loop(Program *program, const Statement *loop);

/* shapes.c: the shapes of loops that several passes look for. */

/* The way into a block that holds only pure LETs and then one IF with no `else`, and so on inside that. */
typedef struct Chain {
    Block lets;
    Expressions conjuncts; /* the nodes themselves, which a pass may overwrite with `true` */
    Block rest;
    const Expression *tightening; /* the conjunct that the body can only make harder to meet, if any */
    VECTOR(size_t) lets_before;   /* for each conjunct, how many of the lets run before it */
} Chain;
Chain chain_of(Program *program, Block block);
/* A copy in which each of these locals stands replaced by its value. NULL if that grows too large. */
Expression *expand_lets(Program *program, Expression *expression, Block lets);
/* A RANGE over all the rows of an entity table. */
bool is_table_loop(const Statement *statement);
/* Whether it tests that the entity of this row lives. */
bool is_own_life_test(const Expression *expression, const Local *row);
/* Whether what comes after it may rely on it to keep a row in range. */
bool guards_access(const Expression *condition, const Local *own);
/* Whether one loop over the rows may do both bodies in turn, rather than all of the first and then the second. */
bool rows_are_independent(Program *program, Block first, const Local *first_row, Block second, const Local *second_row);
/* Whether a routine runs only as a game starts, or in a test. */
bool is_cold(const Function *function);
bool holds_loops(Block block);
Block block_from(Block block, size_t start, size_t end);
/* Whether two turns always run or stand still together. */
bool same_conditions(const Turn *first, const Turn *second);

#endif
