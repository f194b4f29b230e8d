/* The protocol's ways to name a file and a place in it: URIs, and lines and UTF-16 units counted from 0. */
#ifndef LSP_PLACES_H
#define LSP_PLACES_H

#include "base/source.h"
#include "lsp/json.h"

/* What is not a file, such as `untitled:1`, gets a path at which there is none. */
const char *path_of_uri(Arena *arena, const char *uri);
const char *uri_of_path(Arena *arena, const char *path);

/* A position past the end of its line, or of the source, means that end. */
uint32_t offset_of_position(const Source *source, const cJSON *position);
cJSON *range_of_span(const Source *source, Span span);
/* The name, keyword or number that touches the offset; empty if there is none. */
Span word_around(const Source *source, uint32_t offset);

#endif
