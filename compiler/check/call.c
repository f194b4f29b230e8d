/* Calls of routines and of types, and matching arguments to parameters. */
#include "check/checker.h"

bool require_plain_list(Checker *checker, const SyntaxList *list)
{
    if (list->element == NULL && list->where == NULL && list->order == NULL && list->limit == NULL)
        return true;
    fail_hinting(checker, list->span, "`any`, `count`, `sum`, `min` and `max` take one", "a query does not fit here");
    return false;
}

bool plain_items(Checker *checker, const SyntaxList *list, SyntaxExpressions *values)
{
    if (!require_plain_list(checker, list))
        return false;
    EACH (SyntaxItem *, item, list->items) {
        if (item->kind != ITEM_PLAIN) {
            fail(checker, item->span, "only a plain value fits here, without `%s`", item->name.text);
            return false;
        }
        PUSH(checker->arena, *values, item->value);
    }
    return true;
}

/* The member that an argument is for, or -1 after an error. */
static int32_t argument_position(Checker *checker, const char *callee, Members members, const SyntaxItem *item,
                                 size_t position)
{
    if (item->kind == ITEM_PLAIN && position < members.count)
        return (int32_t)position;
    if (item->kind != ITEM_LABELLED) {
        fail(checker, item->span,
             item->kind == ITEM_PLAIN ? "`%s` takes %zu argument%s, so this is one too many"
                                      : "`%s` takes %zu argument%s, not a query",
             callee, members.count, members.count == 1 ? "" : "s");
        return -1;
    }
    Strings names = {0};
    EACH (Member, member, members) {
        if (string_equal(member.name, item->name.text)) {
            record_name(checker->diagnostics, FOUND_MEANING, item->name.span, member.name);
            return (int32_t)member_index;
        }
        PUSH(checker->arena, names, member.name);
    }
    fail(checker, item->name.span, "`%s` has no `%s`", callee, item->name.text);
    hint_choices(checker, item->name.text, names);
    return -1;
}

bool check_arguments(Checker *checker, Block *block, const SyntaxExpression *call, Members members, Expressions *values)
{
    const SyntaxList *list = call->as.call.arguments;
    const char *callee = source_text(checker, call->as.call.callee);
    *values = (Expressions){NEW_ARRAY(checker->arena, Expression *, members.count), members.count, members.count};
    bool is_sound = require_plain_list(checker, list);
    size_t changes = checker->routine->changes;
    Numbers written = {0};
    EACH (SyntaxItem *, item, list->items) {
        int32_t at = is_sound ? argument_position(checker, callee, members, item, item_index) : -1;
        if (at < 0 || (size_t)at >= members.count)
            return false;
        if (values->items[at] != NULL) {
            fail(checker, item->span, "`%s` is given twice", members.items[at].name);
            return false;
        }
        Expression *value = check_expression(checker, item->value, members.items[at].type);
        values->items[at] = convert(checker, value, members.items[at].type);
        /* An argument of the wrong type may have shifted all that follow it. */
        if (item->kind == ITEM_PLAIN && !is_error(value) && is_error(values->items[at]))
            return false;
        PUSH(checker->arena, written, (uint32_t)at);
    }
    EACH (uint32_t, at, written) {
        is_sound &= !is_error(values->items[at]);
        if (changes != checker->routine->changes)
            values->items[at] = add_temporary(checker->program, block, members.items[at].name, values->items[at]);
    }
    EACH (Member, member, members) {
        if (values->items[member_index] != NULL)
            continue;
        values->items[member_index] = member.initial != NULL ? member.initial
                                                             : fail(checker, call->span, "`%s` also needs `%s`, %s",
                                                                    callee, member.name, a_type(checker, member.type));
        if (is_error(values->items[member_index]))
            return false;
    }
    return is_sound;
}

static Expression *call_routine(Checker *checker, Function *function, const SyntaxExpression *call)
{
    Routine *routine = checker->routine;
    /* Whether a reaction only draws is known once all bodies are, in `compose`. */
    bool may_draw = routine->kind == FUNCTION_SHOW && string_equal(routine->forbidder, "a `show`");
    if (function->kind == FUNCTION_REACTION && !may_draw &&
        !may_change(checker, call->span, string_format(checker->arena, "call the reaction `%s`", function->name)))
        return error_value(checker);
    routine->changes += function->is_extern || function->kind == FUNCTION_REACTION;
    Block block = {0};
    Expressions arguments;
    if (!check_arguments(checker, &block, call, function->signature, &arguments))
        return error_value(checker);
    Expression *result = make_call(checker->program, function, arguments);
    result->span = call->span;
    return with_block(checker, block, result);
}

static Expression *make_struct(Checker *checker, const Type *type, const SyntaxExpression *call)
{
    Members members = {0};
    EACH (Member, member, type->members) {
        member.initial = member.initial != NULL ? member.initial : zero_value(checker, call->span, member.type);
        PUSH(checker->arena, members, member);
    }
    Block block = {0};
    Expressions values;
    if (!check_arguments(checker, &block, call, members, &values))
        return error_value(checker);
    Expression *whole = make_aggregate(checker->program, type, values);
    return may_repeat(checker, call->span, whole, 1) ? with_block(checker, block, whole) : error_value(checker);
}

static Expression *make_color(Checker *checker, const SyntaxExpression *call)
{
    Member levels[] = {{.name = "r", .type = &type_int},
                       {.name = "g", .type = &type_int},
                       {.name = "b", .type = &type_int},
                       {.name = "a", .type = &type_int, .initial = make_int(checker->program, 255)}};
    Block block = {0};
    Expressions values;
    if (!check_arguments(checker, &block, call, (Members){levels, COUNT_OF(levels), COUNT_OF(levels)}, &values))
        return error_value(checker);
    return with_block(checker, block, make_operation(checker->program, OP_MAKE_COLOR, &type_color, values));
}

static Expression *convert_explicitly(Checker *checker, const Type *type, Expression *value, const Site *site)
{
    Program *program = checker->program;
    TypeKind from = value->type->kind;
    if (type->kind == TYPE_VECTOR && type_is_number(value->type)) {
        value = convert(checker, value, type->element);
        return is_error(value) ? value : make_operation(program, OP_REPEAT, type, OPERANDS(value));
    }
    if (type_is_number(type) && (from == TYPE_ENUM || from == TYPE_BOOL))
        return convert(checker, make_operation(program, OP_CAST, &type_int, OPERANDS(value)), type);
    if (type->kind != TYPE_ENUM || from != TYPE_INT)
        return convert(checker, value, type);
    value = make_checked(program, OP_INDEX, &type_int, OPERANDS(value, make_int(program, type->length)), site);
    return make_operation(program, OP_CAST, type, OPERANDS(value));
}

static Expression *call_type(Checker *checker, const Type *type, const SyntaxExpression *call)
{
    SyntaxExpressions parts = {0};
    if (type->kind == TYPE_ENTITY)
        return fail_hinting(checker, call->span,
                            checker->routine->kind == FUNCTION_HELPER ? "declare it with `entity`"
                                                                      : "write `spawn` before it",
                            "this does not make %s", a_type(checker, type));
    if (type->kind == TYPE_STRUCT)
        return make_struct(checker, type, call);
    if (is_asset_type(checker, type))
        return check_asset(checker, type, call);
    if (type->kind == TYPE_COLOR)
        return make_color(checker, call);
    if (type->kind == TYPE_ERROR || !plain_items(checker, call->as.call.arguments, &parts))
        return error_value(checker);
    if (type->kind == TYPE_VECTOR && parts.count != 1)
        return check_vector(checker, call->span, parts, type);
    if (parts.count != 1)
        return fail(checker, call->span, "`%s(...)` converts one value", type->name);
    if (type->kind == TYPE_TEXT)
        return check_template(checker, parts, site_of(checker, call));
    return convert_explicitly(checker, type, check_expression(checker, parts.items[0], NULL), site_of(checker, call));
}

static Expression *call_symbol(Checker *checker, Symbol *symbol, const SyntaxExpression *call)
{
    resolve_symbol(checker, symbol);
    if (symbol->function != NULL)
        return call_routine(checker, symbol->function, call);
    if (symbol->type != NULL)
        return call_type(checker, symbol->type, call);
    if (symbol->list == NULL && !is_declared_as(symbol, DECLARE_QUERY))
        return error_value(checker);
    const char *cure = symbol->list == NULL ? "match it with `when`, `for` or `any(...)`"
                       : symbol->list->kind == LIST_CHANNEL
                           ? "write `emit` before it"
                           : "match it with `when` or `any(...)`, or send it with `emit`";
    return fail_hinting(checker, call->span, cure, "`%s` is %s, so it cannot be called", symbol->name.text,
                        describe_symbol(symbol));
}

static Expression *refuse_method(Checker *checker, const SyntaxExpression *callee)
{
    const SyntaxExpression *owner = callee->as.member.owner;
    Name name = callee->as.member.name;
    if (is_error(check_expression(checker, owner, NULL)))
        return error_value(checker);
    bool exists = find_symbol(checker, checker->routine->layer, name, SPACE_CALLABLE) != NULL ||
                  strings_contain(builtin_function_names(checker), name.text);
    const char *cure = exists ? NULL : foreign_name_cure(name.text, SPACE_CALLABLE);
    if (cure == NULL)
        cure = string_format(checker->arena, "%s it as an argument: `%s(%s)`",
                             exists ? "pass" : "declare a `fn` or a `reaction`, and pass", name.text,
                             source_text(checker, owner));
    return fail_hinting(checker, callee->span, cure, "`%s` cannot be called: values have no methods",
                        source_text(checker, callee));
}

Expression *check_call(Checker *checker, const SyntaxExpression *syntax)
{
    const SyntaxExpression *callee = syntax->as.call.callee;
    bool failed = false;
    Symbol *symbol = find_path(checker, callee, SPACE_CALLABLE | SPACE_TYPE, &failed);
    if (symbol != NULL || failed)
        return failed ? error_value(checker) : call_symbol(checker, symbol, syntax);
    if (callee->kind == SYNTAX_MEMBER)
        return refuse_method(checker, callee);
    if (callee->kind != SYNTAX_NAME)
        return fail_hinting(checker, callee->span, "to multiply, write `*` before the bracket", "`%s` cannot be called",
                            source_text(checker, callee));
    const Type *type = builtin_type(checker, callee->as.name.text);
    Expression *result =
        type != NULL ? call_type(checker, type, syntax) : check_builtin(checker, callee->as.name.text, syntax);
    if (result != NULL)
        return result;
    size_t errors = checker->diagnostics->error_count;
    report_unknown(checker, callee->as.name, SPACE_CALLABLE | SPACE_TYPE, "function");
    report_weak_hint(checker->diagnostics, errors, "declare it with `fn`, or with `reaction` if it changes the state");
    return error_value(checker);
}
