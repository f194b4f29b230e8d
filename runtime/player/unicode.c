/* Unicode's rules, from utf8proc and libunibreak. */
#include "stage/unicode.h"

#include <linebreak.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

size_t ast_compose_text(const char *text, int32_t *code_points, size_t room)
{
    const utf8proc_option_t options = UTF8PROC_NULLTERM | UTF8PROC_STABLE | UTF8PROC_COMPOSE;
    utf8proc_ssize_t count =
        utf8proc_decompose((const utf8proc_uint8_t *)text, 0, code_points, (utf8proc_ssize_t)room, options);
    if (count > 0 && (size_t)count <= room)
        count = utf8proc_normalize_utf32(code_points, count, options);
    return count > 0 ? (size_t)count : 0;
}

/* libunibreak 1.1 aborts on U+FFFF, and on the letters that make up flags. */
static utf32_t harmless(int32_t code_point)
{
    return code_point == 0xFFFF || (code_point >= 0x1F1E6 && code_point <= 0x1F1FF) ? 'a' : (utf32_t)code_point;
}

void ast_find_breaks(const int32_t *code_points, size_t count, char *breaks)
{
    utf32_t *text = count > 0 ? malloc(count * sizeof *text) : NULL;
    if (text == NULL) {
        memset(breaks, AST_BREAK_NEVER, count);
        return;
    }
    for (size_t i = 0; i < count; i++)
        text[i] = harmless(code_points[i]);
    init_linebreak();
    set_linebreaks_utf32(text, count, NULL, breaks);
    free(text);
    for (size_t i = 0; i < count; i++) {
        if (breaks[i] == LINEBREAK_MUSTBREAK)
            breaks[i] = AST_BREAK_ALWAYS;
        else
            breaks[i] = breaks[i] == LINEBREAK_ALLOWBREAK ? AST_BREAK_ALLOWED : AST_BREAK_NEVER;
    }
}

ast_ink ast_ink_of(int32_t code_point)
{
    const utf8proc_property_t *property = utf8proc_get_property(code_point);
    /* Spaces differ only in where a line may break, unless they are wide. */
    if (code_point == '\t' || (property->category == UTF8PROC_CATEGORY_ZS && property->charwidth < 2))
        return AST_INK_SPACE;
    return property->ignorable || property->control_boundary ? AST_INK_NONE : AST_INK_GLYPH;
}
