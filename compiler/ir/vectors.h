/* What each operation on vectors means, by component. Both constant folding and `compose` go by this. */
#ifndef IR_VECTORS_H
#define IR_VECTORS_H

#include "ir/program.h"

enum { MOST_VECTOR_OPERANDS = 4 };

/* A vector's components; any other value is one part. */
typedef struct Parts {
    Expression *items[MOST_COMPONENTS];
    size_t count;
} Parts;

Parts one_part(Expression *value);
/* The value is repeated in each part, so it should be cheap. */
Parts split_vector(Program *program, Expression *value);
Expression *join_vector(Program *program, const Type *type, Parts parts);

/* Applies the operation of `model` to other operands. What it uses twice goes into locals in `block`. */
Parts expand_operation(Program *program, Block *block, const Expression *model, Parts *operands);

#endif
