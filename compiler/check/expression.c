/* Names, members and indexes, and the way in to every other expression. */
#include "check/checker.h"

bool needs_hint(const SyntaxExpression *syntax)
{
    if (syntax->kind == SYNTAX_CHOICE)
        return needs_hint(syntax->as.choice.then) && needs_hint(syntax->as.choice.otherwise);
    return syntax->kind == SYNTAX_DOT_NAME || syntax->kind == SYNTAX_ARRAY;
}

static Expression *read_symbol(Checker *checker, Symbol *symbol, Span span)
{
    resolve_symbol(checker, symbol);
    if (symbol->space == SPACE_TYPE)
        return fail(checker, span, "`%s` is a type, but a value is needed here", symbol->name.text);
    if (symbol->constant != NULL)
        return arena_copy(checker->arena, symbol->constant, sizeof(Expression));
    if (symbol->variable != NULL && symbol->variable->type->kind != TYPE_ERROR)
        return read_state(checker, symbol->variable);
    return error_value(checker);
}

/* What was wanted here may tell what an unknown name was meant to be. */
static Expression *refuse_name(Checker *checker, Name name, const Type *hint)
{
    Arena *arena = checker->arena;
    if (hint != NULL && hint->kind == TYPE_ENUM && strings_contain(hint->values, name.text))
        return fail_hinting(checker, name.span,
                            string_format(arena, "a value of `%s` starts with a dot: `.%s`", hint->name, name.text),
                            "unknown name `%s`", name.text);
    size_t errors = checker->diagnostics->error_count;
    report_unknown(checker, name, SPACE_VALUE, "name");
    if (hint == &type_text)
        report_weak_hint(checker->diagnostics, errors,
                         string_format(arena, "a text goes in quotes: \"%s\"", name.text));
    if (hint == &type_color)
        report_weak_hint(checker->diagnostics, errors, "colours have no names: red is `#ff0000`");
    return error_value(checker);
}

static Expression *check_name(Checker *checker, Name name, const Type *hint)
{
    Local *self = checker->routine->self;
    Variable *variable = find_variable(checker, name.text);
    if (variable != NULL) {
        variable->is_used = true;
        record_name(checker->diagnostics, FOUND_MEANING, name.span, variable->name);
        return read_variable(checker, variable);
    }
    if (self != NULL && string_equal(name.text, "self"))
        return make_local(checker->program, self);
    if (self != NULL && has_field(checker, self->type, name.text))
        return read_field(checker, make_local(checker->program, self), name, NULL);
    Symbol *symbol = find_symbol(checker, checker->routine->layer, name, SPACE_VALUE);
    return symbol != NULL ? read_symbol(checker, symbol, name.span) : refuse_name(checker, name, hint);
}

static Expression *check_member_of(Checker *checker, Expression *owner, Name name)
{
    static const char *const levels[] = {"r", "g", "b", "a"};
    Program *program = checker->program;
    Strings names = {0};
    if (is_asset_type(checker, owner->type))
        return check_asset_member(checker, owner, name);
    for (size_t level = 0; owner->type->kind == TYPE_COLOR && level < COUNT_OF(levels); level++) {
        if (string_equal(levels[level], name.text))
            return make_operation(program, OP_COLOR_LEVEL, &type_int,
                                  OPERANDS(owner, make_int(program, (int32_t)level)));
        PUSH(checker->arena, names, levels[level]);
    }
    EACH (Member, member, owner->type->members) {
        if (string_equal(member.name, name.text)) {
            record_name(checker->diagnostics, FOUND_MEANING, name.span, member.name);
            return member.type->kind == TYPE_ERROR ? error_value(checker) : make_member(program, owner, member_index);
        }
        PUSH(checker->arena, names, member.name);
    }
    fail(checker, name.span, "`%s` has no field `%s`", owner->type->name, name.text);
    if (string_equal(name.text, "length") || string_equal(name.text, "len"))
        report_hint(checker->diagnostics, "write `%s(...)`", owner->type->kind == TYPE_VECTOR ? "length" : "len");
    else
        hint_choices(checker, name.text, names);
    return error_value(checker);
}

static Expression *check_member(Checker *checker, const SyntaxExpression *syntax)
{
    const SyntaxExpression *left = syntax->as.member.owner;
    Name name = syntax->as.member.name;
    bool failed = false;
    Symbol *symbol = find_path(checker, syntax, SPACE_VALUE | SPACE_TYPE, &failed);
    if (symbol != NULL || failed)
        return failed ? error_value(checker) : read_symbol(checker, symbol, syntax->span);
    const Local *self = checker->routine->self;
    bool is_own_field = left->kind == SYNTAX_NAME && self != NULL && has_field(checker, self->type, left->as.name.text);
    const Type *type = is_own_field ? NULL : named_type(checker, left);
    if (type != NULL && type->kind == TYPE_ENTITY)
        return fail_hinting(checker, left->span, "name one entity, or go through them with `for`",
                            "`%s` is a kind of entity, not one entity", type->name);
    if (type != NULL)
        return check_enum_value(checker, type, name);
    Expression *owner = check_expression(checker, left, NULL);
    if (owner->type->kind != TYPE_ENTITY)
        return is_error(owner) ? owner : check_member_of(checker, owner, name);
    const Variable *variable = left->kind == SYNTAX_NAME ? find_variable(checker, left->as.name.text) : NULL;
    bool is_alive = (variable != NULL && variable->is_alive) || (self != NULL && is_local(owner, self));
    return read_field(checker, owner, name, is_alive ? NULL : site_of(checker, syntax));
}

static Expression *check_text_index(Checker *checker, Expression *text, Expression *index, const Site *site)
{
    Program *program = checker->program;
    Block block = {0};
    text = add_temporary(program, &block, "text", text);
    Expression *length = make_operation(program, OP_TEXT_LENGTH, &type_int, OPERANDS(clone_expression(program, text)));
    index = make_checked(program, OP_INDEX, &type_int, OPERANDS(index, length), site);
    return with_block(checker, block, make_operation(program, OP_TEXT_AT, &type_text, OPERANDS(text, index)));
}

static Expression *check_index(Checker *checker, const SyntaxExpression *syntax)
{
    Program *program = checker->program;
    Expression *owner = check_expression(checker, syntax->as.index.owner, NULL);
    const Type *type = owner->type;
    if (is_error(owner))
        return owner;
    if (type == checker->asset_types[ASSET_SHEET])
        return check_sheet_index(checker, owner, syntax);
    if (type->element == NULL && type->kind != TYPE_TEXT)
        return fail(checker, owner->span, "%s cannot be indexed: only arrays, vectors and texts can",
                    a_type(checker, type));
    Expression *index = check_value(checker, syntax->as.index.index, type->key != NULL ? type->key : &type_int);
    if (is_error(index))
        return index;
    if (type->kind == TYPE_TEXT)
        return check_text_index(checker, owner, index, site_of(checker, syntax));
    if (type->key != NULL)
        return make_element(program, owner, index);
    if (is_constant(index) && (uint32_t)index->constant.integer >= (uint32_t)type->length)
        return fail_hinting(
            checker, index->span,
            string_format(checker->arena, "counting starts from 0, so the last is `[%d]`", type->length - 1),
            "the index %d is out of range: `%s` has 0 to %d", index->constant.integer,
            source_text(checker, syntax->as.index.owner), type->length - 1);
    index = make_checked(program, OP_INDEX, &type_int, OPERANDS(index, make_int(program, type->length)),
                         site_of(checker, syntax));
    if (type->kind == TYPE_VECTOR && is_constant(index))
        return make_member(program, owner, (size_t)index->constant.integer);
    return make_element(program, owner, index);
}

static Expression *check_dot_name(Checker *checker, const SyntaxExpression *syntax, const Type *hint)
{
    if (hint != NULL)
        return check_enum_value(checker, hint, syntax->as.name);
    return fail_hinting(checker, syntax->span, "write the enum's name before the dot",
                        "nothing here says which enum `.%s` belongs to", syntax->as.name.text);
}

static Expression *check_by_kind(Checker *checker, const SyntaxExpression *syntax, const Type *hint)
{
    Program *program = checker->program;
    Block block = {0};
    switch (syntax->kind) {
    case SYNTAX_INT:
        return make_int(program, syntax->as.integer);
    case SYNTAX_FLOAT:
        return make_float(program, syntax->as.real);
    case SYNTAX_BOOL:
        return make_bool(program, syntax->as.boolean);
    case SYNTAX_COLOR:
        return make_whole(program, &type_color, (int32_t)syntax->as.color);
    case SYNTAX_TEXT:
        return make_text(program, syntax->as.text);
    case SYNTAX_TEMPLATE:
        return check_template(checker, syntax->as.parts, site_of(checker, syntax));
    case SYNTAX_NONE:
        return make_zero(program, &type_none);
    case SYNTAX_NAME:
        return check_name(checker, syntax->as.name, hint);
    case SYNTAX_DOT_NAME:
        return check_dot_name(checker, syntax, hint);
    case SYNTAX_MEMBER:
        return check_member(checker, syntax);
    case SYNTAX_INDEX:
        return check_index(checker, syntax);
    case SYNTAX_CALL:
        return check_call(checker, syntax);
    case SYNTAX_VECTOR:
        return check_vector(checker, syntax->span, syntax->as.parts, NULL);
    case SYNTAX_ARRAY:
        return check_array(checker, syntax, hint);
    case SYNTAX_UNARY:
        return check_unary(checker, syntax);
    case SYNTAX_BINARY:
        return check_binary(checker, syntax);
    case SYNTAX_CHOICE:
        return check_choice(checker, syntax, hint);
    case SYNTAX_SPAWN: {
        Expression *entity = check_spawn(checker, &block, syntax, NULL);
        return with_block(checker, block, entity);
    }
    default:
        return fail(checker, syntax->span, "this is a type, but a value is needed here");
    }
}

Expression *check_effect(Checker *checker, const SyntaxExpression *syntax, const Type *hint)
{
    Expression *value =
        may_grow(checker, syntax->span, 1) ? check_by_kind(checker, syntax, hint) : error_value(checker);
    value->span = syntax->span;
    if (syntax->kind == SYNTAX_NAME || syntax->kind == SYNTAX_DOT_NAME || syntax->kind == SYNTAX_MEMBER)
        record_name(checker->diagnostics, FOUND_TYPE,
                    syntax->kind == SYNTAX_MEMBER ? syntax->as.member.name.span : syntax->as.name.span,
                    value->type->name);
    return value;
}

Expression *check_expression(Checker *checker, const SyntaxExpression *syntax, const Type *hint)
{
    Expression *value = check_effect(checker, syntax, hint);
    if (value->type->kind != TYPE_VOID)
        return value;
    return fail(checker, syntax->span, "`%s` gives no value", source_text(checker, syntax));
}

Expression *check_value(Checker *checker, const SyntaxExpression *syntax, const Type *wanted)
{
    return convert(checker, check_expression(checker, syntax, wanted), wanted);
}
