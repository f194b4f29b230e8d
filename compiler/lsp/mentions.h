/* Each name in a program, with the declarations that `check` found it to mean. */
#ifndef LSP_MENTIONS_H
#define LSP_MENTIONS_H

#include "lsp/analysis.h"
#include "lsp/declared.h"

typedef struct Mention {
    Span span;
    Declared *own;      /* what it declares; may be NULL */
    Declareds meanings; /* what else it refers to. An `override` has both */
    const char *type;   /* may be NULL */
} Mention;

typedef struct Mentions {
    const Analysis *analysis;
    Catalogue catalogue;
    VECTOR(Mention) list; /* in the order of their offsets */
} Mentions;

Mentions find_mentions(const Analysis *analysis);
/* The one that holds the offset, or ends there; or NULL. */
const Mention *mention_at(const Mentions *mentions, uint32_t offset);
/* The same for all mentions of one name, and NULL for a built-in name. */
const Declared *subject_of(const Mention *mention);

#endif
