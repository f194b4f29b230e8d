#include "base/source.h"

#include "asterism_text.h"

#include <string.h>

enum { MILE = 256 };

static void set_milestones(Arena *arena, Source *source)
{
    uint32_t count = 0;
    for (uint32_t start = 0; start <= source->size; start += MILE) {
        PUSH(arena, source->milestones, count);
        if (source->size - start >= MILE)
            for (uint32_t at = 0; at < MILE; at++)
                count += !ast_continues_character(source->text[start + at]);
    }
}

/* A line ends at LF, at CRLF, or at a CR on its own. */
static void find_lines(Arena *arena, Source *source)
{
    PUSH(arena, source->line_starts, 0);
    for (uint32_t at = 0; at < source->size; at++)
        if (source->text[at] == '\n' || (source->text[at] == '\r' && source->text[at + 1] != '\n'))
            PUSH(arena, source->line_starts, at + 1);
}

Source *source_add(Arena *arena, Sources *sources, const char *path, const char *text, size_t size)
{
    size_t mark_size = sizeof BYTE_ORDER_MARK - 1;
    if (size >= mark_size && memcmp(text, BYTE_ORDER_MARK, mark_size) == 0) {
        text += mark_size;
        size -= mark_size;
    }
    char *copy = arena_allocate(arena, size + 1);
    memcpy(copy, text, size);

    Source *source = NEW(arena, Source);
    source->path = path;
    source->text = copy;
    source->size = (uint32_t)size;
    /* The end of a file is a place too, so one offset lies between neighbours. */
    source->base = sources->count == 0 ? 1 : LAST(*sources)->base + LAST(*sources)->size + 1;
    find_lines(arena, source);
    set_milestones(arena, source);
    PUSH(arena, *sources, source);
    return source;
}

uint32_t source_line(const Source *source, uint32_t offset)
{
    size_t low = 0;
    size_t high = source->line_starts.count;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        if (source->line_starts.items[middle] <= offset - source->base)
            low = middle;
        else
            high = middle;
    }
    return (uint32_t)low + 1;
}

static uint32_t code_points_before(const Source *source, uint32_t end)
{
    uint32_t count = source->milestones.items[end / MILE];
    for (uint32_t at = end / MILE * MILE; at < end; at++)
        count += !ast_continues_character(source->text[at]);
    return count;
}

const Source *source_holding(const Sources *sources, uint32_t offset)
{
    size_t low = 0;
    for (size_t high = sources->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (sources->items[middle]->base <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    const Source *source = low > 0 ? sources->items[low - 1] : NULL;
    return source != NULL && offset <= source->base + source->size ? source : NULL;
}

bool lies_in_library(const Sources *sources, Span span)
{
    const Source *source = source_holding(sources, span.start);
    return source != NULL && source->named_at.start != 0;
}

Location source_locate(const Sources *sources, uint32_t offset)
{
    const Source *source = source_holding(sources, offset);
    if (source == NULL)
        return (Location){0};
    uint32_t line = source_line(source, offset);
    return (Location){source, line,
                      code_points_before(source, offset - source->base) -
                          code_points_before(source, source->line_starts.items[line - 1]) + 1};
}
