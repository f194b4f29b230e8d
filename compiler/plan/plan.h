/* The fourth pass: small passes over the core IR, each of which keeps what the program means. */
#ifndef PLAN_PLAN_H
#define PLAN_PLAN_H

#include "ir/program.h"

/* Needs:  a program from `compose_program`, and the names of passes to skip.
 * Leaves: the same IR, faster. If the program does not fault without this pass, it has the same hash with it.
 * With `verify`, returns what is wrong with the IR after the first pass that breaks it; else, or if none does, NULL. */
const char *plan_program(Program *program, Strings disabled, bool verify);

Strings plan_pass_names(Arena *arena);

#endif
