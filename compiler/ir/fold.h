/* Constant folding and exact identities, on the runtime's own arithmetic. */
#ifndef IR_FOLD_H
#define IR_FOLD_H

#include "ir/program.h"

/* Simplifies one node whose operands are already folded. An operation that would fault is left to fault when it runs.
 * It looks at no role set, so it serves the typed tree too. */
Expression *fold(Program *program, Expression *expression);

/* Why an operation on constants did not fold: the fault that it would raise, or NULL. */
const char *fold_problem(Program *program, const Expression *expression);

/* A member or element of a constant. */
Expression *constant_item(Program *program, const Expression *constant, size_t number);

#endif
