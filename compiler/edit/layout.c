#include "edit/layout.h"

static const Source *source_at(const Document *document, uint32_t offset)
{
    return document_source(document, (Span){offset, offset});
}

const char *layout_at(const Document *document, uint32_t offset)
{
    const Source *source = source_at(document, offset);
    return source->text + (offset - source->base);
}

uint32_t layout_line_start(const Document *document, uint32_t offset)
{
    const Source *source = source_at(document, offset);
    return source->base + source->line_starts.items[source_line(source, offset) - 1];
}

uint32_t layout_line_end(const Document *document, uint32_t offset)
{
    return offset + (uint32_t)strcspn(layout_at(document, offset), "\r\n");
}

const char *layout_indent(const Document *document, uint32_t offset)
{
    const char *line = layout_at(document, layout_line_start(document, offset));
    return string_format(document->arena, "%.*s", (int)strspn(line, " \t"), line);
}

const char *layout_line_break(const Document *document, uint32_t offset)
{
    const char *found = strpbrk(layout_at(document, offset), "\r\n");
    if (found == NULL)
        found = strpbrk(source_at(document, offset)->text, "\r\n");
    if (found == NULL || *found == '\n')
        return "\n";
    return found[1] == '\n' ? "\r\n" : "\r";
}

const char *layout_deeper_indent(const Document *document, uint32_t offset)
{
    const char *indent = layout_indent(document, offset);
    return string_format(document->arena, "%s%s", indent, *indent == '\t' ? "\t" : "  ");
}
