/* Syntax back to source, on one line and with only the brackets that are needed. */
#include "parse/parse.h"

#include <stdlib.h>
#include <string.h>

typedef enum Binding {
    BINDS_CHOICE,
    BINDS_OR,
    BINDS_AND,
    BINDS_NOT,
    BINDS_COMPARISON,
    BINDS_RANGE,
    BINDS_UNION,
    BINDS_SUM,
    BINDS_PRODUCT,
    BINDS_NEGATION,
    BINDS_OPERAND,
} Binding;

static const struct {
    const char *text;
    Binding binding;
} OPERATORS[] = {
    [SYNTAX_OR] = {"or", BINDS_OR},
    [SYNTAX_AND] = {"and", BINDS_AND},
    [SYNTAX_NOT] = {"not", BINDS_NOT},
    [SYNTAX_EQUAL] = {"==", BINDS_COMPARISON},
    [SYNTAX_NOT_EQUAL] = {"!=", BINDS_COMPARISON},
    [SYNTAX_LESS] = {"<", BINDS_COMPARISON},
    [SYNTAX_LESS_EQUAL] = {"<=", BINDS_COMPARISON},
    [SYNTAX_GREATER] = {">", BINDS_COMPARISON},
    [SYNTAX_GREATER_EQUAL] = {">=", BINDS_COMPARISON},
    [SYNTAX_RANGE] = {"..", BINDS_RANGE},
    [SYNTAX_UNION] = {"|", BINDS_UNION},
    [SYNTAX_ADD] = {"+", BINDS_SUM},
    [SYNTAX_SUBTRACT] = {"-", BINDS_SUM},
    [SYNTAX_MULTIPLY] = {"*", BINDS_PRODUCT},
    [SYNTAX_DIVIDE] = {"/", BINDS_PRODUCT},
    [SYNTAX_MODULO] = {"%", BINDS_PRODUCT},
    [SYNTAX_NEGATE] = {"-", BINDS_NEGATION},
};

const char *syntax_operator_text(SyntaxOperator operation)
{
    return OPERATORS[operation].text;
}

const char *syntax_declaration_word(DeclarationKind kind)
{
    static const char *const WORDS[] = {
        [DECLARE_LOGIC] = "logic",
        [DECLARE_ENGINE] = "engine",
        [DECLARE_GAME] = "game",
        [DECLARE_INCLUDE] = "include",
        [DECLARE_CONST] = "const",
        [DECLARE_VAR] = "var",
        [DECLARE_ENUM] = "enum",
        [DECLARE_STRUCT] = "struct",
        [DECLARE_USE] = "use",
        [DECLARE_IDENT] = "ident",
        [DECLARE_CAPACITY] = "capacity",
        [DECLARE_SYNTHESIS] = "synthesis",
        [DECLARE_ENTITY] = "entity",
        [DECLARE_START] = "start",
        [DECLARE_EVENT] = "event",
        [DECLARE_CHANNEL] = "channel",
        [DECLARE_FN] = "fn",
        [DECLARE_REACTION] = "reaction",
        [DECLARE_QUERY] = "query",
        [DECLARE_RULE] = "rule",
        [DECLARE_SHOW] = "show",
        [DECLARE_INPUT] = "input",
        [DECLARE_EXPOSE] = "expose",
        [DECLARE_DURING] = "during",
        [DECLARE_PAUSE] = "pause",
        [DECLARE_TEST] = "test",
        [DECLARE_ALWAYS] = "always",
        [DECLARE_GOAL] = "goal",
    };
    return WORDS[kind];
}

bool syntax_is_layer(const SyntaxDeclaration *declaration)
{
    return declaration->kind == DECLARE_LOGIC || declaration->kind == DECLARE_ENGINE ||
           declaration->kind == DECLARE_GAME;
}

static Binding binding_of(const SyntaxExpression *expression)
{
    switch (expression->kind) {
    case SYNTAX_CHOICE:
        return BINDS_CHOICE;
    case SYNTAX_BINARY:
        return OPERATORS[expression->as.binary.operation].binding;
    case SYNTAX_UNARY:
        return OPERATORS[expression->as.unary.operation].binding;
    case SYNTAX_INT:
        return expression->as.integer < 0 ? BINDS_NEGATION : BINDS_OPERAND;
    default:
        return BINDS_OPERAND;
    }
}

static void add_expression(Buffer *output, const SyntaxExpression *expression, Binding loosest);

/* `before`, then the expression, unless it is absent. */
static void add_after(Buffer *output, const char *before, const SyntaxExpression *expression)
{
    if (expression == NULL)
        return;
    buffer_add(output, before);
    add_expression(output, expression, BINDS_CHOICE);
}

static void add_list(Buffer *output, const SyntaxList *list)
{
    static const char *const AFTER_NAME[] = {[ITEM_LABELLED] = ": ", [ITEM_IN] = " in ", [ITEM_LET] = " = "};
    add_after(output, "", list->element);
    buffer_add(output, list->element != NULL ? " for " : "");
    EACH (const SyntaxItem *, item, list->items) {
        buffer_add(output, item_index > 0 ? ", " : "");
        if (item->kind != ITEM_PLAIN)
            buffer_format(output, "%s%s%s", item->kind == ITEM_LET ? "let " : "", item->name.text,
                          AFTER_NAME[item->kind]);
        add_after(output, "", item->value);
    }
    add_after(output, " where ", list->where);
    add_after(output, " order by ", list->order);
    buffer_add(output, list->descending ? " desc" : "");
    add_after(output, " limit ", list->limit);
}

static void add_escaped(Buffer *output, const char *text)
{
    for (; *text != '\0'; text++) {
        if (*text == '\n' || *text == '\t') {
            buffer_add(output, *text == '\n' ? "\\n" : "\\t");
            continue;
        }
        buffer_add(output, strchr("\"\\{", *text) != NULL ? "\\" : "");
        buffer_add_bytes(output, text, 1);
    }
}

static void add_text_part(Buffer *output, const SyntaxExpression *part)
{
    if (part->kind == SYNTAX_TEXT) {
        add_escaped(output, part->as.text);
    } else {
        add_after(output, "{", part);
        buffer_add(output, "}");
    }
}

/* With the fewest digits that read back as the same value, and never in a form that would read as an `int`. */
static void add_float(Buffer *output, float value)
{
    const char *text = "";
    for (int digits = 1; digits <= 9; digits++) {
        text = string_format(output->arena, "%.*g", digits, (double)value);
        if (strtof(text, NULL) == value && (strchr(text, 'e') == NULL || value < 1 || value >= 1e9F))
            break;
    }
    buffer_format(output, "%s%s", text, strpbrk(text, ".e") == NULL ? ".0" : "");
}

static void add_binary(Buffer *output, const SyntaxExpression *expression)
{
    SyntaxOperator operation = expression->as.binary.operation;
    Binding binding = OPERATORS[operation].binding;
    Binding tighter = (Binding)(binding + 1);
    bool chains = binding != BINDS_COMPARISON && binding != BINDS_RANGE;
    add_expression(output, expression->as.binary.left, chains ? binding : tighter);
    size_t before = output->size;
    buffer_format(output, " %s ", OPERATORS[operation].text);
    size_t after = output->size;
    add_expression(output, expression->as.binary.right, tighter);
    /* A range has no spaces, unless its dots would run into those of `.up`. */
    if (operation == SYNTAX_RANGE && output->bytes[after] != '.') {
        memcpy(output->bytes + before, "..", 2);
        memmove(output->bytes + before + 2, output->bytes + after, output->size - after + 1);
        output->size -= 2;
    }
}

static void add_bare(Buffer *output, const SyntaxExpression *expression)
{
    switch (expression->kind) {
    case SYNTAX_INT:
        buffer_format(output, "%d", expression->as.integer);
        break;
    case SYNTAX_FLOAT:
        add_float(output, expression->as.real);
        break;
    case SYNTAX_BOOL:
        buffer_add(output, expression->as.boolean ? "true" : "false");
        break;
    case SYNTAX_COLOR:
        if ((expression->as.color & 0xFFU) == 0xFFU)
            buffer_format(output, "#%06x", expression->as.color >> 8U);
        else
            buffer_format(output, "#%08x", expression->as.color);
        break;
    case SYNTAX_TEXT:
        buffer_add(output, "\"");
        add_text_part(output, expression);
        buffer_add(output, "\"");
        break;
    case SYNTAX_TEMPLATE:
        buffer_add(output, "\"");
        EACH (const SyntaxExpression *, part, expression->as.parts)
            add_text_part(output, part);
        buffer_add(output, "\"");
        break;
    case SYNTAX_NONE:
        buffer_add(output, "none");
        break;
    case SYNTAX_NAME:
    case SYNTAX_DOT_NAME:
        buffer_format(output, "%s%s", expression->kind == SYNTAX_DOT_NAME ? "." : "", expression->as.name.text);
        break;
    case SYNTAX_MEMBER:
        add_expression(output, expression->as.member.owner, BINDS_OPERAND);
        buffer_format(output, ".%s", expression->as.member.name.text);
        break;
    case SYNTAX_INDEX:
        add_expression(output, expression->as.index.owner, BINDS_OPERAND);
        add_after(output, "[", expression->as.index.index);
        buffer_add(output, "]");
        break;
    case SYNTAX_SPAWN:
    case SYNTAX_CALL:
        buffer_add(output, expression->kind == SYNTAX_SPAWN ? "spawn " : "");
        add_expression(output, expression->as.call.callee, BINDS_OPERAND);
        buffer_add(output, "(");
        add_list(output, expression->as.call.arguments);
        buffer_add(output, ")");
        break;
    case SYNTAX_VECTOR:
        EACH (const SyntaxExpression *, part, expression->as.parts)
            add_after(output, part_index == 0 ? "(" : ", ", part);
        buffer_add(output, ")");
        break;
    case SYNTAX_ARRAY:
        buffer_add(output, "[");
        add_list(output, expression->as.array);
        buffer_add(output, "]");
        break;
    case SYNTAX_UNARY:
        buffer_add(output, expression->as.unary.operation == SYNTAX_NOT ? "not " : "-");
        add_expression(output, expression->as.unary.operand,
                       expression->as.unary.operation == SYNTAX_NOT ? BINDS_NOT : BINDS_OPERAND);
        break;
    case SYNTAX_BINARY:
        add_binary(output, expression);
        break;
    case SYNTAX_CHOICE:
        add_expression(output, expression->as.choice.condition, BINDS_OR);
        add_after(output, " ? ", expression->as.choice.then);
        add_after(output, " : ", expression->as.choice.otherwise);
        break;
    case SYNTAX_OPTIONAL:
        add_expression(output, expression->as.optional, BINDS_OPERAND);
        buffer_add(output, "?");
        break;
    }
}

static void add_expression(Buffer *output, const SyntaxExpression *expression, Binding loosest)
{
    bool needs_brackets = binding_of(expression) < loosest;
    buffer_add(output, needs_brackets ? "(" : "");
    add_bare(output, expression);
    buffer_add(output, needs_brackets ? ")" : "");
}

const char *syntax_expression_text(Arena *arena, const SyntaxExpression *expression)
{
    Buffer output = {.arena = arena};
    add_after(&output, "", expression);
    return buffer_text(&output);
}

const char *syntax_list_text(Arena *arena, const SyntaxList *list)
{
    Buffer output = {.arena = arena};
    add_list(&output, list);
    return buffer_text(&output);
}
