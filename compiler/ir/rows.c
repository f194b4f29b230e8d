#include "ir/rows.h"

#include "ir/build.h"
#include "ir/walk.h"

static Expression *first_operand(const Statement *statement)
{
    return statement->operands.count > 0 ? statement->operands.items[0] : NULL;
}

/* The second check is a chain of IFs, each the last of its block. Puts the body in the innermost. */
static Block checked_body(Program *program, const Statement *row, bool only_living)
{
    Block whole = row->otherwise;
    Block *inner = &whole;
    while (inner->count > 0 && (!only_living || inner->items[0]->label == row->label))
        inner = &LAST(*inner)->body;
    *inner = (Block){0};
    add_block(program, inner, row->body);
    return whole;
}

static void finish(Program *program, Statement *query, Block replacement)
{
    const Label *label = query->label;
    replace_statement(query, replacement);
    Block statements = statements_in(program, replacement);
    EACH (Statement *, statement, statements)
        if (statement->kind == STATEMENT_IF && statement->label == label)
            statement->label = NULL;
}

/* Opens the block that runs if the limit lets any row through. */
static Block *under_limit(Program *program, Block *block, Expression *limit)
{
    if (limit == NULL)
        return block;
    Expression *allows = make_test(program, OP_GREATER, clone_expression(program, limit), make_int(program, 0));
    return is_whole(allows, true) ? block : &add_if(program, block, allows)->body;
}

void stream_query(Program *program, Statement *query)
{
    Statement *row = query_row(query);
    Expression *limit = first_operand(query);
    Block replacement = {0};
    Block turn = checked_body(program, row, true);
    if (limit != NULL && is_whole(limit, 1)) {
        add_leave(program, &turn, query->label);
    } else if (limit != NULL) {
        Local *left = add_variable(program, &replacement, "left", limit);
        limit = make_local(program, left);
        add_assign(program, &turn, make_local(program, left),
                   make_sum(program, make_local(program, left), make_int(program, -1)));
        Statement *last =
            add_if(program, &turn, make_test(program, OP_EQUAL, make_local(program, left), make_int(program, 0)));
        add_leave(program, &last->body, query->label);
    }
    replace_statement(row, turn);
    add_labelled(program, under_limit(program, &replacement, limit), query->label)->body = query->body;
    finish(program, query, replacement);
}

Locals captured_locals(Program *program, const Statement *query)
{
    Statement *row = query_row(query);
    Block choosing = statements_in(program, query->body);
    Block acting = statements_in(program, block_of(program, row));
    EACH (Statement *, statement, choosing)
        EACH (Local *, local, statement->locals)
            local->reads = 0;
    Expressions uses = expressions_in(program, row->otherwise);
    Expressions more = expressions_in(program, row->body);
    EACH (Expression *, use, more)
        PUSH(program->arena, uses, use);
    EACH (Expression *, use, uses)
        if (use->kind == EXPRESSION_LOCAL)
            use->local->reads = 1;
    EACH (Statement *, statement, acting)
        EACH (Local *, local, statement->locals)
            local->reads = 0;
    Locals captured = {0};
    EACH (Statement *, statement, choosing)
        EACH (Local *, local, statement->locals)
            if (local->reads != 0)
                PUSH(program->arena, captured, local);
    return captured;
}

Expression *rank_at(Program *program, List *list, int32_t position)
{
    return make_member(program, make_item(program, list, make_int(program, position)), 0);
}

/* Once the list is full, only a rank below its last can enter, which one comparison tells. */
static void keep_if_among_best(Program *program, Block *before, Block *turn, const Statement *query, List *list,
                               Expressions values)
{
    Local *bar = add_variable(program, before, "bar", make_int(program, INT32_MAX));
    values.items[0] = add_temporary(program, turn, "rank", values.items[0]);
    Statement *enters =
        add_if(program, turn,
               make_test(program, OP_LESS_EQUAL, clone_expression(program, values.items[0]), make_local(program, bar)));
    enters->is_tightening = true;
    add_on_list(program, &enters->body, STATEMENT_EMIT, list, values)->span = query->span;
    Statement *full =
        add_if(program, &enters->body,
               make_test(program, OP_EQUAL, make_count(program, list), make_int(program, list->keep_best)));
    Expression *last =
        make_operation(program, OP_MAX, &type_int,
                       OPERANDS(rank_at(program, list, list->keep_best - 1), make_int(program, INT32_MIN + 1)));
    add_assign(program, &full->body, make_local(program, bar), make_sum(program, last, make_int(program, -1)));
}

static void add_replay(Program *program, Block *block, const Statement *query, const Statement *row, List *list,
                       Locals captured, Expression *count)
{
    Local *position = local_new(program, "position", &type_int);
    Block body = {0};
    size_t first = list->row->members.count - captured.count;
    EACH (Local *, local, captured)
        add_let(program, &body, local,
                make_member(program, make_item(program, list, make_local(program, position)), first + local_index));
    add_block(program, &body, checked_body(program, row, false));
    Statement *loop =
        add_range(program, &add_labelled(program, block, query->label)->body, position, make_int(program, 0), count);
    loop->list = list;
    loop->body = clone_block(program, body);
}

static List *list_for(Program *program, const Statement *query, Expression *rank, Locals captured, Expressions *values)
{
    Members members = {0};
    if (rank != NULL) {
        PUSH(program->arena, members, (Member){.name = "rank", .type = &type_int});
        PUSH(program->arena, *values, rank);
    }
    EACH (Local *, local, captured) {
        PUSH(program->arena, members, (Member){.name = local->name, .type = local->type});
        PUSH(program->arena, *values, make_local(program, local));
    }
    List *list = list_new(program, LIST_SCRATCH, "chosen", members);
    list->capacity = query->room;
    return list;
}

void store_query(Program *program, Statement *query, int32_t keep_best)
{
    Statement *row = query_row(query);
    Expression *rank = first_operand(row);
    Locals captured = captured_locals(program, query);
    Expressions values = {0};
    List *list = list_for(program, query, rank, captured, &values);
    Block replacement = {0};
    Block turn = {0};
    Expression *limit =
        query->operands.count > 0 ? add_temporary(program, &replacement, "limit", first_operand(query)) : NULL;
    Expression *count = make_count(program, list);
    Label *chosen = label_new(program, "chosen");
    add_on_list(program, &replacement, STATEMENT_CLEAR, list, NO_OPERANDS);
    if (keep_best > 0) {
        list->capacity = list->keep_best = keep_best;
        keep_if_among_best(program, &replacement, &turn, query, list, values);
    } else {
        add_on_list(program, &turn, STATEMENT_EMIT, list, values)->site = query->site;
    }
    if (limit != NULL && rank == NULL) {
        Expression *enough = make_test(program, OP_EQUAL, make_count(program, list), clone_expression(program, limit));
        add_leave(program, &add_if(program, &turn, enough)->body, chosen);
    } else if (limit != NULL && keep_best == 0) {
        count = make_operation(program, OP_MIN, &type_int, OPERANDS(count, clone_expression(program, limit)));
    }
    add_labelled(program, under_limit(program, &replacement, limit), chosen)->body = query->body;
    if (rank != NULL && keep_best == 0)
        add_on_list(program, &replacement, STATEMENT_SORT, list, NO_OPERANDS);
    add_replay(program, &replacement, query, row, list, captured, count);
    replace_statement(row, turn);
    finish(program, query, replacement);
}

void expand_plainly(Program *program, Function *function, Statement *query)
{
    (void)function;
    if (query->is_stored || query_row(query)->operands.count > 0)
        store_query(program, query, 0);
    else
        stream_query(program, query);
}

static void expand_in(Program *program, Function *function, Block block,
                      void (*expand)(Program *, Function *, Statement *))
{
    EACH (Statement *, statement, block) {
        if (statement->kind == STATEMENT_QUERY)
            expand(program, function, statement);
        expand_in(program, function, statement->body, expand);
        expand_in(program, function, statement->otherwise, expand);
    }
}

void expand_queries(Program *program, Function *function, void (*expand)(Program *, Function *, Statement *))
{
    expand_in(program, function, function->body, expand);
}
