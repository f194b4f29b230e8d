/* Turns a text as written into its value. While that happens a NUL, which no source holds, stands for each `{ }`. */
#include "parse/build.h"

#include <string.h>

typedef struct Line {
    const char *start, *end; /* without its trailing blanks */
} Line;
typedef VECTOR(Line) Lines;

TextPieces *add_text_piece(Parser *parser, TextPieces *pieces, SyntaxExpression *value, Span body)
{
    if (pieces == NULL)
        pieces = NEW(parser->arena, TextPieces);
    else
        PUSH(parser->arena, pieces->values, value);
    PUSH(parser->arena, pieces->bodies, body);
    return pieces;
}

static bool is_blank(char byte)
{
    return byte == ' ' || byte == '\t';
}

static Lines split_lines(Arena *arena, const Buffer *text)
{
    Lines lines = {0};
    const char *start = buffer_text(text);
    const char *end = start + text->size;
    for (const char *at = start; at <= end; at++) {
        if (at < end && *at != '\r' && *at != '\n')
            continue;
        Line line = {start, at};
        while (line.end > line.start && is_blank(line.end[-1]))
            line.end--;
        PUSH(arena, lines, line);
        at += at < end && at[0] == '\r' && at[1] == '\n';
        start = at + 1;
    }
    return lines;
}

/* The first line shares its source line with the quotes, so it has no indentation. */
static size_t common_indent(Parser *parser, Span span, Lines lines)
{
    const char *model = NULL;
    size_t common = 0;
    EACH (Line, line, lines) {
        size_t indent = strspn(line.start, " \t");
        if (line_index > 0 && line.start < line.end && (model == NULL || indent < common)) {
            model = line.start;
            common = indent;
        }
    }
    EACH (Line, line, lines)
        if (model != NULL && line_index > 0 && line.start < line.end && memcmp(line.start, model, common) != 0)
            report_mistake(parser, (Span){span.start, span.start + 3}, "indent all of them in the same way",
                           "some lines of this text are indented with tabs, and some with spaces");
    return common;
}

/* Whether it ends with a backslash that no other escapes. */
static bool runs_on(Line line)
{
    const char *at = line.end;
    while (at > line.start && at[-1] == '\\')
        at--;
    return (line.end - at) % 2 == 1;
}

static Buffer without_layout(Parser *parser, Span span, const Buffer *written)
{
    Lines lines = split_lines(parser->arena, written);
    if (lines.count <= 1)
        return *written;
    size_t indent = common_indent(parser, span, lines);
    size_t first = lines.items[0].start == lines.items[0].end;
    size_t end = lines.count - (LAST(lines).start == LAST(lines).end);
    Buffer text = {.arena = parser->arena};
    for (size_t index = first; index < end; index++) {
        Line line = lines.items[index];
        if (index > first && !runs_on(lines.items[index - 1]))
            buffer_add(&text, "\n");
        if (index > 0 && line.start < line.end)
            line.start += indent;
        buffer_add_bytes(&text, line.start, (size_t)(line.end - line.start) - runs_on(line));
    }
    return text;
}

static SyntaxExpression *new_plain_text(Parser *parser, Span span, const char *escaped)
{
    char *text = arena_allocate(parser->arena, strlen(escaped) + 1);
    char *end = text;
    for (const char *at = escaped; *at != '\0'; at++, end++) {
        bool is_escape = at[0] == '\\' && at[1] != '\0';
        at += is_escape;
        *end = *at;
        if (is_escape && (*at == 'n' || *at == 't'))
            *end = *at == 'n' ? '\n' : '\t';
    }
    SyntaxExpression *expression = new_expression(parser, SYNTAX_TEXT, span);
    expression->as.text = composed(parser->arena, text);
    return expression;
}

SyntaxExpression *new_text(Parser *parser, Span span, const TextPieces *pieces)
{
    Buffer text = {.arena = parser->arena};
    EACH (Span, body, pieces->bodies) {
        buffer_add_bytes(&text, "", body_index > 0);
        buffer_add_bytes(&text, source_at(parser, body.start), body.end - body.start);
    }
    text = without_layout(parser, span, &text);
    const char *piece = buffer_text(&text);
    if (pieces->values.count == 0)
        return new_plain_text(parser, span, piece);

    SyntaxExpression *expression = new_expression(parser, SYNTAX_TEMPLATE, span);
    EACH (Span, body, pieces->bodies) {
        if (body_index > 0) {
            PUSH(parser->arena, expression->as.parts, pieces->values.items[body_index - 1]);
            piece += strlen(piece) + 1;
        }
        if (*piece != '\0')
            PUSH(parser->arena, expression->as.parts, new_plain_text(parser, body, piece));
    }
    return with_depth(parser, expression, deepest_of(expression->as.parts));
}

Name text_as_name(Parser *parser, const SyntaxExpression *text)
{
    if (text->kind == SYNTAX_TEXT)
        return (Name){text->as.text, text->span};
    report_mistake(parser, text->span, "write `\\{` for the character itself", "this text cannot hold a `{ }` value");
    return (Name){"", text->span};
}
