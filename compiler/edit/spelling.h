/* Turning a value, as the editor sends it, into what an author would write. runtime/editor/protocol.h has its form. */
#ifndef EDIT_SPELLING_H
#define EDIT_SPELLING_H

#include "edit/change.h"

/* `place` is where it will stand, which the path of an asset starts from. It may refuse the change. */
const char *spell_value(Change *change, Span place, const Type *type, const SyntaxExpression *value);

/* With `has_point`, a whole number ends in ".0". */
const char *spell_float(Arena *arena, float value, bool has_point);

#endif
