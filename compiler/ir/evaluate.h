/* Running one operation on constants, by the functions that the game itself would call. */
#ifndef IR_EVALUATE_H
#define IR_EVALUATE_H

#include "ir/program.h"

/* NULL if it needs the state, or if it would fault, in which case `problem` says why. No operand is a vector. */
Expression *evaluate(Program *program, const Expression *operation, const char **problem);

/* The text that interpolating a constant gives. */
const char *constant_text(Program *program, const Expression *constant);

bool same_bits(float left, float right);
/* Whether two constants are the same bit for bit, unlike `==`. */
bool same_constant(Program *program, const Expression *left, const Expression *right);

#endif
