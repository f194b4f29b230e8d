/* The third pass: the typed trees of all layers become one program in the core IR. */
#ifndef COMPOSE_COMPOSE_H
#define COMPOSE_COMPOSE_H

#include "base/diagnostics.h"
#include "ir/program.h"

/* What a build has beside the game itself. */
typedef struct Extras {
    bool tests;      /* with `always` */
    bool goals;      /* with `always`, and a flag for each rule that has fired */
    bool firing_log; /* as well as those */
} Extras;

/* Needs:  a program from `check_program`.
 * Leaves: each reachable routine in the core IR, with one QUERY for every rule, `for` and aggregate; tables with
 *         columns and capacities; room for each list; the shows in order; and `set_up`. It reports the mistakes that
 *         only the whole program shows, and then returns false. */
bool compose_program(Program *program, Extras extras, Diagnostics *diagnostics);

#endif
