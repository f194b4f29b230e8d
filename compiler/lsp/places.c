#include "lsp/places.h"

#include "base/buffer.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>
#include <utf8proc.h>

const char *path_of_uri(Arena *arena, const char *uri)
{
    static const char SCHEME[] = "file:";
    if (strncasecmp(uri, SCHEME, sizeof SCHEME - 1) != 0)
        return string_format(arena, "/dev/null/%s", uri);
    const char *at = uri + sizeof SCHEME - 1;
    if (string_starts_with(at, "//"))
        at += 2 + strcspn(at + 2, "/");
    Buffer path = {.arena = arena};
    for (; *at != '\0'; at++) {
        char byte = *at;
        if (byte == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2])) {
            byte = (char)strtoul((char[]){at[1], at[2], '\0'}, NULL, 16);
            at += 2;
        }
        buffer_add_bytes(&path, &byte, 1);
    }
    return buffer_text(&path);
}

const char *uri_of_path(Arena *arena, const char *path)
{
    Buffer uri = {.arena = arena};
    buffer_add(&uri, "file://");
    for (const unsigned char *at = (const unsigned char *)path; *at != '\0'; at++)
        buffer_format(&uri, *at < 0x80 && (isalnum(*at) || strchr("/-._~", *at) != NULL) ? "%c" : "%%%02X", *at);
    return buffer_text(&uri);
}

/* How many UTF-16 units the code point that starts at this byte takes, and 0 if none starts there. */
static uint32_t units_of(char byte)
{
    unsigned bits = (unsigned char)byte;
    return (bits & 0xC0U) == 0x80U ? 0 : 1 + (bits >= 0xF0U);
}

uint32_t offset_of_position(const Source *source, const cJSON *position)
{
    uint32_t line = json_count(position, "line");
    uint32_t wanted = json_count(position, "character");
    if (line >= source->line_starts.count)
        return source->base + source->size;
    const char *at = source->text + source->line_starts.items[line];
    for (uint32_t units = 0; strchr("\r\n", *at) == NULL && units + units_of(*at) <= wanted; at++)
        units += units_of(*at);
    return source->base + (uint32_t)(at - source->text);
}

static cJSON *position_of_offset(const Source *source, uint32_t offset)
{
    offset = offset < source->base + source->size ? offset : source->base + source->size;
    uint32_t line = source_line(source, offset) - 1;
    uint32_t units = 0;
    for (uint32_t at = source->line_starts.items[line]; at < offset - source->base; at++)
        units += units_of(source->text[at]);
    cJSON *position = cJSON_CreateObject();
    cJSON_AddNumberToObject(position, "line", line);
    cJSON_AddNumberToObject(position, "character", units);
    return position;
}

cJSON *range_of_span(const Source *source, Span span)
{
    cJSON *range = cJSON_CreateObject();
    cJSON_AddItemToObject(range, "start", position_of_offset(source, span.start));
    cJSON_AddItemToObject(range, "end", position_of_offset(source, span.end > span.start ? span.end : span.start));
    return range;
}

/* Whether the code point that holds this byte may be part of a name. */
static bool is_in_word(const Source *source, uint32_t at)
{
    while (at > 0 && units_of(source->text[at]) == 0)
        at--;
    utf8proc_int32_t code_point = 0;
    (void)utf8proc_iterate((const utf8proc_uint8_t *)source->text + at, source->size - at, &code_point);
    utf8proc_category_t category = utf8proc_category(code_point);
    return (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NL) || code_point == '_' ||
           code_point == 0x200C || code_point == 0x200D;
}

Span word_around(const Source *source, uint32_t offset)
{
    uint32_t start = offset - source->base;
    uint32_t end = start;
    while (start > 0 && is_in_word(source, start - 1))
        start--;
    while (end < source->size && is_in_word(source, end))
        end++;
    return (Span){source->base + start, source->base + end};
}
