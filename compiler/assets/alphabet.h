#ifndef ASSETS_ALPHABET_H
#define ASSETS_ALPHABET_H

#include "ir/program.h"

/* Gives each font the glyphs of the characters that the program's texts can hold.
 * Needs:  a composed program, not yet planned, so that every plan gets the same.
 * Leaves: program->assets with its glyphs. False after an error. */
bool gather_glyphs(Program *program);

#endif
