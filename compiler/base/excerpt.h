/* Source text as a terminal should show it. */
#ifndef BASE_EXCERPT_H
#define BASE_EXCERPT_H

#include "base/buffer.h"
#include "base/source.h"

typedef struct Excerpt {
    const char *line;   /* cut down to the surroundings of the span if it is very long */
    const char *carets; /* blanks, then a `^` under each column of the span */
} Excerpt;

/* The line on which the span starts. */
Excerpt excerpt_of(Arena *arena, const Source *source, Span span);

/* Adds text with tabs as spaces, and with U+FFFD for whatever could garble or steer a terminal. */
void add_printable(Buffer *output, const char *text);

#endif
