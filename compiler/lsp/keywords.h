/* The keywords that may be typed at the cursor, and what else the tokens before it tell. */
#ifndef LSP_KEYWORDS_H
#define LSP_KEYWORDS_H

#include "lsp/probing.h"

/* Each word is followed by a comma. */
const char *keywords_at(const Probe *probe);
/* Whether a new name is being made up, so that there is nothing to offer. */
bool declares_a_name(const Probe *probe);
/* Whether the cursor is where a `use` names its logic, or a header its engine. */
bool names_a_layer(const Probe *probe, DeclarationKind *kind);

#endif
