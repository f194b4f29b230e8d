/* The inside of a loop that runs in vectors. Each local there is a vector, and a bool is a mask. */
#include "print/printer.h"

typedef struct Lanes {
    const char *text;
    bool is_atom;
} Lanes;

static Lanes lanes_of(Printer *printer, const Expression *expression);

const char *lanes_family(const Type *type)
{
    return type == &type_float ? "ast_floats" : "ast_ints";
}

const char *c_lanes(Printer *printer, const Expression *expression)
{
    return lanes_of(printer, expression).text;
}

static const char *bracketed(Printer *printer, const Expression *expression)
{
    Lanes lanes = lanes_of(printer, expression);
    return lanes.is_atom ? lanes.text : text_of(printer, "(%s)", lanes.text);
}

static bool varies(const Printer *printer, const Expression *expression)
{
    if (expression->kind == EXPRESSION_LOCAL)
        return expression->local->is_varying || expression->local == printer->frame.first_lane;
    EACH (Expression *, operand, expression->operands)
        if (varies(printer, operand))
            return true;
    return expression->form == FORM_FAILS;
}

/* C's operators take a scalar beside a vector, which reads better than spreading it. */
static Lanes infix(Printer *printer, const Expression *expression, const char *symbol)
{
    const char *sides[2];
    for (size_t at = 0; at < COUNT_OF(sides); at++) {
        const Expression *side = expression->operands.items[at];
        bool is_plain = side->type != &type_bool && is_simple(side) && !varies(printer, side);
        bool is_chain = at == 0 && is_operation(side, expression->operation);
        sides[at] = is_plain ? c_operand(printer, side) : is_chain ? c_lanes(printer, side) : bracketed(printer, side);
    }
    return (Lanes){text_of(printer, "%s %s %s", sides[0], symbol, sides[1]), false};
}

static Lanes call(Printer *printer, const char *name, Expressions operands)
{
    Strings arguments = {0};
    EACH (Expression *, operand, operands)
        PUSH(printer->arena, arguments, c_lanes(printer, operand));
    return (Lanes){text_of(printer, "%s(%s)", name, string_join(printer->arena, arguments, ", ")), true};
}

static Lanes family_call(Printer *printer, const Expression *expression, const Type *family)
{
    return call(printer,
                text_of(printer, "%s_%s%s", lanes_family(family), operation_spelling(expression->operation),
                        expression->form == FORM_FAILS ? "_fail" : ""),
                expression->operands);
}

static Lanes prefixed(Printer *printer, const char *symbol, const Expression *operand)
{
    return (Lanes){text_of(printer, "%s%s", symbol, bracketed(printer, operand)), symbol[0] == '~'};
}

static Lanes within(Printer *printer, const Expression *expression)
{
    Program *program = printer->program;
    Expression **operands = expression->operands.items;
    size_t axes = expression->operands.count / 2;
    Expression *parts[] = {NULL, NULL, make_float(program, 0), LAST(expression->operands)};
    for (size_t at = 0; at < axes; at++)
        parts[at] = make_operation(program, OP_SUBTRACT, &type_float, OPERANDS(operands[at], operands[axes + at]));
    return call(printer, "ast_floats_within", expressions_of(parts, COUNT_OF(parts)));
}

static Lanes entity_lanes(Printer *printer, const Expression *expression)
{
    const Program *program = printer->program;
    Expression **operands = expression->operands.items;
    const Table *table = roles_table(program, operands[0]->roles);
    const char *row_mask = text_of(printer, "0x%x", (1U << program->row_bits) - 1);
    switch (expression->operation) {
    case OP_ENTITY:
        return (Lanes){text_of(printer, "%s | $_entity(%s, 0)", bracketed(printer, operands[1]),
                               c_expression(printer, operands[0])),
                       false};
    case OP_ROW:
        return (Lanes){text_of(printer, "%s & %s", bracketed(printer, operands[0]), row_mask), false};
    case OP_IN_TABLE:
        return (Lanes){text_of(printer, "AST_LANES_BELOW(%s & %s, ast_ints_of(game->%s.count))",
                               bracketed(printer, operands[0]), row_mask, table_member(printer, table)),
                       true};
    default:
        if (!table->is_despawned)
            return (Lanes){"ast_ints_of(-1)", true};
        return (Lanes){text_of(printer, "ast_lanes_not_gaps(game->%s.gaps, %s)", table_member(printer, table),
                               c_expression(printer, operands[0]->operands.items[1])),
                       true};
    }
}

static Lanes operation_lanes(Printer *printer, const Expression *expression)
{
    static const char *const symbols[] = {[OP_ADD] = "+", [OP_SUBTRACT] = "-", [OP_MULTIPLY] = "*", [OP_DIVIDE] = "/"};
    Expression **operands = expression->operands.items;
    Operation operation = expression->operation;
    const Type *type = operands[0]->type;
    if (operation <= OP_DIVIDE && type == &type_float)
        return infix(printer, expression, symbols[operation]);
    if (operation >= OP_ENTITY)
        return entity_lanes(printer, expression);
    switch (operation) {
    case OP_DIV:
    case OP_MODULO:
    case OP_SLOT:
        return (Lanes){text_of(printer, "ast_ints_%s(%s, %s)", operation_spelling(operation),
                               c_lanes(printer, operands[0]), c_expression(printer, operands[1])),
                       true};
    case OP_MARKED:
        return (Lanes){text_of(printer, "ast_ints_marked(%s, %s, %s)", c_lanes(printer, operands[0]),
                               c_lanes(printer, operands[1]), c_expression(printer, operands[2])),
                       true};
    case OP_AND:
        return infix(printer, expression, "&");
    case OP_OR:
        return infix(printer, expression, "|");
    case OP_NOT:
    case OP_COMPLEMENT:
        return prefixed(printer, "~", operands[0]);
    case OP_NEGATE:
        return prefixed(printer, "-", operands[0]);
    case OP_CAST:
        return type == &type_bool ? prefixed(printer, "-", operands[0]) : lanes_of(printer, operands[0]);
    case OP_EQUAL:
        return call(printer, "AST_LANES_EQUAL", expression->operands);
    case OP_LESS:
        return call(printer, "AST_LANES_BELOW", expression->operands);
    case OP_LESS_EQUAL:
        return call(printer, "AST_LANES_AT_MOST", expression->operands);
    case OP_GREATER:
        return call(printer, "AST_LANES_BELOW", OPERANDS(operands[1], operands[0]));
    case OP_GREATER_EQUAL:
        return call(printer, "AST_LANES_AT_MOST", OPERANDS(operands[1], operands[0]));
    case OP_SELECT:
        return family_call(printer, expression, expression->type);
    case OP_WITHIN:
        return within(printer, expression);
    default:
        return family_call(printer, expression, type);
    }
}

static Lanes load(Printer *printer, const Expression *place)
{
    const Expression *index = LAST(place->operands);
    const char *family = lanes_family(place->type);
    const char *sign = place->type == &type_bool ? "-" : "";
    if (place->kind == EXPRESSION_COLUMN && !is_local(index, printer->frame.first_lane))
        return (Lanes){text_of(printer, "%s%s_at(%s, %s)", sign, family, column_path(printer, place->column),
                               c_lanes(printer, index)),
                       sign[0] == '\0'};
    if (place->kind == EXPRESSION_ELEMENT && place->type == &type_bool)
        return (Lanes){text_of(printer, "ast_bools_load(&%s)", c_expression(printer, place)), true};
    return (Lanes){text_of(printer, "%s%s_load(&%s)", sign, family, c_expression(printer, place)), sign[0] == '\0'};
}

static Lanes lanes_of(Printer *printer, const Expression *expression)
{
    if (!varies(printer, expression)) {
        const char *value = expression->type != &type_bool ? c_expression(printer, expression)
                            : is_constant(expression)      ? (is_whole(expression, true) ? "-1" : "0")
                                                      : text_of(printer, "%s ? -1 : 0", c_operand(printer, expression));
        return (Lanes){text_of(printer, "%s_of(%s)", lanes_family(expression->type), value), true};
    }
    if (is_local(expression, printer->frame.first_lane))
        return (Lanes){printer->frame.lane_numbers != NULL
                           ? printer->frame.lane_numbers
                           : text_of(printer, "ast_ints_from(%s)", expression->local->c_name),
                       true};
    if (expression->kind == EXPRESSION_LOCAL)
        return (Lanes){expression->local->c_name, true};
    return expression->kind == EXPRESSION_OPERATION ? operation_lanes(printer, expression) : load(printer, expression);
}

void print_lanes_store(Printer *printer, const Expression *place, const Expression *value)
{
    const char *target = c_expression(printer, place);
    if (place->kind == EXPRESSION_LOCAL && is_operation(value, OP_OR) &&
        is_local(value->operands.items[0], place->local))
        line(printer, "%s |= %s;", target, c_lanes(printer, value->operands.items[1]));
    else if (place->kind == EXPRESSION_LOCAL)
        line(printer, "%s = %s;", target, c_lanes(printer, value));
    else if (place->type != &type_bool)
        line(printer, "%s_store(&%s, %s);", lanes_family(place->type), target, c_lanes(printer, value));
    else if (place->kind == EXPRESSION_ELEMENT)
        line(printer, "ast_bools_store(&%s, %s);", target, c_lanes(printer, value));
    else
        line(printer, "ast_ints_store(&%s, -%s);", target, bracketed(printer, value));
}
