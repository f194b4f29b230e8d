/* Every mention of one name, in all the programs that can see it. */
#ifndef LSP_USAGE_H
#define LSP_USAGE_H

#include "lsp/mentions.h"

typedef struct Use {
    const char *path; /* real */
    const Source *source;
    Span span;
    bool declares;
} Use;

typedef struct Usage {
    VECTOR(Mentions) programs;
    VECTOR(Use) uses; /* by path, and then by place */
    const char *gap;  /* why some may be missing; or NULL */
} Usage;

/* The mention is one of `home`, and has a subject. */
Usage find_usage(const Mentions *home, const Mention *mention);

#endif
