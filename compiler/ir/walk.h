/* Listing, copying and comparing nodes. */
#ifndef IR_WALK_H
#define IR_WALK_H

#include "ir/program.h"

/* Every statement at any depth, each before those inside it. */
Block statements_in(Program *program, Block block);
/* Every expression at any depth, each after its operands. */
Expressions expressions_in(Program *program, Block block);
Expressions expressions_under(Program *program, Expression *expression);
/* A block of one statement. */
Block block_of(Program *program, Statement *statement);
/* The operands of a chain of `and`. */
Expressions conjuncts_of(Program *program, Expression *condition);
Expression *conjunction_of(Program *program, Expressions conjuncts);

/* A copy has its own locals and labels, where the original declares them. */
Block clone_block(Program *program, Block block);
Expression *clone_expression(Program *program, Expression *expression);
/* Overwrites a read with a copy of its value, keeping what was known there of an entity. */
void replace_read(Program *program, Expression *read, Expression *value);
/* Does that to each read of a local. */
void substitute(Program *program, Block block, const Local *local, Expression *value);

bool expression_equal(Program *program, const Expression *left, const Expression *right);

/* The number of nodes. */
size_t block_size(Block block);
size_t expression_size(const Expression *expression);
/* No more than a load or two. */
bool is_cheap(const Expression *expression);
/* Whether it checks anything itself, leaving aside the routines that it calls. */
bool has_checks(const Expression *expression);
bool mentions(const Expression *expression, const Local *local);
bool block_mentions(Block block, const Local *local);
bool is_loop(const Statement *statement);
/* Whether control never reaches its end. */
bool block_ends(Block block);
bool block_leaves(Block block, const Label *label);
/* Whether it can return, or leave a block outside it. */
bool block_escapes(Program *program, Block block);
/* What an assignment to this place changes: a local, a column or a field. */
Expression *place_root(Expression *place);
Statement *query_row(const Statement *query);

/* The functions that a block calls, computed fields included, with repeats. */
Functions callees_of(Program *program, Block block);
/* Leaves in program->functions those that the game can reach, each after those that it calls. */
void keep_reachable_functions(Program *program);

#endif
