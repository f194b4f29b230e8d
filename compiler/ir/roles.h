/* Which roles each entity can really have, found by following entities through calls, events and tests. */
#ifndef IR_ROLES_H
#define IR_ROLES_H

#include "ir/program.h"

/* An assignment to a field that can be reached, with the roles that it can reach. */
typedef struct FieldWrite {
    const Statement *statement;
    Set roles;
} FieldWrite;
typedef VECTOR(FieldWrite) FieldWrites;

/* Changes nothing. */
FieldWrites reachable_writes(Program *program);
/* Narrows the roles of each expression and loop, and settles each condition that the roles decide. */
void narrow_roles(Program *program);

#endif
