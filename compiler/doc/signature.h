/* A declaration on one line, without its body, as the reference and an editor show it. */
#ifndef DOC_SIGNATURE_H
#define DOC_SIGNATURE_H

#include "base/buffer.h"
#include "parse/syntax.h"

/* The members of an ident, a kind or a struct are left out, and so is a value that would fill a line. */
const char *declaration_signature(Arena *arena, const SyntaxDeclaration *declaration);
const char *member_signature(Arena *arena, const SyntaxMember *member);
const char *parameter_signature(Arena *arena, const SyntaxParameter *parameter);
const char *action_signature(Arena *arena, const SyntaxItem *action);

/* Of a layer, a routine, an event, a channel or a query; or the fields of a struct. */
SyntaxParameters parameters_of(const SyntaxDeclaration *declaration);

#endif
