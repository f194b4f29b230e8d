#include "edit/texts.h"

#include "edit/layout.h"
#include "editor/protocol.h"
#include "parse/parse.h"

static const char BLOCK_QUOTES[] = "\"\"\"";

/* In a block, only a row of quotes could end it. */
static void add_escaped(Buffer *output, const char *text, bool is_block)
{
    for (const char *at = text; *at != '\0'; at++) {
        const char *escape = ast_escape_of(*at);
        if (escape == NULL || (is_block && *at == '"' && at[1] != '"'))
            buffer_add_bytes(output, at, 1);
        else
            buffer_add(output, escape);
    }
}

const char *text_literal(Arena *arena, const char *text)
{
    Buffer literal = {.arena = arena};
    add_escaped(&literal, text, false);
    return string_format(arena, "\"%s\"", buffer_text(&literal));
}

Strings text_lines(Arena *arena, const char *text)
{
    Strings lines = {0};
    for (const char *at = text;; at++) {
        size_t size = strcspn(at, "\r\n");
        PUSH(arena, lines, string_format(arena, "%.*s", (int)size, at));
        at += size + (at[size] == '\r' && at[size + 1] == '\n');
        if (*at == '\0')
            return lines;
    }
}

const char *text_for_block(Arena *arena, const char *text, size_t *dropped_columns)
{
    Strings lines = text_lines(arena, text);
    size_t common = SIZE_MAX;
    EACH (const char *, line, lines) {
        size_t indent = strspn(line, " ");
        if (line[indent] != '\0' && indent < common)
            common = indent;
    }
    EACH (const char *, line, lines) {
        size_t end = strlen(line);
        while (end > 0 && line[end - 1] == ' ')
            end--;
        lines.items[line_index] = end == 0 ? "" : string_format(arena, "%.*s", (int)(end - common), line + common);
    }
    *dropped_columns = common == SIZE_MAX ? 0 : common;
    return string_join(arena, lines, "\n");
}

bool text_is_block(const Document *document, const SyntaxExpression *written)
{
    return string_starts_with(layout_at(document, written->span.start), BLOCK_QUOTES) &&
           layout_line_end(document, written->span.start) < written->span.end;
}

static bool is_blank(const char *line)
{
    return line[strspn(line, " \t")] == '\0';
}

/* What a block's lines share, from those after its opening quotes. */
static const char *block_indent(const Document *document, const SyntaxExpression *written, Strings raw)
{
    const char *indent = NULL;
    EACH (const char *, line, raw) {
        size_t size = strspn(line, " \t");
        if (line_index > 0 && !is_blank(line) && (indent == NULL || size < strlen(indent)))
            indent = string_format(document->arena, "%.*s", (int)size, line);
    }
    return indent != NULL ? indent : layout_deeper_indent(document, written->span.start);
}

static const char *block_literal(const Document *document, const SyntaxExpression *written, const char *text)
{
    Arena *arena = document->arena;
    Strings raw = text_lines(arena, document_text(document, (Span){written->span.start + 3, written->span.end - 3}));
    Strings before = text_lines(arena, written->as.text), after = text_lines(arena, text);
    /* With the quotes on lines of their own and no `\n`, each line of the value is one of the source. */
    bool is_aligned = is_blank(raw.items[0]) && is_blank(LAST(raw)) && raw.count == before.count + 2;
    const char *indent = block_indent(document, written, raw);
    const char *line_break = layout_line_break(document, written->span.start);
    Buffer literal = {.arena = arena};
    buffer_format(&literal, "%s%s%s", BLOCK_QUOTES, is_aligned ? raw.items[0] : "", line_break);
    EACH (const char *, line, after) {
        if (is_aligned && line_index < before.count && string_equal(line, before.items[line_index])) {
            buffer_add(&literal, raw.items[line_index + 1]);
        } else if (*line != '\0') {
            buffer_add(&literal, indent);
            add_escaped(&literal, line, true);
        }
        buffer_add(&literal, line_break);
    }
    buffer_format(&literal, "%s%s", is_blank(LAST(raw)) ? LAST(raw) : indent, BLOCK_QUOTES);
    return buffer_text(&literal);
}

static bool reads_as(Arena *arena, const char *literal, const char *text)
{
    const SyntaxExpression *read = parse_expression(arena, "", literal, &(Diagnostics){.arena = arena});
    return read != NULL && read->kind == SYNTAX_TEXT && string_equal(read->as.text, text);
}

void rewrite_text(Change *change, const SyntaxExpression *written, const char *text)
{
    const Document *document = change->document;
    if (string_equal(written->as.text, text))
        return;
    const char *literal = text_is_block(document, written) ? block_literal(document, written, text) : "";
    if (!reads_as(document->arena, literal, text))
        literal = text_literal(document->arena, text);
    if (reads_as(document->arena, literal, text))
        change_replace(change, written->span, literal);
    else
        change_refuse(change, "the text has a character that a source file cannot hold");
}
