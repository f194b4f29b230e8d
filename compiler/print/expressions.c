/* Expressions, with only the brackets that C or its compilers' warnings ask for. */
#include "print/printer.h"

typedef enum Level { CHOICE, EITHER, BOTH, COMPARISON, SUM, PRODUCT, PREFIX, ATOM } Level;

typedef struct Code {
    const char *text;
    Level level;
} Code;

static Code code_of(Printer *printer, const Expression *expression);

static const char *at_least(Printer *printer, const Expression *expression, Level level)
{
    Code code = code_of(printer, expression);
    return code.level >= level ? code.text : text_of(printer, "(%s)", code.text);
}

const char *c_expression(Printer *printer, const Expression *expression)
{
    return code_of(printer, expression).text;
}

const char *c_operand(Printer *printer, const Expression *expression)
{
    return at_least(printer, expression, SUM);
}

const char *c_argument(Printer *printer, const Expression *expression)
{
    if (expression->type->kind < TYPE_STRUCT)
        return c_expression(printer, expression);
    const char *place = at_least(printer, expression, PREFIX);
    return place[0] == '*' ? place + 1 : text_of(printer, "&%s", place);
}

const char *c_site(Printer *printer, const Site *site)
{
    const char *text = text_of(printer, "%s: %s", site->routine, site->text);
    Location place =
        printer->options->places_faults ? source_locate(printer->options->sources, site->span.start) : (Location){0};
    if (place.source != NULL)
        text = text_of(printer, "%s:%u:%u: %s", place.source->path, place.line, place.column, text);
    return c_string(printer, text);
}

const char *c_call(Printer *printer, const Function *function, Strings arguments)
{
    static const char *const implicit[] = {"game", "frame", "context"};
    Strings all = {0};
    for (size_t at = 0; at < COUNT_OF(implicit); at++)
        if (has_fact(printer, function, implicit[at]))
            PUSH(printer->arena, all, implicit[at]);
    EACH (const char *, argument, arguments)
        PUSH(printer->arena, all, argument);
    return text_of(printer, "%s(%s)", function_name(printer, function), string_join(printer->arena, all, ", "));
}

static Strings arguments_of(Printer *printer, const Expression *expression)
{
    Strings arguments = {0};
    EACH (Expression *, operand, expression->operands)
        PUSH(printer->arena, arguments, c_argument(printer, operand));
    return arguments;
}

static const char *listed(Printer *printer, const Expression *expression)
{
    return string_join(printer->arena, arguments_of(printer, expression), ", ");
}

const char *c_view(Printer *printer, const Expression *text)
{
    Expression **operands = text->operands.items;
    if (is_constant(text))
        return literal_view(printer, text->constant.text);
    if (text->kind != EXPRESSION_OPERATION)
        return text_of(printer, "text_view(&%s)", at_least(printer, text, PREFIX));
    if (text->operation == OP_FROM_LITERAL)
        return text_of(printer, "literals[%s]", c_expression(printer, operands[0]));
    if (text->operation == OP_TEXT_AT)
        return text_of(printer, "ast_view_at(%s, %s)", c_view(printer, operands[0]),
                       c_expression(printer, operands[1]));
    return text_of(printer, "(%s ? %s : %s)", at_least(printer, operands[0], COMPARISON), c_view(printer, operands[1]),
                   c_view(printer, operands[2]));
}

static Code atom(const char *text)
{
    return (Code){text, ATOM};
}

static Code infix(Printer *printer, const Expression *expression, const char *symbol, Level level)
{
    Expression **operands = expression->operands.items;
    /* A chain of one logical operator needs no brackets, but compilers warn of any other mix. */
    bool is_chain = level >= SUM || (level != COMPARISON && is_operation(operands[0], expression->operation));
    Level strict = level >= SUM ? (Level)(level + 1) : level == COMPARISON ? SUM : COMPARISON;
    bool is_negation = level >= COMPARISON && is_operation(operands[0], OP_NOT);
    return (Code){text_of(printer, "%s %s %s",
                          at_least(printer, operands[0],
                                   is_negation ? ATOM
                                   : is_chain  ? level
                                               : strict),
                          symbol, at_least(printer, operands[1], strict)),
                  level};
}

static Code prefix(Printer *printer, const char *symbol, const Expression *operand)
{
    const char *text = at_least(printer, operand, PREFIX);
    return (Code){text_of(printer, text[0] == '-' && symbol[0] == '-' ? "%s(%s)" : "%s%s", symbol, text), PREFIX};
}

static Code runtime_call(Printer *printer, const Expression *expression, const char *suffix)
{
    return atom(text_of(printer, "ast_%s%s(%s)", operation_spelling(expression->operation), suffix,
                        listed(printer, expression)));
}

static Code unchecked(Printer *printer, const Expression *expression)
{
    Operation operation = expression->operation;
    switch (operation) {
    case OP_ADD:
        return infix(printer, expression, "+", SUM);
    case OP_SUBTRACT:
        return infix(printer, expression, "-", SUM);
    case OP_MULTIPLY:
        return infix(printer, expression, "*", PRODUCT);
    case OP_DIV:
    case OP_MODULO:
        return runtime_call(printer, expression, "_by_positive");
    case OP_INDEX:
        return code_of(printer, expression->operands.items[0]);
    default:
        return runtime_call(printer, expression, operation == OP_ABS ? "_wrapped" : "_fitting");
    }
}

/* An int operation that can fault, in whichever form the plan left it. */
static Code fallible(Printer *printer, const Expression *expression)
{
    if (expression->form == FORM_NONNEGATIVE)
        return infix(printer, expression, expression->operation == OP_DIV ? "/" : "%", PRODUCT);
    if (expression->form == FORM_WRAPPED)
        return runtime_call(printer, expression, "_wrapped");
    if (expression->site == NULL)
        return unchecked(printer, expression);
    return atom(text_of(printer, "ast_%s(&game->fault, %s, %s)", operation_spelling(expression->operation),
                        listed(printer, expression), c_site(printer, expression->site)));
}

static Code equality(Printer *printer, const Expression *expression, bool is_negated)
{
    Expression **operands = expression->operands.items;
    if (operands[0]->type->kind != TYPE_TEXT)
        return infix(printer, expression, is_negated ? "!=" : "==", COMPARISON);
    return (Code){text_of(printer, "%sast_view_equal(%s, %s)", is_negated ? "!" : "", c_view(printer, operands[0]),
                          c_view(printer, operands[1])),
                  PREFIX};
}

static Code choice(Printer *printer, const Expression *expression)
{
    Expression **operands = expression->operands.items;
    TypeKind kind = expression->type->kind;

    const char *condition = at_least(printer, operands[0], COMPARISON);
    if (kind >= TYPE_STRUCT)
        return (Code){text_of(printer, "*(%s ? %s : %s)", condition, c_argument(printer, operands[1]),
                              c_argument(printer, operands[2])),
                      PREFIX};
    return (Code){text_of(printer, "%s ? %s : %s", condition, at_least(printer, operands[1], EITHER),
                          at_least(printer, operands[2], CHOICE)),
                  CHOICE};
}

static const char *row_text(Printer *printer, const Expression *entity)
{
    if (is_operation(entity, OP_ENTITY))
        return c_expression(printer, entity->operands.items[1]);
    return text_of(printer, "$_row_of(%s)", c_expression(printer, entity));
}

static Code liveness(Printer *printer, const Expression *expression)
{
    const Expression *entity = expression->operands.items[0];
    const Table *table = roles_table(printer->program, entity->roles);
    if (expression->operation == OP_LIVE)
        return atom(text_of(printer, "%s(game, %s, %s)", table != NULL ? table_helper(printer, table, "live") : "live",
                            c_expression(printer, entity), c_site(printer, expression->site)));
    if (table == NULL)
        return atom(text_of(printer, "is_alive(game, %s)", c_expression(printer, entity)));
    const char *member = table_member(printer, table);
    if (is_operation(entity, OP_ENTITY))
        return table->is_despawned
                   ? (Code){text_of(printer, "!ast_is_gap(game->%s.gaps, %s)", member, row_text(printer, entity)),
                            PREFIX}
                   : (Code){
                         text_of(printer, "%s < game->%s.count", c_operand(printer, entity->operands.items[1]), member),
                         COMPARISON};
    if (expression->operation == OP_IN_TABLE || !table->is_despawned)
        return (Code){text_of(printer, "%s < game->%s.count", row_text(printer, entity), member), COMPARISON};
    return atom(text_of(printer, "%s(game, %s)", table_helper(printer, table, "has"), row_text(printer, entity)));
}

static Code text_operation(Printer *printer, const Expression *expression)
{
    const Expression *first = expression->operands.items[0];
    switch (expression->operation) {
    case OP_TEXT_LENGTH:
        return atom(text_of(printer, "%s.length", c_view(printer, first)));
    case OP_CODE_POINT:
        return atom(text_of(printer, "ast_view_code_point(%s)", c_view(printer, first)));
    case OP_TEXT_AT:
        return atom(text_of(printer, "text_of_view(%s)", c_view(printer, expression)));
    case OP_TO_LITERAL:
        return atom(text_of(printer, "%s.literal", at_least(printer, first, ATOM)));
    case OP_FROM_LITERAL:
        return atom(text_of(printer, "text_of_literal(%s)", c_expression(printer, first)));
    default:
        return atom(text_of(printer, "text_fitting(game, %s, %s)", c_expression(printer, first),
                            c_site(printer, expression->site)));
    }
}

static Code state_operation(Printer *printer, const Expression *expression)
{
    Expression **operands = expression->operands.items;
    switch (expression->operation) {
    case OP_ENTITY:
        return atom(text_of(printer, "$_entity(%s)", listed(printer, expression)));
    case OP_ROLE:
        return atom(text_of(printer, "$_kind_of(%s)", listed(printer, expression)));
    case OP_ROW:
        return atom(text_of(printer, "$_row_of(%s)", listed(printer, expression)));
    case OP_PART:
        return (Code){text_of(printer, "%s + %d * (1 << %d)", at_least(printer, operands[0], SUM),
                              operands[1]->constant.integer, printer->program->row_bits),
                      SUM};
    case OP_ROLE_ROWS:
        return atom(text_of(printer, "role_rows(game, %s)", listed(printer, expression)));
    case OP_RANDOM:
        return atom(text_of(printer, "ast_random_%s(&game->fault, &game->random, %s, %s)", expression->type->name,
                            listed(printer, expression), c_site(printer, expression->site)));
    case OP_TICKS:
        return (Code){"(int32_t)(game->ticks & INT32_MAX)", PREFIX};
    case OP_FAULTED:
        return (Code){"game->fault.size != 0", COMPARISON};
    case OP_RESTART:
        return (Code){"game->restarts = true", CHOICE};
    case OP_CHECKPOINT:
        return atom("remember(game)");
    case OP_REWIND:
        return atom("ask_rewind(game)");
    case OP_TICK:
        return atom(text_of(printer, "pass_time(game%s, %s)", has_externs(printer->program) ? ", context" : "",
                            listed(printer, expression)));
    default:
        return liveness(printer, expression);
    }
}

static bool shows_a_zero(const Expression *expression)
{
    if (is_operation(expression, OP_SELECT))
        return shows_a_zero(expression->operands.items[1]) || shows_a_zero(expression->operands.items[2]);
    return is_constant(expression) && expression->constant.real == 0.0F;
}

static Code float_arithmetic(Printer *printer, const Expression *expression)
{
    Operation operation = expression->operation;
    bool is_sum_with_zero = (operation == OP_ADD || operation == OP_SUBTRACT) &&
                            (shows_a_zero(expression->operands.items[0]) || shows_a_zero(LAST(expression->operands)));
    if (operation == OP_ABS || operation == OP_MODULO || is_sum_with_zero)
        return runtime_call(printer, expression, "_float");
    return unchecked(printer, expression);
}

static Code operation_code(Printer *printer, const Expression *expression)
{
    Operation operation = expression->operation;
    if (operation >= OP_ENTITY || operation == OP_RANDOM)
        return state_operation(printer, expression);
    if (operation >= OP_TEXT_LENGTH)
        return text_operation(printer, expression);
    const Expression *first = expression->operands.items[0];

    switch (operation) {
    case OP_ADD:
    case OP_SUBTRACT:
    case OP_MULTIPLY:
    case OP_DIV:
    case OP_MODULO:
    case OP_ABS:
        return first->type == &type_float ? float_arithmetic(printer, expression) : fallible(printer, expression);
    case OP_FLOOR:
    case OP_CEIL:
    case OP_ROUND:
    case OP_INDEX:
        return fallible(printer, expression);
    case OP_DIVIDE:
        return infix(printer, expression, "/", PRODUCT);
    case OP_NEGATE:
        return prefix(printer, "-", first);
    case OP_COMPLEMENT:
        return prefix(printer, "~", first);
    case OP_SIGN:
    case OP_MIN:
    case OP_MAX:
        return runtime_call(printer, expression, first->type == &type_float ? "_float" : "_int");
    case OP_WHEN:
        return runtime_call(printer, expression, expression->type == &type_float ? "_float" : "_int");
    case OP_TO_FLOAT:
        return prefix(printer, "(float)", first);
    case OP_CAST:
        return first->type == &type_bool ? prefix(printer, "(int32_t)", first) : code_of(printer, first);
    case OP_WITHIN:
        return runtime_call(printer, expression, expression->operands.count == 5 ? "2" : "3");

    case OP_ACROSS_LANES:
        if (first->type == &type_bool)
            return (Code){text_of(printer, "ast_lane_bits(%s) != 0", c_lanes(printer, first)), COMPARISON};
        return atom(text_of(printer, "ast_ints_sum(%s)", c_lanes(printer, first)));
    case OP_EQUAL:
        return equality(printer, expression, false);
    case OP_LESS:
        return infix(printer, expression, "<", COMPARISON);
    case OP_LESS_EQUAL:
        return infix(printer, expression, "<=", COMPARISON);
    case OP_GREATER:
        return infix(printer, expression, ">", COMPARISON);
    case OP_GREATER_EQUAL:
        return infix(printer, expression, ">=", COMPARISON);
    case OP_AND:
        return infix(printer, expression, "&&", BOTH);
    case OP_OR:
        return infix(printer, expression, "||", EITHER);
    case OP_SELECT:
        return choice(printer, expression);
    case OP_AFTER:
        return atom(text_of(printer, "((void)%s, %s)", at_least(printer, first, PREFIX),
                            c_expression(printer, expression->operands.items[1])));
    case OP_NOT: {
        if (is_operation(first, OP_EQUAL))
            return equality(printer, first, true);
        const char *text = at_least(printer, first, PREFIX);
        return (Code){string_starts_with(text, "!ast_is_gap") ? text + 1 : text_of(printer, "!%s", text), PREFIX};
    }
    default:
        return runtime_call(printer, expression, "");
    }
}

static Code member_code(Printer *printer, const Expression *owner, const char *member)
{
    Code code = code_of(printer, owner);
    if (code.text[0] == '*')
        return atom(text_of(printer, "%s->%s", code.text + 1, member));
    return atom(text_of(printer, code.level == ATOM ? "%s.%s" : "(%s).%s", code.text, member));
}

static Code table_code(Printer *printer, const Expression *expression)
{
    const Table *table = expression->table;
    if (expression->kind == EXPRESSION_ROOM)
        return atom(text_of(printer, "%s(game)", table_helper(printer, table, "has_room_for")));
    const char *member = table_member(printer, table);
    if (expression->kind == EXPRESSION_LIVING && table->is_despawned)
        return (Code){text_of(printer, "game->%s.count - game->%s.gap_count", member, member), SUM};
    return atom(text_of(printer, "game->%s.count", member));
}

static Code leading(const char *text)
{
    return (Code){text, text[0] == '-' || text[0] == '*' ? PREFIX : ATOM};
}

static Code code_of(Printer *printer, const Expression *expression)
{
    Expression **operands = expression->operands.items;
    switch (expression->kind) {
    case EXPRESSION_CONSTANT:
        return leading(c_constant(printer, expression));
    case EXPRESSION_LOCAL:
        return leading(expression->local->c_name);
    case EXPRESSION_OPERATION:
        return operation_code(printer, expression);
    case EXPRESSION_CALL:
        return leading(text_of(printer, "%s%s", returns_in_place(printer, expression->function) ? "*" : "",
                               c_call(printer, expression->function, arguments_of(printer, expression))));
    case EXPRESSION_MAKE:
        return atom(text_of(printer, "ast_make_%s(%s)", expression->type->name, listed(printer, expression)));
    case EXPRESSION_MEMBER:
        return member_code(printer, operands[0], member_name(printer, operands[0]->type, expression->number));
    case EXPRESSION_ELEMENT:
        return member_code(printer, operands[0], text_of(printer, "at[%s]", c_expression(printer, operands[1])));
    case EXPRESSION_ITEM:
        return atom(
            text_of(printer, "%s.rows[%s]", list_path(printer, expression->list), c_expression(printer, operands[0])));
    case EXPRESSION_COUNT:
        return atom(text_of(printer, "%s.count", list_path(printer, expression->list)));
    case EXPRESSION_COLUMN:
        if (expression->operands.count == 0)
            return atom(column_path(printer, expression->column));
        return atom(
            text_of(printer, "%s[%s]", column_path(printer, expression->column), c_expression(printer, operands[0])));
    default:
        return table_code(printer, expression);
    }
}
