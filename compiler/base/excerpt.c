#include "base/excerpt.h"

#include <string.h>
#include <utf8proc.h>

enum { WIDEST_LINE = 160, CONTEXT_BEFORE = 60 };

/* One character of source, and how it is shown. */
typedef struct Glyph {
    size_t source_size;
    const char *shown;
    size_t shown_size, width;
} Glyph;

static bool steers_terminal(utf8proc_int32_t code_point)
{
    const utf8proc_property_t *property = utf8proc_get_property(code_point);
    bool reorders = (code_point >= 0x202A && code_point <= 0x202E) || (code_point >= 0x2066 && code_point <= 0x2069);
    return reorders || property->category == UTF8PROC_CATEGORY_CC || property->category == UTF8PROC_CATEGORY_ZL ||
           property->category == UTF8PROC_CATEGORY_ZP;
}

static Glyph glyph_at(const char *at, const char *end)
{
    if (*at == '\t')
        return (Glyph){1, "    ", 4, 4};
    utf8proc_int32_t code_point = 0;
    utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)at, end - at, &code_point);
    if (size <= 0 || steers_terminal(code_point))
        return (Glyph){size <= 0 ? 1 : (size_t)size, "\xEF\xBF\xBD", 3, 1};
    return (Glyph){(size_t)size, at, (size_t)size, (size_t)utf8proc_charwidth(code_point)};
}

void add_printable(Buffer *output, const char *text)
{
    for (const char *end = text + strlen(text); text < end;) {
        Glyph glyph = glyph_at(text, end);
        buffer_add_bytes(output, glyph.shown, glyph.shown_size);
        text += glyph.source_size;
    }
}

/* A glyph of no width counts as one here, so that a run of them cannot make an excerpt endless. */
static size_t room_for(Glyph glyph)
{
    return glyph.width > 0 ? glyph.width : 1;
}

static size_t room_between(const char *at, const char *end)
{
    size_t room = 0;
    while (at < end) {
        Glyph glyph = glyph_at(at, end);
        room += room_for(glyph);
        at += glyph.source_size;
    }
    return room;
}

static const char *first_shown(const char *at, const char *marked, const char *end)
{
    if (room_between(at, end) <= WIDEST_LINE)
        return at;
    for (size_t room = room_between(at, marked); room > CONTEXT_BEFORE;) {
        Glyph glyph = glyph_at(at, marked);
        room -= room_for(glyph);
        at += glyph.source_size;
    }
    return at;
}

Excerpt excerpt_of(Arena *arena, const Source *source, Span span)
{
    uint32_t number = source_line(source, span.start);
    const char *start = source->text + source->line_starts.items[number - 1];
    const char *end =
        source->text + (number < source->line_starts.count ? source->line_starts.items[number] : source->size);
    while (end > start && (end[-1] == '\n' || end[-1] == '\r'))
        end--;
    size_t mark_start = span.start - source->base;
    size_t mark_end = span.end > span.start ? span.end - source->base : mark_start;

    Buffer line = {.arena = arena};
    Buffer carets = {.arena = arena};
    const char *at = first_shown(start, source->text + mark_start, end);
    if (at > start) {
        buffer_add(&line, "...");
        buffer_add(&carets, "   ");
    }
    for (size_t room = 0; at < end && room < WIDEST_LINE;) {
        Glyph glyph = glyph_at(at, end);
        size_t offset = (size_t)(at - source->text);
        buffer_add_bytes(&line, glyph.shown, glyph.shown_size);
        for (size_t column = 0; column < glyph.width && offset < mark_end; column++)
            buffer_add(&carets, offset < mark_start ? " " : "^");
        room += room_for(glyph);
        at += glyph.source_size;
    }
    if (at < end)
        buffer_add(&line, "...");
    if (strchr(buffer_text(&carets), '^') == NULL)
        buffer_add(&carets, "^");
    return (Excerpt){buffer_text(&line), buffer_text(&carets)};
}
