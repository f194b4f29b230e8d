/* From a field of an entity whose role is known, to its column. */
#ifndef IR_FIELDS_H
#define IR_FIELDS_H

#include "ir/program.h"

/* A constant, or an entity whose row never moves. */
bool is_lasting_constant(const Program *program, const Expression *value);

/* The value as the language sees it, however the column stores it. `row` is NULL for a var. */
Expression *read_column(Program *program, Column *column, Expression *row);
/* What the planner folded the column to, after the checks that find the row; or NULL. */
Expression *folded_value(Program *program, const Column *column, Expression *row);
/* The value as the column stores it. */
Expression *stored_form(Program *program, const Column *column, Expression *value);
Expression *row_of(Program *program, Expression *entity);

/* What a FIELD expression comes to if its entity, which replaces its own, has this role. */
Expression *read_role_field(Program *program, const Expression *field, uint32_t role, Expression *entity);
/* Does an assignment to a FIELD, or to a member or element of one, as if its entity had this role. */
void write_role_field(Program *program, Block *block, Expression *place, uint32_t role, Expression *value);

/* The loop over one role's rows that an ENTITIES loop with this body comes to. */
void add_role_loop(Program *program, Block *block, const Statement *entities, uint32_t role);

#endif
