#ifndef BASE_BLAME_H
#define BASE_BLAME_H

#include "base/diagnostics.h"

/* Moves each error that lies in the library to the user's line that led to it, and leaves a note where it was. That
 * line is the one that a note of the error names, or else the one that brought the library's file in. Each line keeps
 * one. */
void blame_users_lines(Diagnostics *diagnostics);

#endif
