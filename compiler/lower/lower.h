/* The fifth pass: whatever the planner left general becomes plain loops, columns and calls. */
#ifndef LOWER_LOWER_H
#define LOWER_LOWER_H

#include "ir/program.h"

/* Needs:  the core IR, planned or not.
 * Leaves: no QUERY, ROW, ENTITIES, FIELD or IS. A query stores its rows unless nothing can change them, and a field of
 *         an entity with several possible roles goes through a small function that picks the table. */
void lower_program(Program *program);

#endif
