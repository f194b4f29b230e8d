/* A game's source as it was read at one moment, and what in it may be edited. */
#ifndef EDIT_DOCUMENT_H
#define EDIT_DOCUMENT_H

#include "compile.h"
#include "ir/program.h"
#include "parse/syntax.h"

typedef struct Document {
    Arena *arena;
    Diagnostics diagnostics;
    const char *library; /* the folder whose files are never edited; absolute and free of links */
    SyntaxDeclaration *game;
    Program *program;
    SyntaxDeclarations declarations; /* of every layer, from the lowest up, with those of included files */
} Document;

/* Where the first value of a var, or of one field of a named entity, is written or could be. */
typedef struct Origination {
    const SyntaxDeclaration *declaration;
    const Field *field;
    const char *label;               /* of the argument; NULL for a var */
    const SyntaxItem *argument;      /* NULL for a var, and where the default holds */
    const SyntaxExpression *written; /* NULL where the default holds */
    const Expression *value;         /* the checked one that holds; may be NULL */
    const char *obstacle;            /* why it cannot be written there, or NULL */
} Origination;

/* False if the game has errors, which `diagnostics` then holds. */
bool document_read(Arena *arena, const CompileOptions *options, const char *library, Document *document);

const Source *document_source(const Document *document, Span span);
/* As the author wrote it. */
const char *document_text(const Document *document, Span span);
/* FILE:LINE, without the file's folder. */
const char *document_place(const Document *document, Span span);
/* Whether it lies outside the library. */
bool document_owns(const Document *document, Span span);

/* NULL if there is none. */
const NamedEntity *document_entity(const Document *document, const char *name);
const SyntaxDeclaration *document_declaration(const Document *document, const Field *variable);

/* Whether the library keeps this field or var to itself. */
bool document_hides(const Document *document, const Field *field);
/* The fields of a named entity or of a kind, or the vars if `owner` is "". */
Fields document_fields(const Document *document, const char *owner);
/* As the reflection table has it. */
const char *document_field_name(const Document *document, const Field *field);
Origination document_origination(const Document *document, const char *owner, const Field *field);
/* Its value as a text would show it, if that is a constant and has no text, entity or items. Otherwise "". */
const char *document_constant(const Document *document, const Origination *at);

#endif
