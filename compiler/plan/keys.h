/* What a loop searches its rows by: the parts of its conditions that an index can answer. */
#ifndef PLAN_KEYS_H
#define PLAN_KEYS_H

#include "plan/passes.h"

typedef struct Search {
    IndexKind kind;
    const char *by;      /* "overlaps", "within" or "==" */
    Expressions key;     /* of the loop's own row: a box's four edges, or one hash */
    Expressions probe;   /* the same, of what is outside the loop */
    Expressions settled; /* the conjuncts that the index answers exactly */
} Search;

/* Keys and probes never fault and are safe to compute for any row. False if there is nothing to search by. */
bool find_search(Program *program, const Statement *loop, Search *search);
/* A copy that never faults, or NULL. It reads no row but that of `own`, or of a local outside if that is allowed. */
Expression *speculative(Program *program, Expression *expression, const Local *own, bool allows_locals);

/* From order.c: whether running a body for its rows in any order leaves the same state. */
bool ignores_order(Program *program, Block body);

#endif
