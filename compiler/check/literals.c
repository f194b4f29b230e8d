/* Values that are written out: enum values, vectors, arrays and texts. */
#include "check/checker.h"

#include "ir/evaluate.h"

enum { MOST_SCANNED = 32 };

/* -1 if there is none. A long enum gets a map. The types of assets gain values as they are named, so it catches up each
 * time. */
static int32_t find_enum_value(Checker *checker, const Type *type, const char *name)
{
    Arena *arena = checker->arena;
    if (type->values.count <= MOST_SCANNED) {
        EACH (const char *, value, type->values)
            if (string_equal(value, name))
                return (int32_t)value_index;
        return -1;
    }
    const char *key = string_format(arena, "%p", (const void *)type);
    struct {
        Map numbers;
        int32_t count;
    } *known = map_get(&checker->enum_values, key);
    if (known == NULL)
        map_put(arena, &checker->enum_values, key, known = arena_allocate(arena, sizeof *known));
    for (; (size_t)known->count < type->values.count; known->count++)
        map_put(arena, &known->numbers, type->values.items[known->count],
                arena_copy(arena, &known->count, sizeof known->count));
    const int32_t *number = map_get(&known->numbers, name);
    return number != NULL ? *number : -1;
}

Expression *check_enum_value(Checker *checker, const Type *type, Name name)
{
    if (type->kind == TYPE_ERROR)
        return error_value(checker);
    if (type->kind != TYPE_ENUM)
        return fail_hinting(checker, name.span, seat_cure(checker, name.text),
                            "`%s` is not an enum, so it has no value `%s`", type->name, name.text);
    int32_t number = find_enum_value(checker, type, name.text);
    if (number >= 0) {
        record_name(checker->diagnostics, FOUND_MEANING, name.span, type->values.items[number]);
        return make_whole(checker->program, type, number);
    }
    fail_hinting(checker, name.span,
                 type == checker->program->input.action_type || type == checker->program->input.seat_type
                     ? "declare seats and their actions, as in `input player { left: [key.a] }`"
                     : NULL,
                 "`%s` has no value `%s`", type->name, name.text);
    hint_choices(checker, name.text, type->values);
    return error_value(checker);
}

Expression *check_vector(Checker *checker, Span span, SyntaxExpressions parts, const Type *type)
{
    if (parts.count > MOST_COMPONENTS || (type != NULL && parts.count != (size_t)type->length))
        return type != NULL
                   ? fail(checker, span, "`%s` has %d components, but this gives %zu", type->name, type->length,
                          parts.count)
                   : fail(checker, span, "a vector has two or three components, but this has %zu", parts.count);
    Expressions values = {0};
    bool all_ints = true;
    EACH (SyntaxExpression *, part, parts) {
        PUSH(checker->arena, values, check_expression(checker, part, NULL));
        all_ints &= LAST(values)->type == &type_int;
    }
    if (type == NULL)
        type = parts.count == 3 ? &type_vec3 : all_ints ? &type_ivec2 : &type_vec2;
    EACH (Expression *, value, values) {
        values.items[value_index] = convert(checker, value, type->element);
        if (is_error(values.items[value_index]))
            return error_value(checker);
    }
    return make_aggregate(checker->program, type, values);
}

static bool has_exactly_keys(Checker *checker, const Type *type, const SyntaxList *list)
{
    EACH (SyntaxItem *, item, list->items)
        if (item->kind != ITEM_LABELLED || find_enum_value(checker, type, item->name.text) < 0)
            return false;
    return type->kind == TYPE_ENUM;
}

/* With no type to go by, the keys themselves pick the enum if only one has them all. */
static const Type *guess_key(Checker *checker, const SyntaxList *list)
{
    const Type *key = NULL;
    size_t matches = 0;
    EACH (Layer *, layer, checker->layers)
        EACH (Symbol *, symbol, layer->symbols)
            if (is_declared_as(symbol, DECLARE_ENUM)) {
                resolve_symbol(checker, symbol);
                symbol->is_used |= symbol->type != NULL && has_exactly_keys(checker, symbol->type, list);
            }
    EACH (const Type *, type, checker->program->types)
        if (has_exactly_keys(checker, type, list) && list->items.count == (size_t)type->length) {
            key = type;
            matches++;
        }
    if (matches == 1)
        return key;
    return fail_hinting(checker, list->span, "give the array a type, as in `const STEP: int[Dir] = ...`",
                        "nothing here says which enum these keys belong to")
        ->type;
}

/* Each item's position in the array; NULL after an error. */
static int32_t *keyed_positions(Checker *checker, const SyntaxExpression *syntax, const Type *key)
{
    const SyntaxList *list = syntax->as.array;
    int32_t *positions = NEW_ARRAY(checker->arena, int32_t, list->items.count);
    bool *is_named = NEW_ARRAY(checker->arena, bool, (size_t)key->length);
    EACH (SyntaxItem *, item, list->items) {
        const Expression *value = item->kind == ITEM_LABELLED
                                      ? check_enum_value(checker, key, item->name)
                                      : fail(checker, item->span, "either every element has a key, or none has");
        if (is_error(value))
            return NULL;
        if (is_named[value->constant.integer]) {
            fail(checker, item->name.span, "`%s` is given twice", item->name.text);
            return NULL;
        }
        positions[item_index] = value->constant.integer;
        is_named[value->constant.integer] = true;
    }
    EACH (const char *, name, key->values)
        if (!is_named[name_index]) {
            fail(checker, syntax->span, "this array must name every value of `%s`, but leaves out `%s`", key->name,
                 name);
            return NULL;
        }
    return positions;
}

/* Checks the items in source order, and returns their common type. */
static const Type *check_elements(Checker *checker, const SyntaxList *list, const Type *wanted, Expressions *values)
{
    const Type *element = wanted;
    EACH (SyntaxItem *, item, list->items) {
        Expression *value = check_expression(checker, item->value, element);
        PUSH(checker->arena, *values, value);
        const Type *common = wanted != NULL    ? wanted
                             : element != NULL ? common_type(checker, element, value->type)
                                               : value->type;
        element = common != NULL ? common : element;
    }
    EACH (Expression *, value, *values) {
        values->items[value_index] = convert(checker, value, element);
        if (is_error(values->items[value_index]))
            return &type_error;
    }
    return element;
}

Expression *check_array(Checker *checker, const SyntaxExpression *syntax, const Type *hint)
{
    const SyntaxList *list = syntax->as.array;
    SyntaxExpressions unused = {0};
    if (hint != NULL && hint->kind == TYPE_ERROR)
        return error_value(checker);
    if (list->items.count == 0)
        return fail_hinting(checker, syntax->span, "arrays have a fixed size; `var x: int[8]` starts as zeros",
                            "an array needs at least one element");
    hint = hint != NULL && hint->kind == TYPE_ARRAY ? hint : NULL;
    const Type *key = hint != NULL && (size_t)hint->length == list->items.count ? hint->key : NULL;
    int32_t *positions = NULL;
    if (list->items.items[0]->kind == ITEM_LABELLED) {
        key = hint != NULL && hint->key != NULL ? hint->key : guess_key(checker, list);
        positions = key->kind == TYPE_ENUM ? keyed_positions(checker, syntax, key) : NULL;
        if (positions == NULL)
            return error_value(checker);
    } else if (!plain_items(checker, list, &unused)) {
        return error_value(checker);
    }
    Expressions values = {0};
    size_t changes = checker->routine->changes;
    const Type *element = check_elements(checker, list, hint != NULL ? hint->element : NULL, &values);
    const Type *type = checked_array_type(checker, syntax->span, element, (int32_t)values.count, key);
    if (type->kind == TYPE_ERROR)
        return error_value(checker);
    /* Its own numbers have been counted, but not what lies inside the constants that it names. */
    EACH (SyntaxItem *, item, list->items)
        if (!type_is_scalar(element) && item->value->kind != SYNTAX_ARRAY && item->value->kind != SYNTAX_VECTOR &&
            !may_repeat(checker, item->span, values.items[item_index], 1))
            return error_value(checker);
    Block block = {0};
    Expression **ordered = NEW_ARRAY(checker->arena, Expression *, values.count);
    EACH (Expression *, value, values)
        ordered[positions != NULL ? (size_t)positions[value_index] : value_index] =
            changes != checker->routine->changes ? add_temporary(checker->program, &block, "element", value) : value;
    return with_block(checker, block, make_aggregate(checker->program, type, expressions_of(ordered, values.count)));
}

Expression *check_template(Checker *checker, SyntaxExpressions parts, const Site *site)
{
    Program *program = checker->program;
    Expressions values = {0};
    Buffer pending = {.arena = checker->arena};
    EACH (SyntaxExpression *, part, parts) {
        Expression *value = check_expression(checker, part, NULL);
        if (is_error(value))
            return value;
        if (!is_printable(value->type))
            return fail_hinting(checker, part->span, "show one of its fields or elements",
                                "`%s` is %s, which has no text", source_text(checker, part),
                                a_type(checker, value->type));
        if (is_constant(value)) {
            if (!may_repeat(checker, part->span, value, 1))
                return error_value(checker);
            buffer_add(&pending, constant_text(program, value));
            continue;
        }
        if (pending.size > 0)
            PUSH(checker->arena, values, make_text(program, buffer_text(&pending)));
        pending = (Buffer){.arena = checker->arena};
        PUSH(checker->arena, values, value);
    }
    if (values.count == 0)
        return make_text(program, buffer_text(&pending));
    if (pending.size > 0)
        PUSH(checker->arena, values, make_text(program, buffer_text(&pending)));
    Block block = {0};
    Statement *format = add_statement(program, &block, STATEMENT_FORMAT, values);
    format->site = site;
    PUSH(checker->arena, format->locals, local_new(program, "text", &type_text));
    return with_block(checker, block, make_local(program, format->locals.items[0]));
}
