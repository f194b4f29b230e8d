#include "parse/parsing.h"

#include <stdlib.h>
#include <utf8proc.h>

static uint32_t *line_mistake(const Parser *parser, Span span)
{
    return &parser->line_mistakes[source_line(parser->source, span.start) - 1];
}

bool has_mistake_before(const Parser *parser, Span span)
{
    uint32_t place = *line_mistake(parser, span);
    return place != 0 && parser->diagnostics->list.items[place - 1].span.start <= span.start;
}

void report_first_mistake(Parser *parser, Span span, const char *hint, const char *message)
{
    uint32_t place = *line_mistake(parser, span);
    if (place == 0)
        report_mistake(parser, span, hint, "%s", message);
    else if (!has_mistake_before(parser, span))
        parser->diagnostics->list.items[place - 1] = (Diagnostic){SEVERITY_ERROR, span, message, hint};
}

bool report_mistake(Parser *parser, Span span, const char *hint, const char *format, ...)
{
    uint32_t *place = line_mistake(parser, span);
    if (parser->is_lost || *place != 0)
        return false;

    Buffer message = {.arena = parser->arena};
    va_list arguments;
    va_start(arguments, format);
    buffer_format_list(&message, format, arguments);
    va_end(arguments);
    report_error(parser->diagnostics, span, "%s", buffer_text(&message));
    if (hint != NULL)
        report_hint(parser->diagnostics, "%s", hint);
    *place = (uint32_t)parser->diagnostics->list.count;
    return true;
}

size_t indent_at(const Parser *parser, uint32_t offset)
{
    const char *at = parser->source->text + parser->source->line_starts.items[source_line(parser->source, offset) - 1];
    size_t indent = 0;
    for (; *at == ' ' || *at == '\t'; at++)
        indent += *at == '\t' ? 4 : 1;
    return indent;
}

const char *source_at(const Parser *parser, uint32_t offset)
{
    return parser->source->text + (offset - parser->source->base);
}

const char *span_text(const Parser *parser, Span span)
{
    Buffer text = {.arena = parser->arena};
    buffer_add_bytes(&text, source_at(parser, span.start), span.end - span.start);
    return buffer_text(&text);
}

size_t token_at(const Parser *parser, uint32_t offset)
{
    size_t low = 0;
    size_t high = parser->tokens.count - 1;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (parser->tokens.items[middle].span.start < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const char *composed(Arena *arena, const char *text)
{
    const utf8proc_uint8_t *at = (const utf8proc_uint8_t *)text;
    while (*at != '\0' && *at < 0x80)
        at++;
    utf8proc_uint8_t *normal = *at != '\0' ? utf8proc_NFC((const utf8proc_uint8_t *)text) : NULL;
    if (normal == NULL)
        return text;
    const char *copy = arena_copy(arena, normal, strlen((const char *)normal) + 1);
    free(normal);
    return copy;
}
