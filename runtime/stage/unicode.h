/* What the stage needs to know of Unicode. Each player defines it. */
#ifndef ASTERISM_STAGE_UNICODE_H
#define ASTERISM_STAGE_UNICODE_H

#include <stddef.h>
#include <stdint.h>

typedef enum ast_ink { AST_INK_GLYPH, AST_INK_SPACE, AST_INK_NONE } ast_ink;
typedef enum ast_break { AST_BREAK_NEVER, AST_BREAK_ALLOWED, AST_BREAK_ALWAYS } ast_break;

/* Writes the code points of a text, with letters and their accents joined, and returns how many there are. If `room`
 * is too small, it returns a larger one that will do. */
size_t ast_compose_text(const char *text, int32_t *code_points, size_t room);

/* Writes an ast_break for each code point: whether a line ends after it. */
void ast_find_breaks(const int32_t *code_points, size_t count, char *breaks);

ast_ink ast_ink_of(int32_t code_point);

#endif
