/* Finds the name that a misspelt one was meant to be. */
#ifndef BASE_SPELLING_H
#define BASE_SPELLING_H

#include "base/vector.h"

/* The first of the nearest candidates other than `name` itself, or NULL if none is near enough to suggest. */
const char *nearest_spelling(const char *name, Strings candidates);

#endif
