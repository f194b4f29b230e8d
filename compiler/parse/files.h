/* Reading and parsing the files of one program, each once however it is named. */
#ifndef PARSE_FILES_H
#define PARSE_FILES_H

#include "parse/parse.h"

typedef struct File {
    const char *path;
    const char *folder; /* ends with `/`, or is empty */
    Source *source;     /* NULL if it could not be read */
    SyntaxFile *syntax; /* NULL if it could not be read or parsed, which has been reported */
    Map layers;         /* the first SyntaxDeclaration of each name */
    bool was_checked;   /* as a file of layers */
} File;

/* Start one with `Files files = {.arena = arena, .diagnostics = diagnostics}`. */
typedef struct Files {
    Arena *arena;
    Diagnostics *diagnostics;
    Map by_identity;
    size_t total_size;
} Files;

/* NULL, with no message, if nothing has that path. Any other trouble is reported at `wanted_at`. */
File *open_file(Files *files, const char *path, Span wanted_at);

/* Only reads it. NULL after reporting the trouble at `wanted_at`. */
Source *read_source(Files *files, const char *path, Span wanted_at);

#endif
