/* The standard layout of a source file. docs/editors.md describes it. */
#ifndef FORMAT_FORMAT_H
#define FORMAT_FORMAT_H

#include "base/diagnostics.h"

/* Needs:  a source of `diagnostics`. It is parsed alone, so its names need not mean anything.
 * Leaves: its text in the standard layout, which has been parsed again and found to say the same. Returns NULL after
 *         reporting an error. */
const char *format_source(Arena *arena, const Source *source, Diagnostics *diagnostics);

#endif
