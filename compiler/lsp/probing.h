/* Finding what may be typed at the cursor, by typing something there. A name that means nothing is put in, the line is
 * finished so that it parses, and `check` says what it would have accepted instead. */
#ifndef LSP_PROBING_H
#define LSP_PROBING_H

#include "lsp/analysis.h"
#include "parse/tokens.h"

typedef struct Probe {
    View view;
    const char *path;
    const char *before, *after; /* the document on each side of the word under the cursor */
    Tokens tokens;              /* of the document up to that word */
} Probe;

/* False inside a comment or a text. */
bool place_probe(View view, const char *path, const Source *source, Span word, Probe *probe);
/* The kind of the token this far before the cursor; a file begins as a line does. */
TokenKind kind_before_probe(const Probe *probe, size_t distance);
/* The index in `tokens` of the innermost bracket that is open at the cursor, or SIZE_MAX. */
size_t bracket_around_probe(const Probe *probe);

/* Each gives an analysis that has offers, or NULL. */
Analysis *probe_for_names(const Probe *probe);
Analysis *probe_for_labels(const Probe *probe);

#endif
