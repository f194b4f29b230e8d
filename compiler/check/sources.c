/* The sources of a query. Each adds a loop or a test around all that follows it. */
#include "check/checker.h"

/* About what the loops and tests of one use take. */
enum { NAMED_QUERY_VALUES = 20 };

static bool is_wildcard(const SyntaxExpression *syntax)
{
    return syntax->kind == SYNTAX_NAME && string_equal(syntax->as.name.text, "_");
}

static Statement *add_test(Checker *checker, Query *query, Expression *condition)
{
    Statement *test = add_if(checker->program, query->inner, condition);
    query->inner = &test->body;
    return test;
}

static void add_loop(Query *query, Statement *loop)
{
    loop->text = query->statement->text;
    query->inner = &loop->body;
}

static Local *bind_name(Checker *checker, Query *query, Name name, const Type *type, bool is_alive)
{
    Variable *variable = declare_variable(checker, name, type, false);
    query->holds_entities |= type_holds(type, TYPE_ENTITY);
    if (!string_equal(name.text, "_") && (is_alive || type->kind != TYPE_ENTITY)) {
        variable->is_alive = is_alive;
        PUSH(checker->arena, query->bindings, variable);
    }
    return variable->local;
}

static void require_alive(Checker *checker, Query *query, Expression *entity, Name name)
{
    Expression *alive = make_operation(checker->program, OP_ALIVE, &type_bool, OPERANDS(entity));
    add_test(checker, query, alive)->label = string_equal(name.text, "_") ? NULL : query->statement->label;
}

/* An entity is bound only while it lives. */
static void bind_value(Checker *checker, Query *query, Name name, const Type *type, Expression *value)
{
    bool is_entity = type->kind == TYPE_ENTITY && !type->is_optional;
    if (is_entity) {
        value = add_temporary(checker->program, query->inner, name.text, value);
        require_alive(checker, query, clone_expression(checker->program, value), name);
    }
    add_let(checker->program, query->inner, bind_name(checker, query, name, type, is_entity), value);
}

static Expression *count_up(Checker *checker, Query *query, const char *name, Expression *to)
{
    Local *position = local_new(checker->program, name, &type_int);
    position->is_temporary = true;
    add_loop(query, add_range(checker->program, query->inner, position, make_int(checker->program, 0), to));
    return make_local(checker->program, position);
}

static void source_range(Checker *checker, Query *query, Name name, const SyntaxExpression *range)
{
    Expression *from = check_value(checker, range->as.binary.left, &type_int);
    Expression *to = check_value(checker, range->as.binary.right, &type_int);
    query->is_fixed &= query->inner == &query->statement->body || (is_simple(from) && is_simple(to));
    add_loop(query,
             add_range(checker->program, query->inner, bind_name(checker, query, name, &type_int, false), from, to));
}

/* The roles of the part that `Kind.part` names, if it names one. */
static size_t part_named(Checker *checker, const SyntaxExpression *syntax, const Type **owner, Set *roles)
{
    *owner = syntax->kind == SYNTAX_MEMBER ? named_type(checker, syntax->as.member.owner) : NULL;
    size_t part = *owner != NULL && (*owner)->shapes.count == 1
                      ? find_part((*owner)->shapes.items[0], syntax->as.member.name.text)
                      : 0;
    Numbers shifted = {0};
    if (part != 0) {
        const Shape *kind = (*owner)->shapes.items[0];
        record_slot(checker, syntax->as.member.name.span, find_slot(kind, 0, syntax->as.member.name.text, NULL));
        EACH (uint32_t, role, kind->roles)
            PUSH(checker->arena, shifted, role + (uint32_t)part);
    }
    *roles = set_from(shifted);
    return part;
}

static void source_type(Checker *checker, Query *query, const SyntaxItem *item, const Type *type)
{
    Program *program = checker->program;
    if (type->kind == TYPE_ENUM && !is_asset_type(checker, type)) {
        Expression *number = count_up(checker, query, "number", make_int(program, type->length));
        bind_value(checker, query, item->name, type, make_operation(program, OP_CAST, type, OPERANDS(number)));
        return;
    }
    if (type->kind != TYPE_ENTITY && type->kind != TYPE_ERROR)
        type = fail_hinting(checker, item->value->span, "use a range, as in `0..8`",
                            "a query cannot go through every `%s`", type->name)
                   ->type;
    note_need(checker, query, (Need){.type = type, .span = item->value->span});
    query->is_fixed = false;
    Local *entity = bind_name(checker, query, item->name, type, true);
    Statement *loop = add_statement(program, query->inner, STATEMENT_ENTITIES, NO_OPERANDS);
    loop->roles = type_roles(checker->arena, type);
    PUSH(checker->arena, loop->locals, entity);
    add_loop(query, loop);
    require_alive(checker, query, make_local(program, entity), item->name);
}

static void source_value(Checker *checker, Query *query, const SyntaxItem *item)
{
    Program *program = checker->program;
    Expression *value = check_expression(checker, item->value, NULL);
    const Type *type = value->type;
    query->is_fixed &= is_constant(value);
    if (type->kind == TYPE_ENTITY && type != &type_none) {
        bind_value(checker, query, item->name, optional_type(checker->arena, type, false), value);
        return;
    }
    if (type->kind != TYPE_ARRAY) {
        if (!is_error(value))
            fail_hinting(checker, value->span,
                         type->kind == TYPE_TEXT ? "go through a text with `cells(...)`"
                         : type == &type_int     ? "write a range, as in `0..8`"
                                                 : NULL,
                         "a query cannot go through `%s`, which is %s", source_text(checker, item->value),
                         a_type(checker, type));
        bind_name(checker, query, item->name, &type_error, false);
        return;
    }
    if (value->kind != EXPRESSION_VARIABLE && !is_cheap(value))
        value = add_temporary(program, query->inner, "items", value);
    Expression *position = count_up(checker, query, "position", make_int(program, type->length));
    bind_value(checker, query, item->name, type->element, make_element(program, value, position));
}

/* Tests the value's kind, and gives what the pattern binds: itself, or its owner if the pattern names a part. */
static Expression *match_kind(Checker *checker, Query *query, const SyntaxItem *item, Expression *value,
                              const Type **type)
{
    Program *program = checker->program;
    Set roles;
    size_t part = part_named(checker, item->value, type, &roles);
    if (part == 0) {
        *type = check_type(checker, item->value);
        roles = type_roles(checker->arena, *type);
    }
    if ((*type)->is_optional)
        *type = fail_hinting(checker, item->value->span, "it only matches an entity that lives",
                             "a pattern has no `?` type")
                    ->type;
    if ((*type)->kind != TYPE_ENTITY || value->type->kind != TYPE_ENTITY) {
        if (!is_error(value) && (*type)->kind != TYPE_ERROR && !type_accepts(*type, value->type))
            return fail(checker, item->value->span, "this argument is %s, so it cannot be bound as %s",
                        a_type(checker, value->type), a_type(checker, *type));
        return convert(checker, value, *type);
    }
    if (checker->routine->layer == checker->top && roles.count > 0 && !set_meets(roles, value->roles))
        return fail(checker, item->value->span, "this never matches: `%s` is not %s", source_text(checker, item->value),
                    a_type(checker, value->type));
    note_need(checker, query, (Need){.type = *type, .span = item->value->span});
    value = add_temporary(program, query->inner, item->name.text, value);
    add_test(checker, query, make_is(program, clone_expression(program, value), roles));
    value->roles = roles;
    return part == 0 ? value
                     : make_operation(program, OP_PART, *type, OPERANDS(value, make_int(program, -(int32_t)part)));
}

/* `name in Kind(entity)`, which is the pattern `name: Kind` on that one entity. */
static void source_narrowed(Checker *checker, Query *query, const SyntaxItem *item)
{
    const SyntaxExpression *call = item->value;
    SyntaxExpressions arguments = {0};
    Expression *value = error_value(checker);
    if (plain_items(checker, call->as.call.arguments, &arguments))
        value = arguments.count == 1 ? check_expression(checker, arguments.items[0], NULL)
                                     : fail(checker, call->span, "a source narrows one entity, as in `%s(thing)`",
                                            source_text(checker, call->as.call.callee));
    const SyntaxItem pattern = {.name = item->name, .value = call->as.call.callee};
    const Type *type = &type_error;
    query->is_fixed = false;
    value = match_kind(checker, query, &pattern, value, &type);
    bind_value(checker, query, item->name, type, value);
}

static void source_in(Checker *checker, Query *query, const SyntaxItem *item)
{
    const SyntaxExpression *syntax = item->value;
    SyntaxOperator operation = syntax->kind == SYNTAX_BINARY ? syntax->as.binary.operation : SYNTAX_ADD;
    if (operation == SYNTAX_RANGE) {
        source_range(checker, query, item->name, syntax);
        return;
    }
    const Type *narrower = syntax->kind == SYNTAX_CALL ? named_type(checker, syntax->as.call.callee) : NULL;
    if (narrower != NULL && narrower->kind == TYPE_ENTITY) {
        source_narrowed(checker, query, item);
        return;
    }
    const Type *type = operation == SYNTAX_UNION ? check_type(checker, syntax) : named_type(checker, syntax);
    if (type == NULL && syntax->kind == SYNTAX_NAME && find_variable(checker, syntax->as.name.text) == NULL &&
        checker->routine->self == NULL &&
        find_symbol(checker, checker->routine->layer, syntax->as.name, SPACE_VALUE) == NULL) {
        report_unknown(checker, syntax->as.name, SPACE_VALUE | SPACE_TYPE, "name");
        type = &type_error;
    }
    if (type != NULL)
        source_type(checker, query, item, type);
    else
        source_value(checker, query, item);
}

/* A name that is not a value was most likely meant to bind one, or to match a kind. */
static void excuse_bare_name(Checker *checker, Name name, const Type *type, size_t earlier_errors)
{
    Diagnostics *diagnostics = checker->diagnostics;
    bool is_new = diagnostics->error_count > earlier_errors && type != &type_error;
    if (is_new && find_symbol(checker, checker->routine->layer, name, SPACE_TYPE) != NULL)
        report_hint(diagnostics, "to match any of them, write `_: %s`", name.text);
    else if (is_new)
        report_weak_hint(diagnostics, earlier_errors,
                         string_format(checker->arena, "to bind it, give its type: `%s: %s`", name.text, type->name));
    declare_variable(checker, name, &type_error, false);
}

static void match_argument(Checker *checker, Query *query, const SyntaxItem *item, Expression *value, Mention mention)
{
    if (item->kind == ITEM_PLAIN) {
        if (is_wildcard(item->value))
            return;
        size_t errors = checker->diagnostics->error_count;
        Expression *wanted = check_expression(checker, item->value, value->type);
        if (is_error(wanted) && item->value->kind == SYNTAX_NAME)
            excuse_bare_name(checker, item->value->as.name, value->type, errors);
        add_test(checker, query, apply_operator(checker, SYNTAX_EQUAL, value, wanted, site_of(checker, item->value)));
        return;
    }
    const Type *type = &type_error;
    if (item->kind == ITEM_LABELLED)
        value = match_kind(checker, query, item, value, &type);
    else
        value = fail(checker, item->span, "a pattern's argument is `name: Type`, `_` or a value");
    if (string_equal(item->name.text, "_"))
        return;
    bind_value(checker, query, item->name, type, value);
    if (mention.list != NULL && type->kind == TYPE_ENTITY && checker->routine->kind == FUNCTION_RULE) {
        mention.entity = make_zero(checker->program, type);
        mention.span = item->span;
        mention.rule = checker->routine->title;
        PUSH(checker->arena, checker->bound, mention);
    }
}

/* Matches the call's arguments from `skipped` on. With no values, after an error, it still declares their names. */
static void match_arguments(Checker *checker, Query *query, const SyntaxExpression *call, size_t skipped,
                            const Expressions *values, List *list)
{
    const SyntaxList *arguments = call->as.call.arguments;
    require_plain_list(checker, arguments);
    for (size_t at = skipped; at < arguments->items.count; at++) {
        const SyntaxItem *item = arguments->items.items[at];
        bool has_value = values != NULL && at - skipped < values->count;
        if (values != NULL && at - skipped == values->count)
            fail(checker, item->span, "`%s` has %zu argument%s, so this is one too many",
                 source_text(checker, call->as.call.callee), at, at == 1 ? "" : "s");
        match_argument(checker, query, item, has_value ? values->items[at - skipped] : error_value(checker),
                       (Mention){.list = list, .position = at});
    }
}

static void source_list(Checker *checker, Query *query, const SyntaxExpression *call, List *list)
{
    Program *program = checker->program;
    Local *position = local_new(program, list->name, &type_int);
    position->is_temporary = true;
    Statement *loop = add_on_list(program, query->inner, STATEMENT_RANGE, list, NO_OPERANDS);
    PUSH(checker->arena, loop->locals, position);
    add_loop(query, loop);
    query->holds_entities = true;
    query->follows_list = true;
    Expressions values = {0};
    for (size_t at = 0; at < list->row->members.count; at++)
        PUSH(checker->arena, values, make_member(program, make_item(program, list, make_local(program, position)), at));
    match_arguments(checker, query, call, 0, &values, list);
}

static Expressions query_outputs(Checker *checker, const Symbol *symbol)
{
    Expressions values = {0};
    EACH (Member, output, symbol->outputs) {
        Span span = symbol->entry.syntax->as.query.parameters.items[output_index]->name.span;
        const Variable *variable = find_variable(checker, output.name);
        Expression *value = variable != NULL ? read_variable(checker, variable)
                                             : fail(checker, span, "the query does not bind `%s`", output.name);
        value->span = span;
        record_name(checker->diagnostics, FOUND_MEANING, span, variable != NULL ? variable->name : NULL);
        PUSH(checker->arena, values, convert(checker, value, output.type));
    }
    return values;
}

/* A named query is checked again for each use: in its own layer, but with its user's rights. */
static Expressions expand_named_query(Checker *checker, Query *query, Symbol *symbol, Span use)
{
    Routine *outer = checker->routine;
    enter_routine(checker, symbol->layer, outer->kind, outer->title);
    checker->routine->forbidder = "a named query";
    checker->routine->query_use = outer->query_use.start != 0 ? outer->query_use : use;
    checker->routine->latest_logic = outer->latest_logic;
    symbol->is_expanding = true;
    Query inner = check_query(checker, query->inner, symbol->entry.syntax->as.query.query, false);
    Expressions values = query_outputs(checker, symbol);
    symbol->is_expanding = false;
    outer->latest_logic = checker->routine->latest_logic;
    checker->routine = outer;
    inner.statement->is_stored = false;
    inner.row->otherwise = (Block){0};
    query->inner = &inner.row->body;
    query->holds_entities |= inner.holds_entities;
    query->follows_list |= inner.follows_list;
    return values;
}

void check_named_query(Checker *checker, Symbol *symbol)
{
    Block unused = {0};
    Query query = {.inner = &unused};
    enter_routine(checker, symbol->layer, FUNCTION_HELPER, symbol->name.text);
    expand_named_query(checker, &query, symbol, symbol->name.span);
}

static void source_cells(Checker *checker, Query *query, const SyntaxExpression *call)
{
    Program *program = checker->program;
    const SyntaxList *arguments = call->as.call.arguments;
    Expression *text =
        arguments->items.count > 0 && arguments->items.items[0]->kind == ITEM_PLAIN
            ? check_value(checker, arguments->items.items[0]->value, &type_text)
            : fail(checker, call->span, "`cells` starts with a text, as in `cells(MAP, at: ivec2, c: text)`");
    Statement *loop = add_statement(program, query->inner, STATEMENT_CELLS, OPERANDS(text));
    PUSH(checker->arena, loop->locals, local_new(program, "column", &type_int));
    PUSH(checker->arena, loop->locals, local_new(program, "line", &type_int));
    PUSH(checker->arena, loop->locals, local_new(program, "character", &type_text));
    add_loop(query, loop);
    Local **locals = loop->locals.items;
    Expression *at =
        make_aggregate(program, &type_ivec2, OPERANDS(make_local(program, locals[0]), make_local(program, locals[1])));
    Expressions values = OPERANDS(at, make_local(program, locals[2]));
    match_arguments(checker, query, call, 1, &values, NULL);
}

/* Stores one side's rows, and leaves its names bound to what `reload` reads back from row `position`. */
static List *zip_side(Checker *checker, Query *query, const SyntaxItem *item, Local *position, Block *reload)
{
    Program *program = checker->program;
    Statement *clear = add_statement(program, query->inner, STATEMENT_CLEAR, NO_OPERANDS);
    Block nest = {0};
    /* A despawn shifts the pairs, so a side's tests are not of the kind that a second check makes up for. */
    Statement unlabelled = {.text = query->statement->text, .site = query->statement->site};
    Query side = {.statement = &unlabelled, .inner = &nest};
    size_t first = checker->routine->variables.count;
    check_source(checker, &side, item);
    Members members = {0};
    Expressions values = {0};
    Variable **names = checker->routine->variables.items + first;
    for (size_t at = 0; first + at < checker->routine->variables.count; at++) {
        PUSH(checker->arena, members, (Member){.name = names[at]->name, .type = names[at]->local->type});
        PUSH(checker->arena, values, make_local(program, names[at]->local));
    }
    clear->list = list_new(program, LIST_SCRATCH, "zipped", members);
    add_on_list(program, side.inner, STATEMENT_EMIT, clear->list, values)->site = query->statement->site;
    add_block(program, query->inner, nest);
    EACH (Member, member, members) {
        names[member_index]->local = local_new(program, member.name, member.type);
        add_let(program, reload, names[member_index]->local,
                make_member(program, make_item(program, clear->list, make_local(program, position)), member_index));
    }
    EACH (Variable *, binding, side.bindings)
        PUSH(checker->arena, query->bindings, binding);
    query->holds_entities |= side.holds_entities;
    query->follows_list |= side.follows_list;
    return clear->list;
}

static void source_zip(Checker *checker, Query *query, const SyntaxExpression *call)
{
    Program *program = checker->program;
    const SyntaxList *sides = call->as.call.arguments;
    if (require_plain_list(checker, sides) && sides->items.count < 2)
        fail(checker, call->span, "`zip` pairs two or more sources, as in `zip(a in A, b in B)`");
    Local *position = local_new(program, "position", &type_int);
    Block reload = {0};
    Expression *shortest = NULL;
    List *first = NULL;
    EACH (SyntaxItem *, item, sides->items) {
        List *list = zip_side(checker, query, item, position, &reload);
        first = first != NULL ? first : list;
        Expression *count = make_count(program, list);
        shortest = shortest == NULL ? count : make_operation(program, OP_MIN, &type_int, OPERANDS(shortest, count));
    }
    if (shortest == NULL)
        return;
    Statement *loop = add_range(program, query->inner, position, make_int(program, 0), shortest);
    loop->list = first;
    loop->body = reload;
    add_loop(query, loop);
}

static bool source_symbol(Checker *checker, Query *query, const SyntaxExpression *call, Symbol *symbol)
{
    resolve_symbol(checker, symbol);
    if (symbol->list != NULL) {
        note_need(checker, query, (Need){.list = symbol, .span = call->as.call.callee->span});
        List *list = readable_list(checker, symbol, call->as.call.callee->span);
        if (list != NULL)
            source_list(checker, query, call, list);
        return list != NULL;
    }
    if (!is_declared_as(symbol, DECLARE_QUERY) || symbol->is_expanding) {
        fail_hinting(checker, call->span, symbol->is_expanding ? NULL : "to test a condition, use `if` or `where`",
                     symbol->is_expanding ? "`%s` is %s that uses itself" : "`%s` is %s, not an event or a query",
                     symbol->name.text, describe_symbol(symbol));
        return false;
    }
    if (checker->chain_depth == LIMIT_CHAIN_DEPTH)
        give_up(checker, call->span, NULL, "named queries may use each other at most %d deep", LIMIT_CHAIN_DEPTH);
    if (!may_grow(checker, call->span, NAMED_QUERY_VALUES))
        return false;
    checker->chain_depth++;
    Expressions values = expand_named_query(checker, query, symbol, call->span);
    checker->chain_depth--;
    match_arguments(checker, query, call, 0, &values, NULL);
    return true;
}

static void source_pattern(Checker *checker, Query *query, const SyntaxExpression *call)
{
    const SyntaxExpression *callee = call->as.call.callee;
    bool is_builtin = callee->kind == SYNTAX_NAME &&
                      find_symbol(checker, checker->routine->layer, callee->as.name, SPACE_CALLABLE) == NULL;
    if (is_builtin && string_equal(callee->as.name.text, "cells")) {
        source_cells(checker, query, call);
    } else if (is_builtin && string_equal(callee->as.name.text, "zip")) {
        source_zip(checker, query, call);
    } else {
        Symbol *symbol = require_path(checker, callee, SPACE_CALLABLE, "event");
        if (symbol == NULL || !source_symbol(checker, query, call, symbol))
            match_arguments(checker, query, call, 0, NULL, NULL);
    }
}

static const char *source_cure(Checker *checker, const Query *query, const SyntaxItem *item, const char *text)
{
    if (item->kind == ITEM_LABELLED || named_type(checker, item->value) != NULL)
        return string_format(checker->arena, "write `%s in %s`", item->name.text != NULL ? item->name.text : "x", text);
    const SyntaxExpression *left = item->value;
    while (left->kind == SYNTAX_BINARY && left->as.binary.operation == SYNTAX_AND)
        left = left->as.binary.left;
    if (left != item->value && left->kind == SYNTAX_CALL)
        return "a condition follows an event with `where`, not `and`";
    return query->is_trigger && query->inner == &query->statement->body
               ? "to test a condition, write `if` in place of `when`"
               : "to test a condition, use `if` or `where`";
}

static void refuse_source(Checker *checker, Query *query, const SyntaxItem *item)
{
    const char *text = source_text(checker, item->value);
    bool failed = false;
    if (find_path(checker, item->value, SPACE_CALLABLE, &failed) != NULL)
        fail_hinting(checker, item->span,
                     string_format(checker->arena, "a pattern always has parentheses: `%s()`", text),
                     "`%s` needs brackets here", text);
    else if (!failed)
        fail_hinting(checker, item->span, source_cure(checker, query, item, text),
                     "`%s` is not an event, or a source such as `b in Ball`", text);
    if (item->kind == ITEM_LABELLED)
        bind_name(checker, query, item->name, &type_error, false);
}

void check_source(Checker *checker, Query *query, const SyntaxItem *item)
{
    if (item->kind == ITEM_IN) {
        source_in(checker, query, item);
        return;
    }
    query->is_fixed = false;
    if (item->kind == ITEM_PLAIN && item->value->kind == SYNTAX_CALL) {
        source_pattern(checker, query, item->value);
        return;
    }
    if (item->kind == ITEM_LET) {
        Expression *value = check_expression(checker, item->value, NULL);
        bool is_entity = value->type->kind == TYPE_ENTITY && !value->type->is_optional;
        if (is_entity)
            bind_value(checker, query, item->name, value->type, value);
        else
            add_let(checker->program, query->inner, bind_name(checker, query, item->name, value->type, false), value);
        return;
    }
    refuse_source(checker, query, item);
}
