/* What a layer offers to the layers above it. */
#ifndef DOC_SURFACE_H
#define DOC_SURFACE_H

#include "base/buffer.h"
#include "parse/syntax.h"

typedef struct Offer {
    const SyntaxDeclaration *declaration; /* NULL if nothing was found */
    const SyntaxDeclaration *layer;       /* that declares it */
    const SyntaxExpression *during;       /* the condition of the block that holds it; may be NULL */
} Offer;
typedef VECTOR(Offer) Offers;

typedef struct Surface {
    Offers offers;
    bool is_closed;
} Surface;

/* Its own public declarations, in source order; or, for a closed engine, those that it exposes. */
Surface surface_of(Arena *arena, const SyntaxDeclaration *layer);
/* The ident or synthesis that `name` or `instance.name` means in a layer. */
Offer find_shape(Arena *arena, const SyntaxDeclaration *layer, const SyntaxExpression *path);

#endif
