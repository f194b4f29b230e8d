/* What the printers of the reflection table share. Each prints what it needs first, and returns an initialiser. */
#ifndef PRINT_REFLECTION_H
#define PRINT_REFLECTION_H

#include "print/printer.h"

static inline const char *c_bool(bool truth)
{
    return truth ? "true" : "false";
}

/* reflect_types.c */
/* "COUNT, NAME". C has no empty arrays. */
const char *describe_array(Printer *printer, const char *type, const char *name, Strings entries);
const char *describe_names(Printer *printer, const Type *type);
const char *describe_type(Printer *printer, const Type *type);
const char *describe_field_type(Printer *printer, const Type *type);
/* With only the roles that the planner has left its readers ready for. */
const char *describe_waiting_row(Printer *printer, const List *event);

/* reflect_state.c: the members of ast_game from `literal_count` to `roles`. */
void describe_state(Printer *printer, Strings *members);

#endif
