/* The logics and engines that a program could use, for telling of a forgotten `use`. */
#ifndef PARSE_CATALOGUE_H
#define PARSE_CATALOGUE_H

#include "parse/parse.h"

/* One public declaration of a logic or an engine. */
typedef struct Offer {
    const SyntaxDeclaration *layer, *declaration;
} Offer;
typedef VECTOR(Offer) Offers;

/* What the file's own layers offer, and then those in its folders. It reads every file there, and reports nothing. */
Offers read_catalogue(Arena *arena, const SyntaxFile *file);

#endif
