#include "lower/lower.h"

#include "ir/build.h"
#include "ir/effects.h"
#include "ir/fields.h"
#include "ir/rows.h"
#include "ir/walk.h"
#include "lower/dispatch.h"
#include "lower/reads.h"

/* One loop over the roles, and one over each role's rows, so that the body is written once. */
static void add_general_loop(Program *program, Block *block, const Statement *entities)
{
    Expressions roles = {0};
    EACH (uint32_t, role, entities->roles)
        PUSH(program->arena, roles, make_whole(program, program->role_type, (int32_t)role));
    Expression *kinds =
        make_aggregate(program, array_type(program->arena, program->role_type, (int32_t)roles.count, NULL), roles);
    Local *entity = entities->locals.items[0];
    Local *position = local_new(program, "position", &type_int);
    Local *row = local_new(program, "row", &type_int);
    block = &add_range(program, block, position, make_int(program, 0), make_int(program, (int32_t)roles.count))->body;
    Expression *kind =
        add_temporary(program, block, "kind", make_element(program, kinds, make_local(program, position)));
    block = &add_range(program, block, row, make_int(program, 0),
                       make_operation(program, OP_ROLE_ROWS, &type_int, OPERANDS(kind)))
                 ->body;
    add_let(program, block, entity,
            make_operation(program, OP_ENTITY, entity->type,
                           OPERANDS(clone_expression(program, kind), make_local(program, row))));
    add_block(program, block, entities->body);
}

static void lower_loops(Program *program, Block block)
{
    EACH (Statement *, statement, block) {
        lower_loops(program, statement->body);
        lower_loops(program, statement->otherwise);
        if (statement->kind != STATEMENT_ENTITIES)
            continue;
        Block loops = {0};
        if (statement->roles.count == 1)
            add_role_loop(program, &loops, statement, statement->roles.items[0]);
        else if (statement->roles.count > 1)
            add_general_loop(program, &loops, statement);
        replace_statement(statement, loops);
    }
}

/* Code runs on after a fault, so a turn that adds its name to one must first see that none is waiting. */
static void place_fault_checks(Program *program, Turns turns)
{
    bool may_have_faulted = false;
    EACH (Turn *, turn, turns) {
        EACH (Function *, condition, turn->during)
            may_have_faulted |= function_effects(program, condition).can_fault;
        EACH (Function *, condition, turn->pauses)
            may_have_faulted |= function_effects(program, condition).can_fault;
    }
    EACH (Turn *, turn, turns) {
        bool can_fault = function_effects(program, turn->function).can_fault;
        turn->blames &= can_fault;
        turn->checks_first = turn->blames && may_have_faulted;
        may_have_faulted = !turn->blames && (may_have_faulted || can_fault);
    }
}

void lower_program(Program *program)
{
    Dispatch dispatch = {.program = program};
    EACH (Function *, function, program->functions) {
        expand_queries(program, function, expand_plainly);
        lower_loops(program, function->body);
        dispatch_fields(&dispatch, function->body);
    }
    keep_reachable_functions(program);
    forget_effects(program);
    place_fault_checks(program, program->tick);
    place_fault_checks(program, program->frame);
    /* Elsewhere the marks would have no reader, and an edit inside one rule could change them in the reflection table.
     */
    if (program->is_watched)
        mark_lasting_reads(program);
}
