/* Turns a loop that scans into one search of an index. */
#include "plan/indexes.h"

#include <math.h>

void turn_into_search(Program *program, Statement *loop, StatementKind kind, Index *index, Expressions operands)
{
    Block search = {0};
    Statement *found = add_indexed(program, &search, kind, index, operands);
    Local *own = loop->locals.items[0];
    Local *place = loop->kind == STATEMENT_ENTITIES ? local_new(program, "place", &type_int) : own;
    PUSH(program->arena, found->locals, place);
    Block *body = &found->body;
    if (place != own)
        add_let(program, body, own, make_column(program, LAST(index->keys->columns), make_local(program, place)));
    /* The index holds all of an event's rows, and a rule sees only some. */
    if (loop->list != NULL && loop->list->carries)
        body = &add_if(program, body,
                       make_test(program, OP_GREATER_EQUAL, make_local(program, own), loop->operands.items[0]))
                    ->body;
    if (loop->list != NULL)
        body = &add_if(program, body, make_test(program, OP_LESS, make_local(program, own), loop->operands.items[1]))
                    ->body;
    add_block(program, body, loop->body);
    found->room = (int32_t)likely_turns(program, loop);
    *loop = *found;
}

static Expression *in_slot(Program *program, const Index *index, size_t column, Expression *hash)
{
    Expression *shift = make_column(program, index->keys->columns.items[LOOKUP_SHIFT], NULL);
    return make_column(program, index->keys->columns.items[column],
                       make_operation(program, OP_SLOT, &type_int, OPERANDS(clone_expression(program, hash), shift)));
}

void look_up(Program *program, Statement *loop, Index *index, Expression *hash)
{
    Block block = {0};
    hash = add_temporary(program, &block, "hash", hash);
    Expression *shift = make_column(program, index->keys->columns.items[LOOKUP_SHIFT], NULL);
    Expression *is_marked = make_operation(program, OP_MARKED, &type_bool,
                                           OPERANDS(in_slot(program, index, LOOKUP_MARKS, hash), hash, shift));
    turn_into_search(program, loop, STATEMENT_FIND, index, OPERANDS(in_slot(program, index, LOOKUP_FIRST, hash)));
    add_if(program, &block, is_marked)->body = block_of(program, arena_copy(program->arena, loop, sizeof *loop));
    replace_statement(loop, block);
}

void add_bounds(const Planner *planner, Statement *loop, const Search *search)
{
    static const char *const edges[] = {"low_x", "low_y", "high_x", "high_y"};
    Program *program = planner->program;
    Index *index = NEW(program->arena, Index);
    *index = (Index){
        .kind = INDEX_BOUNDS,
        .name = string_format(program->arena, "bounds_of_%s_for_%s", loop->table->name, planner->function->name)};
    PUSH(program->arena, program->indexes, index);
    Block fill = {0};
    Block stores = {0};
    Statement widening = {.kind = STATEMENT_RANGE, .locals = loop->locals, .operands = loop->operands};
    Expressions tests = {0};
    for (size_t at = 0; at < COUNT_OF(edges); at++) {
        bool is_low = at < 2;
        Field *bound =
            hidden_variable(program, string_format(program->arena, "%s_%s", index->name, edges[at]), &type_float);
        bound->is_keep = true;
        Local *edge = add_variable(program, &fill, edges[at], make_float(program, is_low ? INFINITY : -INFINITY));
        add_assign(program, &widening.body, make_local(program, edge),
                   make_operation(program, is_low ? OP_MIN : OP_MAX, &type_float,
                                  OPERANDS(search->key.items[at], make_local(program, edge))));
        add_assign(program, &stores, make_column(program, bound->columns[0], NULL), make_local(program, edge));
        Expression *facing = clone_expression(program, search->probe.items[(at + 2) % 4]);
        PUSH(program->arena, tests,
             make_test(program, is_low ? OP_GREATER : OP_LESS, facing, make_column(program, bound->columns[0], NULL)));
    }
    add_block(program, &fill, clone_block(program, block_of(program, &widening)));
    add_block(program, &fill, stores);
    Block replacement = {0};
    add_when_stale(program, &replacement, index, fill);
    add_if(program, &replacement, conjunction_of(program, tests))->body =
        block_of(program, arena_copy(program->arena, loop, sizeof *loop));
    add_note(program, planner->function, "%s scans only if it meets the box around all the rows, which never move",
             describe_loop(program, loop));
    replace_statement(loop, replacement);
}
