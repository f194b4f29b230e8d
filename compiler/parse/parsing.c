#include "parse/parsing.h"

bool report_mistake(Parser *parser, Span span, const char *hint, const char *format, ...)
{
    bool *has_error = &parser->line_has_error[source_line(parser->source, span.start) - 1];
    if (parser->is_lost || *has_error)
        return false;
    *has_error = true;

    Buffer message = {.arena = parser->arena};
    va_list arguments;
    va_start(arguments, format);
    buffer_format_list(&message, format, arguments);
    va_end(arguments);
    report_error(parser->diagnostics, span, "%s", buffer_text(&message));
    if (hint != NULL)
        report_hint(parser->diagnostics, "%s", hint);
    return true;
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
