/* The two ways to run a query: as its rows are found, or after storing them all. */
#ifndef IR_ROWS_H
#define IR_ROWS_H

#include "ir/program.h"

/* Each turns a QUERY, in place, into plain loops. Streaming is right only if the body cannot change the answer, other
 * than by despawning an entity that a row names. */
void stream_query(Program *program, Statement *query);
/* `keep_best` may be the query's limit, if that is a constant and the rows are ordered; else it is 0. */
void store_query(Program *program, Statement *query, int32_t keep_best);

/* The plain plan: it stores the rows unless nothing can change them. */
void expand_plainly(Program *program, Function *function, Statement *query);

/* Of one row of an ordered list. */
Expression *rank_at(Program *program, List *list, int32_t position);

/* The locals that a stored row must hold. */
Locals captured_locals(Program *program, const Statement *query);

/* Calls `expand` on each QUERY of a function, outermost first. */
void expand_queries(Program *program, Function *function, void (*expand)(Program *, Function *, Statement *));

#endif
