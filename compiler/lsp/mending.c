/* A program is broken for most of the time that it is being typed. `check` takes only what parses, so the broken
 * statements are blanked out. Brackets cannot be trusted there, and indentation shows where each statement ends. */
#include "lsp/analysis.h"

static bool is_blank(const char *line)
{
    return strchr("\r\n", line[strspn(line, " \t")]) != NULL;
}

static const char *line_of(const Source *source, size_t line)
{
    return source->text + source->line_starts.items[line];
}

/* The first line after the statement that starts on `first`. */
static size_t end_of_statement(const Source *source, size_t first)
{
    size_t indent = strspn(line_of(source, first), " \t");
    size_t line = first + 1;
    for (; line < source->line_starts.count; line++) {
        const char *text = line_of(source, line);
        size_t own = strspn(text, " \t");
        if (!is_blank(text) && own <= indent && (own < indent || strchr("})]", text[own]) == NULL))
            break;
    }
    return line;
}

static bool holds_probe(View view, const Source *source, uint32_t start, uint32_t end)
{
    const char *probe = view.probe != NULL ? strstr(source->text + start, view.probe) : NULL;
    return probe != NULL && probe < source->text + end;
}

/* Returns whether the text needs a `}` at its end instead. */
static bool blank_statement(View view, const Source *source, uint32_t offset, char *text)
{
    size_t first = source_line(source, offset) - 1;
    size_t last = end_of_statement(source, first);
    uint32_t start = source->line_starts.items[first];
    uint32_t end = last < source->line_starts.count ? source->line_starts.items[last] : source->size;
    if (source->text[offset - source->base] == '{' && (end == source->size || holds_probe(view, source, start, end)))
        return true;
    for (uint32_t at = start; at < end; at++)
        if (text[at] != '\r' && text[at] != '\n')
            text[at] = ' ';
    return false;
}

View without_errors(View view, const Diagnostics *diagnostics)
{
    EACH (const Source *, source, diagnostics->sources) {
        char *text = NULL;
        bool needs_closer = false;
        EACH (Diagnostic, diagnostic, diagnostics->list) {
            uint32_t offset = diagnostic.span.start;
            if (diagnostic.severity != SEVERITY_ERROR || source_holding(&diagnostics->sources, offset) != source)
                continue;
            text = text != NULL ? text : arena_copy(view.arena, source->text, source->size + 1);
            needs_closer |= blank_statement(view, source, offset, text);
        }
        if (text != NULL)
            view = view_with(view, source->path, needs_closer ? string_format(view.arena, "%s\n}", text) : text);
    }
    return view;
}
