/* The reference page of a logic, an engine or a game, from its declarations and their `///` comments. */
#ifndef DOC_REFERENCE_H
#define DOC_REFERENCE_H

#include "base/buffer.h"
#include "parse/syntax.h"

/* Needs:  a layer from `load_program`.
 * Leaves: its page in Markdown, after what `output` holds. Returns the names on it that lack a comment. */
Names write_reference(const SyntaxDeclaration *layer, Buffer *output);

#endif
