/* Types as they are written, and which values fit which types. */
#include "check/checker.h"

static Types builtin_types(Checker *checker)
{
    const Input *input = &checker->program->input;
    const Type *types[] = {&type_int,   &type_float, &type_bool, &type_vec2,       &type_vec3,
                           &type_ivec2, &type_color, &type_text, input->seat_type, input->action_type};
    Types all = {arena_copy(checker->arena, types, sizeof types), COUNT_OF(types), COUNT_OF(types)};
    for (int kind = 0; kind < ASSET_KIND_COUNT; kind++)
        PUSH(checker->arena, all, checker->asset_types[kind]);
    return all;
}

const Type *builtin_type(Checker *checker, const char *name)
{
    Types types = builtin_types(checker);
    EACH (const Type *, type, types)
        if (string_equal(type->name, name))
            return type;
    return NULL;
}

Strings builtin_type_names(Checker *checker)
{
    Strings names = {0};
    Types types = builtin_types(checker);
    EACH (const Type *, type, types)
        PUSH(checker->arena, names, type->name);
    return names;
}

static const Type *symbol_type(Checker *checker, Symbol *symbol)
{
    resolve_symbol(checker, symbol);
    return symbol->type != NULL ? symbol->type : &type_error;
}

const Type *named_type(Checker *checker, const SyntaxExpression *syntax)
{
    if (syntax->kind == SYNTAX_NAME && find_variable(checker, syntax->as.name.text) != NULL)
        return NULL;
    bool failed = false;
    Symbol *symbol = find_path(checker, syntax, SPACE_VALUE | SPACE_TYPE, &failed);
    if (failed)
        return &type_error;
    if (symbol != NULL)
        return symbol->space == SPACE_TYPE ? symbol_type(checker, symbol) : NULL;
    return syntax->kind == SYNTAX_NAME ? builtin_type(checker, syntax->as.name.text) : NULL;
}

const Type *checked_array_type(Checker *checker, Span span, const Type *element, int32_t length, const Type *key)
{
    if (element->kind == TYPE_ERROR || length < 0)
        return &type_error;
    return checked_type(checker, span, array_type(checker->arena, element, length, key));
}

/* `int[8][2]` is eight of `int[2]`, so that it is indexed in the order written. */
static const Type *check_array_type(Checker *checker, const SyntaxExpression *syntax, const Type *element)
{
    if (syntax->kind != SYNTAX_INDEX)
        return element;
    const SyntaxExpression *size = syntax->as.index.index;
    const Type *key = named_type(checker, size);
    if (key != NULL && (key->kind != TYPE_ENUM || is_asset_type(checker, key)))
        return key->kind == TYPE_ERROR ? key
                                       : fail(checker, size->span, "an array's size is a number or an enum")->type;
    int32_t length = key != NULL ? key->length : check_size(checker, size, 1, LIMIT_VALUE_BYTES, "an array's size");
    return check_array_type(checker, syntax->as.index.owner,
                            checked_array_type(checker, syntax->span, element, length, key));
}

static const Type *check_entity_type(Checker *checker, const SyntaxExpression *syntax, const char *why)
{
    const Type *type = check_type(checker, syntax);
    if (type->kind == TYPE_ENTITY || type->kind == TYPE_ERROR)
        return type;
    return fail(checker, syntax->span, "%s, and `%s` is not one", why, type->name)->type;
}

const Type *check_type(Checker *checker, const SyntaxExpression *syntax)
{
    if (syntax->kind == SYNTAX_INDEX) {
        const SyntaxExpression *element = syntax;
        while (element->kind == SYNTAX_INDEX)
            element = element->as.index.owner;
        return check_array_type(checker, syntax, check_type(checker, element));
    }
    if (syntax->kind == SYNTAX_OPTIONAL) {
        const Type *type = check_entity_type(checker, syntax->as.optional, "only a kind or an ident can take a `?`");
        return type->kind == TYPE_ERROR ? type : optional_type(checker->arena, type, true);
    }
    if (syntax->kind == SYNTAX_BINARY && syntax->as.binary.operation == SYNTAX_UNION) {
        const Type *left = check_entity_type(checker, syntax->as.binary.left, "`|` joins kinds and idents");
        const Type *right = check_entity_type(checker, syntax->as.binary.right, "`|` joins kinds and idents");
        return left->kind == TYPE_ERROR || right->kind == TYPE_ERROR ? &type_error
                                                                     : union_type(checker->arena, left, right);
    }
    if (syntax->kind == SYNTAX_NAME &&
        find_symbol(checker, checker->routine->layer, syntax->as.name, SPACE_TYPE) == NULL) {
        const Type *type = builtin_type(checker, syntax->as.name.text);
        if (type != NULL)
            return type;
    }
    Symbol *symbol = require_path(checker, syntax, SPACE_TYPE, "type");
    return symbol != NULL ? symbol_type(checker, symbol) : &type_error;
}

static bool entity_accepts(const Type *wanted, const Type *given)
{
    EACH (Shape *, shape, given->shapes) {
        bool fits = shape->composition->is_broken;
        EACH (Shape *, other, wanted->shapes)
            fits |= shape_plays(shape, other);
        if (!fits)
            return false;
    }
    return wanted->is_optional || !given->is_optional;
}

static bool widens(const Type *given, const Type *wanted)
{
    return (given == &type_int && wanted == &type_float) || (given == &type_ivec2 && wanted == &type_vec2);
}

bool type_accepts(const Type *wanted, const Type *given)
{
    if (wanted->kind == TYPE_ENTITY && given->kind == TYPE_ENTITY)
        return entity_accepts(wanted, given);
    return wanted->kind == TYPE_ERROR || given->kind == TYPE_ERROR || type_equal(wanted, given) ||
           widens(given, wanted);
}

Expression *convert(Checker *checker, Expression *value, const Type *wanted)
{
    if (wanted->kind == TYPE_ERROR || is_error(value))
        return error_value(checker);
    if (!type_accepts(wanted, value->type))
        return fail_hinting(checker, value->span, conversion_cure(checker, value, wanted),
                            "expected %s, but this is %s", a_type(checker, wanted), a_type(checker, value->type));
    if (!widens(value->type, wanted))
        return value;
    Expression *widened = make_operation(checker->program, OP_TO_FLOAT, wanted, OPERANDS(value));
    widened->span = value->span;
    return widened;
}

const Type *common_type(Checker *checker, const Type *left, const Type *right)
{
    if (left->kind == TYPE_ERROR || right->kind == TYPE_ERROR)
        return &type_error;
    if (type_accepts(left, right))
        return left;
    if (type_accepts(right, left))
        return right;
    return left->kind == TYPE_ENTITY && right->kind == TYPE_ENTITY ? union_type(checker->arena, left, right) : NULL;
}

static bool has_zero(const Type *type)
{
    EACH (Member, member, type->members)
        if (member.initial == NULL && !has_zero(member.type))
            return false;
    return type->kind == TYPE_ENTITY ? type->is_optional : type->element == NULL || has_zero(type->element);
}

static bool has_defaults(const Type *type)
{
    EACH (Member, member, type->members)
        if (member.initial != NULL || has_defaults(member.type))
            return true;
    return type->element != NULL && has_defaults(type->element);
}

Expression *zero_value(Checker *checker, Span span, const Type *type)
{
    if (type->kind == TYPE_ERROR)
        return error_value(checker);
    if (!has_zero(type))
        return NULL;
    if (!has_defaults(type))
        return make_zero(checker->program, type);
    Expressions items = {0};
    EACH (Member, member, type->members)
        PUSH(checker->arena, items,
             member.initial != NULL ? clone_expression(checker->program, member.initial)
                                    : zero_value(checker, span, member.type));
    Expression *element = type->kind == TYPE_ARRAY ? zero_value(checker, span, type->element) : NULL;
    if (element != NULL && !may_repeat(checker, span, element, (size_t)type->length))
        return error_value(checker);
    if (!may_grow(checker, span, items.count))
        return error_value(checker);
    for (int32_t at = 0; element != NULL && at < type->length; at++)
        PUSH(checker->arena, items, clone_expression(checker->program, element));
    return make_aggregate(checker->program, type, items);
}

bool is_printable(const Type *type)
{
    return type->kind != TYPE_ENTITY && type->kind != TYPE_STRUCT && type->kind != TYPE_ARRAY &&
           type->kind != TYPE_VOID;
}
