/* Changing the first value of a var, or of a named entity's field. */
#ifndef EDIT_VALUES_H
#define EDIT_VALUES_H

#include "edit/change.h"

/* The source gives `before`, and should give `after`. Both have the form in runtime/editor/protocol.h. Only the parts
 * that differ are touched. */
void edit_value(Change *change, const char *owner, const char *field, const char *before, const char *after);

/* Puts an expression there as it was typed. With an empty one, the default holds again. */
void edit_expression(Change *change, const char *owner, const char *field, const char *expression);

#endif
