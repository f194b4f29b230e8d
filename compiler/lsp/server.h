/* The language server. It keeps only the open documents: each answer comes from a fresh run of the front end, in an
 * arena of its own, so nothing goes stale and nothing piles up. */
#ifndef LSP_SERVER_H
#define LSP_SERVER_H

#include "base/buffer.h"

/* Speaks the Language Server Protocol on standard input and output until the editor leaves. `folders` are as for
 * `load_program`, and nothing under `library` is renamed. Returns what went wrong, or NULL. */
const char *serve_language(Strings folders, const char *library, const char *version);

#endif
