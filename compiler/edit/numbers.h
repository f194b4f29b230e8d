/* Giving a number or a vector a new value, and keeping the expression that it is written as. */
#ifndef EDIT_NUMBERS_H
#define EDIT_NUMBERS_H

#include "edit/change.h"

/* `written` gives `before`, and should give `after`. A literal is replaced. Any other expression gains a last term, or
 * has that term changed: `WIDTH - 8` becomes `WIDTH - 5`, `WIDTH` or `WIDTH + 2`. */
void rewrite_number(Change *change, const SyntaxExpression *written, const SyntaxExpression *before,
                    const SyntaxExpression *after);

#endif
