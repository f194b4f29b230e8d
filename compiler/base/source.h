/* Source files, and places in them. */
#ifndef BASE_SOURCE_H
#define BASE_SOURCE_H

#include "base/vector.h"

#include <stdbool.h>
#include <stdint.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

/* Byte offsets in one space that all files share, so a span also says which file it is in. Offset 0 is nowhere. */
typedef struct Span {
    uint32_t start, end;
} Span;

typedef struct Source {
    const char *path; /* as the user would type it */
    const char *text; /* NUL-terminated, without a byte-order mark */
    uint32_t size;
    uint32_t base;                /* the offset of text[0] */
    VECTOR(uint32_t) line_starts; /* as indexes into `text` */
    VECTOR(uint32_t) milestones; /* the code points before every 256th byte, so that a column on a long line is quick */
    Span named_at;               /* if it is the library's: the name or the `include` that first led to it */
} Source;

typedef VECTOR(Source *) Sources;

typedef struct Location {
    const Source *source; /* NULL for nowhere */
    uint32_t line;        /* from 1 */
    uint32_t column;      /* from 1, in code points */
} Location;

/* Copies the text. */
Source *source_add(Arena *arena, Sources *sources, const char *path, const char *text, size_t size);
/* NULL for nowhere. */
const Source *source_holding(const Sources *sources, uint32_t offset);
/* The library is whatever was found in a `-I` folder or among the installed files. */
bool lies_in_library(const Sources *sources, Span span);
Location source_locate(const Sources *sources, uint32_t offset);
/* The line, from 1, of an offset that lies in this source. */
uint32_t source_line(const Source *source, uint32_t offset);

#endif
