/* A query's clauses, and the aggregates, which are queries with a small body. */
#include "check/checker.h"

static Expression *check_where(Checker *checker, const SyntaxExpression *syntax)
{
    Routine *routine = checker->routine;
    const char *forbidder = routine->forbidder;
    routine->forbidder = "a `where`";
    Expression *condition = check_value(checker, syntax, &type_bool);
    routine->forbidder = forbidder;
    return condition;
}

static Expression *check_rank(Checker *checker, const SyntaxList *syntax)
{
    Program *program = checker->program;
    Expression *key = check_expression(checker, syntax->order, NULL);
    const Type *type = key->type;
    if (is_error(key))
        return key;
    if (!type_is_scalar(type) || type->kind == TYPE_COLOR || type->is_optional)
        return fail(checker, key->span, "`order by` needs a number, a bool, an enum or an entity, but `%s` is %s",
                    source_text(checker, syntax->order), a_type(checker, type));
    if (type->kind != TYPE_INT)
        key = make_operation(program, type->kind == TYPE_FLOAT ? OP_RANK : OP_CAST, &type_int, OPERANDS(key));
    return syntax->descending ? make_operation(program, OP_COMPLEMENT, &type_int, OPERANDS(key)) : key;
}

static void check_limit(Checker *checker, Query *query, const SyntaxList *syntax, bool is_first)
{
    Program *program = checker->program;
    Expression *limit = syntax->limit != NULL ? check_value(checker, syntax->limit, &type_int) : NULL;
    if (is_first && limit != NULL && !is_error(limit))
        limit = make_operation(program, OP_MIN, &type_int, OPERANDS(limit, make_int(program, 1)));
    else if (is_first)
        limit = make_int(program, 1);
    if (limit != NULL)
        PUSH(checker->arena, query->statement->operands, limit);
}

static void add_second_check(Checker *checker, const Query *query, Expression *condition)
{
    Program *program = checker->program;
    Block *inner = &query->row->otherwise;
    EACH (Variable *, binding, query->bindings) {
        binding->is_alive = false;
        if (binding->local->type->kind != TYPE_ENTITY)
            continue;
        Statement *test =
            add_if(program, inner,
                   make_operation(program, OP_ALIVE, &type_bool, OPERANDS(make_local(program, binding->local))));
        test->label = query->statement->label;
        inner = &test->body;
    }
    if (condition != NULL)
        add_if(program, inner, clone_expression(program, condition));
}

Query check_query(Checker *checker, Block *block, const SyntaxList *syntax, bool is_first)
{
    Program *program = checker->program;
    Query query = {.statement = add_statement(program, block, STATEMENT_QUERY, NO_OPERANDS), .is_fixed = true};
    query.statement->label = label_new(program, "done");
    query.statement->span = syntax->span;
    query.statement->text = syntax_list_text(checker->arena, syntax);
    query.statement->site = site_named(checker, syntax->span, query.statement->text);
    query.inner = &query.statement->body;
    query.is_trigger = checker->routine->trigger == syntax;
    check_limit(checker, &query, syntax, is_first);
    if (syntax->items.count == 0)
        fail(checker, syntax->span, "a query needs a source, as in `b in Ball`");
    else if (syntax->items.count > LIMIT_QUERY_SOURCES)
        give_up(checker, syntax->span, NULL, "a query may have at most %d sources", LIMIT_QUERY_SOURCES);
    else
        EACH (SyntaxItem *, item, syntax->items)
            check_source(checker, &query, item);
    Expression *condition = syntax->where != NULL ? check_where(checker, syntax->where) : NULL;
    if (condition != NULL)
        query.inner = &add_if(program, query.inner, condition)->body;
    Expression *rank = syntax->order != NULL ? check_rank(checker, syntax) : NULL;
    query.row = add_statement(program, query.inner, STATEMENT_ROW, expressions_of(&rank, rank != NULL));
    query.row->label = query.statement->label;
    query.statement->is_stored = !query.is_fixed || condition != NULL;
    add_second_check(checker, &query, condition);
    return query;
}

static Expression *check_element(Checker *checker, const char *which, const SyntaxExpression *call)
{
    const SyntaxExpression *element = call->as.call.arguments->element;
    bool takes_element = !string_equal(which, "any") && !string_equal(which, "count");
    if (takes_element && element == NULL)
        return fail_hinting(checker, call->span,
                            string_format(checker->arena, "as in `%s(b.hits for b in Brick)`", which),
                            "`%s` needs a value and a query", which);
    if (!takes_element && element != NULL)
        return fail_hinting(checker, element->span,
                            string_format(checker->arena, "as in `%s(b in Brick where b.hits > 0)`", which),
                            "`%s` takes only a query", which);
    if (!takes_element)
        return string_equal(which, "any") ? make_bool(checker->program, true) : make_int(checker->program, 1);
    Expression *value = check_expression(checker, element, NULL);
    return unify_numbers(checker, expressions_of(&value, 1), false, which, call->span) != NULL ? value
                                                                                               : error_value(checker);
}

/* The first row's value starts it, so that infinities and NaN need no special case. */
static void accumulate_extreme(Checker *checker, Block *before, Block *after, const Query *query, Local *total,
                               Expression *value, Operation operation)
{
    Program *program = checker->program;
    Local *found = add_variable(program, before, "found", make_bool(program, false));
    value = add_temporary(program, &query->row->body, "value", value);
    Expression *better = make_operation(program, operation, total->type, OPERANDS(value, make_local(program, total)));
    add_assign(program, &query->row->body, make_local(program, total),
               make_select(program, make_local(program, found), better, clone_expression(program, value)));
    add_assign(program, &query->row->body, make_local(program, found), make_bool(program, true));
    Statement *empty = add_if(program, after, make_not(program, make_local(program, found)));
    add_statement(program, &empty->body, STATEMENT_FAIL,
                  OPERANDS(make_text(program, "there are no rows to choose from; test with `any` first")))
        ->site = query->statement->site;
}

Expression *check_aggregate(Checker *checker, const char *which, const SyntaxExpression *call)
{
    Program *program = checker->program;
    Scope scope = open_scope(checker);
    size_t changes = checker->routine->changes;
    Block block = {0};
    Block rest = {0};
    Query query = check_query(checker, &rest, call->as.call.arguments, false);
    Expression *value = check_element(checker, which, call);
    close_scope(checker, scope);
    if (is_error(value) || call->as.call.arguments->items.count == 0)
        return error_value(checker);
    query.statement->site = site_of(checker, call);
    query.statement->is_stored = changes != checker->routine->changes;
    if (!query.statement->is_stored)
        query.row->otherwise = (Block){0};
    Local *total =
        add_variable(program, &block, string_equal(which, "any") ? "found" : which, make_zero(program, value->type));
    if (which[0] == 'm') {
        total->name = string_equal(which, "min") ? "least" : "most";
        accumulate_extreme(checker, &block, &rest, &query, total, value, string_equal(which, "min") ? OP_MIN : OP_MAX);
    } else if (value->type == &type_bool) {
        add_assign(program, &query.row->body, make_local(program, total), value);
        add_leave(program, &query.row->body, query.statement->label);
    } else {
        add_assign(program, &query.row->body, make_local(program, total),
                   make_checked(program, OP_ADD, value->type, OPERANDS(make_local(program, total), value),
                                query.statement->site));
    }
    add_block(program, &block, rest);
    return with_block(checker, block, make_local(program, total));
}
