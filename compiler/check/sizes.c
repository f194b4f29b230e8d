/* The limits that keep a short program from growing without bound as its constants and queries are written out. */
#include "check/checker.h"

enum { BYTES_A_VALUE = 64 };

Expression *give_up(Checker *checker, Span span, const char *hint, const char *format, int limit)
{
    fail_hinting(checker, span, hint, format, limit);
    checker->has_given_up = true;
    /* So that no later hint lands on this message. */
    checker->diagnostics->last_was_dropped = true;
    return error_value(checker);
}

bool may_grow(Checker *checker, Span span, size_t values)
{
    checker->size += values;
    if (checker->size > LIMIT_PROGRAM_VALUES && !checker->has_given_up)
        give_up(checker, span, "each logic, named query and constant counts as often as it is written out",
                "this takes the program past %d values and operations, which is the limit", LIMIT_PROGRAM_VALUES);
    return !checker->has_given_up;
}

/* It stops counting past the limit, since constants share their parts and so can be far larger than they look. */
static size_t count_values(const Expression *value, size_t so_far)
{
    if (!is_constant(value))
        return so_far;
    so_far += 1 + (value->type->kind == TYPE_TEXT ? strlen(value->constant.text) / BYTES_A_VALUE : 0);
    for (size_t at = 0; at < value->constant.items.count && so_far <= LIMIT_PROGRAM_VALUES; at++)
        so_far = count_values(value->constant.items.items[at], so_far);
    return so_far;
}

bool may_repeat(Checker *checker, Span span, const Expression *value, size_t times)
{
    return !checker->has_given_up && may_grow(checker, span, count_values(value, 0) * times);
}

/* How deep it is. `fields` counts those of its structs at every depth. */
static size_t measure_type(const Type *type, size_t *fields)
{
    size_t below = type->kind == TYPE_ARRAY ? measure_type(type->element, fields) : 0;
    for (size_t at = 0; type->kind == TYPE_STRUCT && at < type->members.count && ++*fields <= LIMIT_TYPE_FIELDS; at++) {
        size_t depth = measure_type(type->members.items[at].type, fields);
        below = depth > below ? depth : below;
    }
    return below + (type->kind == TYPE_ARRAY || type->kind == TYPE_STRUCT);
}

const Type *checked_type(Checker *checker, Span span, const Type *type)
{
    size_t fields = 0;
    if (measure_type(type, &fields) > LIMIT_TYPE_DEPTH)
        give_up(checker, span, NULL, "arrays and structs are nested more than %d deep", LIMIT_TYPE_DEPTH);
    else if (fields > LIMIT_TYPE_FIELDS)
        give_up(checker, span, NULL, "this has more than %d fields, with those of the structs inside it",
                LIMIT_TYPE_FIELDS);
    else if (type_bytes(type, checker->program->text_capacity) > LIMIT_VALUE_BYTES)
        fail(checker, span, "`%s` is too large: one value may take at most %d MiB", type->name,
             LIMIT_VALUE_BYTES >> 20);
    else
        return type;
    return &type_error;
}

static bool block_fits(Block block, size_t room);

static bool expression_fits(const Expression *expression, size_t room)
{
    if (room == 0 || (expression->kind == EXPRESSION_BLOCK && !block_fits(expression->block, room - 1)))
        return false;
    EACH (const Expression *, operand, expression->operands)
        if (!expression_fits(operand, room - 1))
            return false;
    return true;
}

static bool block_fits(Block block, size_t room)
{
    EACH (const Statement *, statement, block) {
        if (room == 0 || !block_fits(statement->body, room - 1) || !block_fits(statement->otherwise, room - 1))
            return false;
        EACH (const Expression *, operand, statement->operands)
            if (!expression_fits(operand, room - 1))
                return false;
    }
    return true;
}

void check_depths(Checker *checker)
{
    checker->routine = NULL;
    EACH (const Function *, function, checker->program->functions)
        if (!block_fits(function->body, LIMIT_ROUTINE_DEPTH))
            fail_hinting(checker, function->span, "move a part of it into a `fn` or a `reaction`",
                         "`%s` is more than %d levels deep, counting each source, argument of a pattern and operator",
                         function->title, LIMIT_ROUTINE_DEPTH);
}
