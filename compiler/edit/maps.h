/* The texts in a game's own files that are drawings rather than prose. */
#ifndef EDIT_MAPS_H
#define EDIT_MAPS_H

#include "edit/change.h"

typedef struct TextMap {
    const char *title; /* such as "cellar.map" or "LEVELS[2]"; no two are alike */
    const char *owner; /* the named entity whose argument it is, or "" */
    const SyntaxExpression *text;
} TextMap;

typedef struct TextMaps {
    VECTOR(TextMap) maps;
    Strings glyphs; /* each single character that the source matches or compares with */
} TextMaps;

TextMaps find_maps(const Document *document);

/* `before` is what the painter began with. */
void edit_map(Change *change, const char *title, const char *before, const char *after);

#endif
