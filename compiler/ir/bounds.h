/* How many times a statement can run at most, and so how much room each list needs. */
#ifndef IR_BOUNDS_H
#define IR_BOUNDS_H

#include "ir/program.h"

#define UNBOUNDED (INT64_C(1) << 40)

/* The most turns of a loop, or UNBOUNDED. */
int64_t loop_turns(Program *program, const Statement *loop);
int64_t bounded_product(int64_t left, int64_t right);

/* Gives each event and channel its room. Run again after planning, it only shrinks them. */
void size_lists(Program *program);
/* Gives room to each `zip`, and to each query in case it must store its rows. */
void size_queries(Program *program);

#endif
