/* Writing any text as a literal that reads back the same. */
#ifndef EDIT_TEXTS_H
#define EDIT_TEXTS_H

#include "edit/change.h"

/* On one line. */
const char *text_literal(Arena *arena, const char *text);

/* Whether it is between `"""`, over several lines. */
bool text_is_block(const Document *document, const SyntaxExpression *written);

/* Gives a SYNTAX_TEXT a new value. A block stays one if it can hold the text, and only its changed lines are touched.
 */
void rewrite_text(Change *change, const SyntaxExpression *written, const char *text);

/* The nearest text that a block can hold: no blanks end a line, and none begin every line. */
const char *text_for_block(Arena *arena, const char *text, size_t *dropped_columns);

Strings text_lines(Arena *arena, const char *text);

#endif
