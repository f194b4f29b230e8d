/* Rewrites the body of a loop with no branch, so that a C compiler can run it for many rows at once. */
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
    bool reads_unused_rows; /* which hold anything, so that no address may depend on them */

    Block output; /* LETs */
    Holdings held;
    VECTOR(Hazard) hazards;
    Expressions accesses; /* the columns and elements that it touches */
    Locals declared;
    Expression *predicate; /* of the branch being rewritten; NULL outside any */
    bool has_failed;
} Lanes;

/* Neither changes its input. Each sets `has_failed` on meeting what has no such form. */
Expression *lanes_expression(Lanes *lanes, Expression *expression);
void lanes_block(Lanes *lanes, Block block);
/* An `and` or `or` that evaluates both sides. A NULL side is left out. */
Expression *lanes_logic(Program *program, Operation operation, Expression *left, Expression *right);

/* From vectors.c. */
bool can_vectorise(Program *program, const Statement *loop);

#endif
