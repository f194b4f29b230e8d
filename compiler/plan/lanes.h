/* Rewrites the body of a loop with no branch, so that it can run for a vector of rows at once. */
#ifndef PLAN_LANES_H
#define PLAN_LANES_H

#include "plan/passes.h"

/* A place that the body assigns, and what it holds so far. */
typedef struct Held {
    Expression *place, *value;
} Held;
typedef VECTOR(Held) Holdings;

/* A check that became a test. */
typedef struct Hazard {
    const Site *site;
    const char *problem;
    Expression *fails;
} Hazard;

/* Start one with the program, the loop's variable and the effects of its body. */
typedef struct Lanes {
    Program *program;
    const Local *row;
    Effects effects;
    Expression *predicate;  /* the lanes that count, here; NULL for all */
    bool has_unmasked_rows; /* some lanes hold anything and no predicate says which, so no address may depend on them */

    Block before;    /* what is the same in every turn */
    Expression *end; /* of the rows of a table, in a local there */
    Block output;    /* LETs */
    Holdings held;
    Expression *despawned; /* the lanes whose own rows it has despawned so far, or NULL */
    Expression *victim;    /* the entity of such a row */
    VECTOR(Hazard) hazards;
    Expressions accesses; /* the columns and elements that it touches */
    Locals declared;      /* in the body, or varying */
    size_t branch_depth;
    bool has_failed;
} Lanes;

/* Neither changes its input. Each sets `has_failed` on meeting what has no such form. */
Expression *lanes_expression(Lanes *lanes, Expression *expression);
void lanes_block(Lanes *lanes, Block block);
/* A value for each lane, in a local. */
Expression *lanes_name(Lanes *lanes, const char *name, Expression *value);
/* An `and` or an `or`, leaving out a side that is NULL. */
Expression *lanes_logic(Program *program, Operation operation, Expression *left, Expression *right);

/* From vectors.c. */
bool can_vectorise(Program *program, const Statement *loop);

#endif
