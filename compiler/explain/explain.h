/* What `explain` prints: the plan, in the author's terms. */
#ifndef EXPLAIN_EXPLAIN_H
#define EXPLAIN_EXPLAIN_H

#include "ir/program.h"

/* Each needs a lowered program. */
void explain_plan(Program *program, Buffer *output);
/* The dataflow among rules, tables, vars, events and channels, for Graphviz. */
void explain_dataflow(Program *program, Buffer *output);

#endif
