/* The second pass: names, types and every rule of the language that one routine can break alone. */
#ifndef CHECK_CHECK_H
#define CHECK_CHECK_H

#include "base/diagnostics.h"
#include "ir/program.h"
#include "parse/syntax.h"

/* Checks a game, an engine or a logic, with all that it builds on.
 * Needs:  a file from `load_program`, one of its layers, and each -D as "NAME=VALUE".
 * Leaves: a typed tree for each routine of each logic instance, the fields of each kind, and the rules in the order of
 *         the tick. Returns NULL after an error, or if a parameter with no default leaves the layer incomplete. */
Program *check_program(Arena *arena, const SyntaxFile *file, SyntaxDeclaration *layer, Strings defines,
                       Diagnostics *diagnostics);

#endif
