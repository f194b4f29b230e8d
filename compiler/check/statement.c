/* Blocks, locals and assignment. */
#include "check/checker.h"

static void check_local(Checker *checker, Block *block, const SyntaxStatement *syntax)
{
    Name name = syntax->as.local.name;
    const Type *type = syntax->as.local.type != NULL ? check_type(checker, syntax->as.local.type) : NULL;
    Expression *value = NULL;
    if (syntax->as.local.value != NULL)
        value = type != NULL ? check_value(checker, syntax->as.local.value, type)
                             : check_expression(checker, syntax->as.local.value, NULL);
    else if (type != NULL && syntax->kind == SYNTAX_VAR)
        value = zero_value(checker, name.span, type);
    if (value == NULL)
        value = fail(checker, name.span, "`%s` needs a value", name.text);
    else if (type == NULL && value->type == &type_none)
        value =
            fail_hinting(checker, name.span, string_format(checker->arena, "as in `var %s: Kind? = none`", name.text),
                         "`%s` needs a type", name.text);
    if (type_bytes(value->type, checker->program->text_capacity) > LIMIT_LOCAL_BYTES)
        fail_hinting(checker, name.span, "declare it outside, as a `var` of the game or the logic",
                     "`%s` is too large: a local may take at most %d MiB", name.text, LIMIT_LOCAL_BYTES >> 20);
    define_variable(checker, block, name, type != NULL ? type : value->type, value, syntax->kind == SYNTAX_VAR);
    if (!string_equal(name.text, "_"))
        PUSH(checker->arena, checker->locals, LAST(checker->routine->variables));
}

static const SyntaxExpression *first_name(const SyntaxExpression *target)
{
    while (target->kind == SYNTAX_MEMBER || target->kind == SYNTAX_INDEX)
        target = target->kind == SYNTAX_MEMBER ? target->as.member.owner : target->as.index.owner;
    return target;
}

static bool check_field_write(Checker *checker, const Expression *field, Span span)
{
    const char *name = field->access->name;
    if (is_always_computed(checker, field))
        fail_hinting(checker, span, "write to what it is computed from", "`%s` is computed, so it cannot be written",
                     name);
    else if (is_enclosed(checker->routine->layer))
        fail_hinting(checker, span,
                     string_format(checker->arena, "call one of its reactions; %s",
                                   describe_offer(checker, checker->routine->layer)),
                     "`%s` is a closed engine, so its games cannot write `%s`", checker->routine->layer->base->name,
                     name);
    else
        return may_change(checker, span, string_format(checker->arena, "write `%s`", name));
    return false;
}

static bool check_writable(Checker *checker, Expression *place, const SyntaxExpression *target, const Type *given)
{
    const Expression *root = place_root(place);
    const SyntaxExpression *name = first_name(target);
    const Variable *variable = name->kind == SYNTAX_NAME ? find_variable(checker, name->as.name.text) : NULL;
    const char *cure = given->kind != TYPE_ERROR ? entity_cure(checker, place, given) : NULL;
    if (cure != NULL)
        return !is_error(fail_hinting(checker, target->span, cure, "`%s` is an entity, not %s",
                                      source_text(checker, target), a_type(checker, given)));
    if (root->kind == EXPRESSION_FIELD)
        return check_field_write(checker, root, target->span);
    if (variable != NULL && (root->kind == EXPRESSION_LOCAL || root->kind == EXPRESSION_VARIABLE)) {
        if (!variable->is_mutable)
            fail_hinting(checker, target->span, "only a `var` can be: declare it with `var`, or copy it into one",
                         "`%s` cannot be assigned: it is fixed", variable->name);
        return variable->is_mutable;
    }
    if (root->kind == EXPRESSION_VARIABLE && !root->variable->is_hidden)
        return may_change(checker, target->span, string_format(checker->arena, "write `%s`", root->variable->name));
    const char *why = is_constant(root)                   ? "it is a constant"
                      : root->kind == EXPRESSION_VARIABLE ? "it is not a `var`"
                                                          : "it is not stored anywhere";
    cure = name->kind != SYNTAX_NAME           ? "what changes goes on the left of the `=`"
           : is_constant(root)                 ? "to change it, declare it with `var`"
           : root->kind == EXPRESSION_VARIABLE ? "a named entity stays the same one; a `var` with a `?` type can change"
                                               : NULL;
    fail_hinting(checker, target->span, cure, "`%s` cannot be assigned: %s", source_text(checker, target), why);
    return false;
}

/* Computes the place's entity and indexes once, so that it can be both read and written. */
static void settle_place(Checker *checker, Block *block, Expression *place)
{
    Expression **operands = place->operands.items;
    if (place->kind == EXPRESSION_MEMBER || place->kind == EXPRESSION_ELEMENT)
        settle_place(checker, block, operands[0]);
    if (place->kind == EXPRESSION_ELEMENT)
        operands[1] = add_temporary(checker->program, block, "index", operands[1]);
    const Expression *entity = place->kind != EXPRESSION_FIELD      ? NULL
                               : is_operation(operands[0], OP_LIVE) ? operands[0]->operands.items[0]
                                                                    : operands[0];
    if (entity != NULL && entity->kind != EXPRESSION_VARIABLE && entity->kind != EXPRESSION_LOCAL)
        operands[0] = add_temporary(checker->program, block, "owner", operands[0]);
}

static void check_assignment(Checker *checker, Block *block, const SyntaxStatement *syntax)
{
    Program *program = checker->program;
    const SyntaxExpression *target = syntax->as.assign.target;
    size_t changes = checker->routine->changes;
    size_t errors = checker->diagnostics->error_count;
    Expression *place = check_expression(checker, target, NULL);
    if (target->kind == SYNTAX_NAME && is_error(place))
        report_weak_hint(checker->diagnostics, errors,
                         string_format(checker->arena, "declare it first: `var %s = ...`", target->as.name.text));
    Expression *value = check_expression(checker, syntax->as.assign.value, place->type);
    bool has_effects = changes != checker->routine->changes;
    if (is_error(place) || !check_writable(checker, place, target, value->type) || is_error(value))
        return;
    if (has_effects) {
        value = add_temporary(program, block, "value", value);
        value->span = syntax->as.assign.value->span;
    }
    if (syntax->as.assign.is_compound) {
        SyntaxOperator operation = syntax->as.assign.operation;
        const char *text =
            string_format(checker->arena, "%s %s= %s", source_text(checker, target), syntax_operator_text(operation),
                          source_text(checker, syntax->as.assign.value));
        settle_place(checker, block, place);
        value = apply_operator(checker, operation, clone_expression(program, place), value,
                               site_named(checker, syntax->span, text));
        value->span = syntax->span;
    }
    if (target->kind == SYNTAX_NAME && place->type == &type_int && value->type == &type_float)
        value = fail_hinting(checker, value->span,
                             string_format(checker->arena,
                                           "declare it as `var %s: float`, or round this with `floor`, "
                                           "`ceil` or `round`; `div(a, b)` divides ints",
                                           target->as.name.text),
                             "`%s` is an `int`, but this gives a `float`", target->as.name.text);
    add_assign(program, block, place, convert(checker, value, place->type))->span = target->span;
}

static void check_evaluation(Checker *checker, Block *block, const SyntaxExpression *syntax)
{
    size_t changes = checker->routine->changes;
    Expression *value = check_effect(checker, syntax, NULL);
    bool is_comparison = syntax->kind == SYNTAX_BINARY && syntax->as.binary.operation == SYNTAX_EQUAL;
    bool is_call = syntax->kind == SYNTAX_CALL || syntax->kind == SYNTAX_SPAWN;
    if (!is_error(value) && (!is_call || (changes == checker->routine->changes && value->type != &type_void)))
        fail_hinting(checker, syntax->span, is_comparison ? "to assign, write `=`" : "assign its value to something",
                     "`%s` does nothing here", source_text(checker, syntax));
    add_statement(checker->program, block, STATEMENT_EVALUATE, OPERANDS(value));
}

static void check_spawn_else(Checker *checker, Block *block, const SyntaxStatement *syntax)
{
    Program *program = checker->program;
    Name name = syntax->as.spawn.binding;
    Block otherwise = {0};
    check_block(checker, &otherwise, syntax->as.spawn.otherwise);
    if (name.text == NULL) {
        Statement *whole = add_labelled(program, block, label_new(program, "spawned"));
        add_leave(program, &otherwise, whole->label);
        check_spawn(checker, &whole->body, syntax->as.spawn.spawn, &otherwise);
        return;
    }
    if (!block_ends(otherwise))
        fail_hinting(checker, name.span, "end it with `return`, `break` or `continue`",
                     "the `else` must leave, since `%s` would have no value after it", name.text);
    Expression *entity = check_spawn(checker, block, syntax->as.spawn.spawn, &otherwise);
    define_variable(checker, block, name, entity->type, entity, false);
}

static void check_statement(Checker *checker, Block *block, const SyntaxStatement *syntax)
{
    switch (syntax->kind) {
    case SYNTAX_LET:
    case SYNTAX_VAR:
        check_local(checker, block, syntax);
        break;
    case SYNTAX_ASSIGN:
        check_assignment(checker, block, syntax);
        break;
    case SYNTAX_EXPRESSION:
        check_evaluation(checker, block, syntax->as.value);
        break;
    case SYNTAX_IF:
        check_if(checker, block, syntax);
        break;
    case SYNTAX_MATCH:
        check_match(checker, block, syntax);
        break;
    case SYNTAX_FOR:
        check_for(checker, block, syntax);
        break;
    case SYNTAX_WHILE:
        check_while(checker, block, syntax);
        break;
    case SYNTAX_BREAK:
    case SYNTAX_CONTINUE:
    case SYNTAX_RETURN:
        check_jump(checker, block, syntax);
        break;
    case SYNTAX_EMIT:
        check_emit(checker, block, syntax->as.value);
        break;
    case SYNTAX_SPAWN_ELSE:
        check_spawn_else(checker, block, syntax);
        break;
    case SYNTAX_DESPAWN:
        check_despawn(checker, block, syntax);
        break;
    default:
        check_test_statement(checker, block, syntax);
        break;
    }
}

void check_block(Checker *checker, Block *block, SyntaxBlock syntax)
{
    Routine *routine = checker->routine;
    Scope scope = open_scope(checker);
    size_t emitted = routine->emitted.count;
    routine->depth++;
    EACH (SyntaxStatement *, statement, syntax)
        check_statement(checker, block, statement);
    routine->depth--;
    if (block_ends(*block))
        routine->emitted.count = emitted;
    for (size_t at = emitted; at < routine->emitted.count; at++) {
        routine->emitted.items[at].depth = routine->depth;
        routine->emitted.items[at].is_certain = false;
    }
    close_scope(checker, scope);
}
