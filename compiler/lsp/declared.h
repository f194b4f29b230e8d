/* Everything that a program declares, and how an editor shows it. */
#ifndef LSP_DECLARED_H
#define LSP_DECLARED_H

#include "base/buffer.h"
#include "base/map.h"
#include "parse/syntax.h"

typedef enum Sort {
    SORT_DECLARATION,
    SORT_MEMBER,
    SORT_PARAMETER, /* or a struct's field */
    SORT_VALUE,     /* of an enum */
    SORT_ACTION,
    SORT_LOCAL,
} Sort;

typedef struct Declared Declared;
struct Declared {
    Sort sort;
    Name name; /* its text is NULL for a `start` or a `during` */
    Span extent;
    const char *doc;
    Declared *parent;
    const SyntaxDeclaration *declaration; /* itself, or the one that holds it; NULL for a local */
    union {
        const SyntaxMember *member;
        const SyntaxParameter *parameter;
        const SyntaxItem *action;
    } as;
    VECTOR(Declared *) children;
    Declared *twin; /* leads to the first of the declarations that share this name, as shared fields do */
};
typedef VECTOR(Declared *) Declareds;

/* Start one with `Catalogue catalogue = {.arena = arena}`. */
typedef struct Catalogue {
    Arena *arena;
    Declareds all;
    Map by_address;   /* of each name's text */
    Names references; /* the names after `use` and an engine's colon */
} Catalogue;

/* Also follows what the loader has linked to them: included files, and the layers that they build on. */
void catalogue_declarations(Catalogue *catalogue, SyntaxDeclarations declarations, Declared *parent);
void catalogue_local(Catalogue *catalogue, Name name);
/* `name` is compared by its address. NULL for a built-in name. */
Declared *declared_as(const Catalogue *catalogue, const char *name);

bool is_declaration_of(const Declared *declared, DeclarationKind kind);
const char *declared_signature(Arena *arena, const Declared *declared);
/* The protocol's SymbolKind and CompletionItemKind. */
int symbol_kind(const Declared *declared);
int completion_kind(const Declared *declared);

#endif
