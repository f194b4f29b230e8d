/* The first pass: source text to syntax trees. */
#ifndef PARSE_PARSE_H
#define PARSE_PARSE_H

#include "base/diagnostics.h"
#include "parse/syntax.h"

/* Parses one source. After an error the tree holds what could be recovered. */
SyntaxFile *parse_source(Arena *arena, const Source *source, Diagnostics *diagnostics);

/* Parses a file and every file that it reaches through `include`, `use` and an engine's name.
 * Needs:  the folders to look in after the naming file's own, in order.
 * Leaves: every SyntaxReference's layer and every include's declarations set, with no cycle among them; a `use` means
 *         a logic and a base an engine. Each file is read once. Returns NULL if any error was reported. */
SyntaxFile *load_program(Arena *arena, const char *path, Strings folders, Diagnostics *diagnostics);

/* Parses the VALUE of `-D NAME=VALUE`. `label` stands for the file in messages. Returns NULL after an error. */
SyntaxExpression *parse_expression(Arena *arena, const char *label, const char *text, Diagnostics *diagnostics);

/* The text as the language reads it, if all of it is one name, with no blank, bracket or comment. Otherwise NULL. */
const char *parse_name(Arena *arena, const char *text);

/* One line of source in the standard layout, whatever layout the author used, so that it may go into generated C. */
const char *syntax_expression_text(Arena *arena, const SyntaxExpression *expression);
const char *syntax_list_text(Arena *arena, const SyntaxList *list);
const char *syntax_operator_text(SyntaxOperator operation);
/* The word that begins a declaration of this kind. */
const char *syntax_declaration_word(DeclarationKind kind);
/* A logic, an engine or a game. */
bool syntax_is_layer(const SyntaxDeclaration *declaration);

void syntax_dump(const SyntaxFile *file, Buffer *output);

#endif
