/* Moves a text of several lines sideways. Its value leaves out the indentation that its lines share, and the blanks
 * at their ends, so those alone are changed. */
#include "format/pieces.h"

enum { QUOTES = 3 };

typedef struct TextLine {
    const char *start;
    size_t indent, size; /* `size` leaves out the blanks at the end, so it is 0 for a blank line */
} TextLine;
typedef VECTOR(TextLine) TextLines;

/* Of what lies between the quotes. */
static TextLines lines_of(Arena *arena, const Piece *piece)
{
    TextLines lines = {0};
    const char *end = piece->text + piece->size - QUOTES;
    for (const char *at = piece->text + QUOTES; at <= end; at += at[0] == '\r' && at[1] == '\n' ? 2 : 1) {
        TextLine line = {.start = at, .indent = strspn(at, " \t")};
        for (; at < end && *at != '\r' && *at != '\n'; at++)
            if (*at != ' ' && *at != '\t')
                line.size = (size_t)(at + 1 - line.start);
        /* A blank may be all that parts a quote from the closing ones. */
        if (at == end && line.size > 0)
            line.size = (size_t)(end - line.start);
        PUSH(arena, lines, line);
    }
    return lines;
}

size_t add_multiline_text(Buffer *output, const Piece *piece, size_t indent)
{
    TextLines lines = lines_of(output->arena, piece);
    size_t shared = SIZE_MAX;
    EACH (TextLine, line, lines)
        if (line_index > 0 && line.size > 0 && line.indent < shared)
            shared = line.indent;

    size_t line_start = 0;
    EACH (TextLine, line, lines) {
        if (line_index == 0) {
            buffer_add_bytes(output, piece->text, QUOTES + line.size);
            continue;
        }
        line_start = output->size + 1;
        buffer_format(output, "\n%*s", line.size > 0 || line_index + 1 == lines.count ? (int)indent : 0, "");
        if (line.size > 0)
            buffer_add_bytes(output, line.start + shared, line.size - shared);
    }
    buffer_add_bytes(output, piece->text, QUOTES);
    return columns_of(output->bytes + line_start, output->size - line_start);
}
