#include "base/limits.h"
#include "parse/build.h"
#include "parse/parse.h"

Name word_as_name(Parser *parser, Span span)
{
    parser->tokens.items[token_at(parser, span.start)].is_read_as_name = true;
    return (Name){span_text(parser, span), span};
}

SyntaxExpression *new_expression(Parser *parser, SyntaxExpressionKind kind, Span span)
{
    SyntaxExpression *expression = NEW(parser->arena, SyntaxExpression);
    *expression = (SyntaxExpression){.kind = kind, .span = span, .depth = 1};
    return expression;
}

SyntaxExpression *with_depth(Parser *parser, SyntaxExpression *expression, uint32_t below)
{
    expression->depth = below + 1;
    if (expression->depth <= LIMIT_EXPRESSION_DEPTH)
        return expression;
    report_mistake(parser, expression->span, "name its parts with `let`",
                   "this expression is more than %d operations deep", LIMIT_EXPRESSION_DEPTH);
    parser->is_lost = true;
    return new_expression(parser, SYNTAX_NONE, expression->span);
}

static uint32_t deeper(uint32_t depth, const SyntaxExpression *expression)
{
    return expression != NULL && expression->depth > depth ? expression->depth : depth;
}

uint32_t deepest_of(SyntaxExpressions expressions)
{
    uint32_t depth = 0;
    EACH (const SyntaxExpression *, expression, expressions)
        depth = deeper(depth, expression);
    return depth;
}

static uint32_t list_depth(const SyntaxList *list)
{
    uint32_t depth = deeper(deeper(deeper(deeper(0, list->element), list->where), list->order), list->limit);
    EACH (const SyntaxItem *, item, list->items)
        depth = deeper(depth, item->value);
    return depth;
}

SyntaxExpression *new_name(Parser *parser, SyntaxExpressionKind kind, Span span, Name name)
{
    SyntaxExpression *expression = new_expression(parser, kind, span);
    expression->as.name = name;
    return expression;
}

SyntaxExpression *new_member_access(Parser *parser, Span span, SyntaxExpression *owner, Name name)
{
    SyntaxExpression *expression = new_expression(parser, SYNTAX_MEMBER, span);
    expression->as.member.owner = owner;
    expression->as.member.name = name;
    return with_depth(parser, expression, owner->depth);
}

SyntaxExpression *new_index(Parser *parser, Span span, SyntaxExpression *owner, SyntaxExpression *index)
{
    SyntaxExpression *expression = new_expression(parser, SYNTAX_INDEX, span);
    expression->as.index.owner = owner;
    expression->as.index.index = index;
    return with_depth(parser, expression, deeper(owner->depth, index));
}

SyntaxExpression *new_call(Parser *parser, Span span, SyntaxExpression *callee, SyntaxList *arguments)
{
    SyntaxExpression *expression = new_expression(parser, SYNTAX_CALL, span);
    expression->as.call.callee = callee;
    expression->as.call.arguments = arguments;
    if (with_depth(parser, expression, deeper(list_depth(arguments), callee)) != expression) {
        /* `spawn`, `emit` and `entity` promise a call, so it stays one, with nothing below it. */
        expression->as.call.callee = new_expression(parser, SYNTAX_NONE, callee->span);
        expression->as.call.arguments = NEW(parser->arena, SyntaxList);
        expression->depth = 2;
    }
    return expression;
}

SyntaxExpression *new_vector(Parser *parser, Span span, SyntaxExpression *first, SyntaxExpressions rest)
{
    SyntaxExpression *expression = new_expression(parser, SYNTAX_VECTOR, span);
    PUSH(parser->arena, expression->as.parts, first);
    EACH (SyntaxExpression *, part, rest)
        PUSH(parser->arena, expression->as.parts, part);
    return with_depth(parser, expression, deepest_of(expression->as.parts));
}

SyntaxExpression *new_array(Parser *parser, Span span, SyntaxList *list)
{
    EACH (SyntaxItem *, item, list->items)
        if (item->kind == ITEM_IN || item->kind == ITEM_LET) {
            report_mistake(parser, item->span, "write `[1, 2, 3]` or `[up: 1, down: -1]`",
                           "an array lists values, and cannot hold a query");
            item->kind = ITEM_PLAIN;
        }
    if (list->items.count == 0)
        list->span = span;
    SyntaxExpression *expression = new_expression(parser, SYNTAX_ARRAY, span);
    expression->as.array = list;
    return with_depth(parser, expression, list_depth(list));
}

SyntaxExpression *new_unary(Parser *parser, Span span, SyntaxOperator operation, SyntaxExpression *operand)
{
    SyntaxExpression *expression = new_expression(parser, SYNTAX_UNARY, span);
    expression->as.unary.operation = operation;
    expression->as.unary.operand = operand;
    return with_depth(parser, expression, operand->depth);
}

SyntaxExpression *new_binary(Parser *parser, Span span, SyntaxOperator operation, SyntaxExpression *left,
                             SyntaxExpression *right)
{
    SyntaxExpression *expression = new_expression(parser, SYNTAX_BINARY, span);
    expression->as.binary.operation = operation;
    expression->as.binary.left = left;
    expression->as.binary.right = right;
    return with_depth(parser, expression, deeper(left->depth, right));
}

SyntaxExpression *new_choice(Parser *parser, Span span, SyntaxExpression *condition, SyntaxExpression *then,
                             SyntaxExpression *otherwise)
{
    SyntaxExpression *expression = new_expression(parser, SYNTAX_CHOICE, span);
    expression->as.choice.condition = condition;
    expression->as.choice.then = then;
    expression->as.choice.otherwise = otherwise;
    return with_depth(parser, expression, deeper(deeper(condition->depth, then), otherwise));
}

SyntaxExpression *new_optional(Parser *parser, Span span, SyntaxExpression *type)
{
    SyntaxExpression *expression = new_expression(parser, SYNTAX_OPTIONAL, span);
    expression->as.optional = type;
    if (*source_at(parser, span.end - 1) == '?')
        parser->tokens.items[token_at(parser, span.end - 1)].ends_type = true;
    return with_depth(parser, expression, type->depth);
}

static SyntaxExpression *without_optional(SyntaxExpression *type)
{
    return type->kind == SYNTAX_OPTIONAL ? type->as.optional : type;
}

/* `Cat | Dog?` can only mean `(Cat | Dog)?`, so that is the one shape that later passes see. */
SyntaxExpression *new_union_type(Parser *parser, Span span, SyntaxExpression *left, SyntaxExpression *right)
{
    SyntaxExpression *type = new_binary(parser, span, SYNTAX_UNION, without_optional(left), without_optional(right));
    return left->kind == SYNTAX_OPTIONAL || right->kind == SYNTAX_OPTIONAL ? new_optional(parser, span, type) : type;
}

SyntaxItem *new_item(Parser *parser, ItemKind kind, Span span, Name name, SyntaxExpression *value)
{
    SyntaxItem *item = NEW(parser->arena, SyntaxItem);
    *item = (SyntaxItem){kind, span, name, value};
    return item;
}

SyntaxItem *new_labelled_item(Parser *parser, Span span, const SyntaxExpression *label, SyntaxExpression *value)
{
    const SyntaxExpression *root = label;
    while (root->kind == SYNTAX_MEMBER)
        root = root->as.member.owner;
    if (root->kind != SYNTAX_NAME)
        report_mistake(parser, label->span, root->kind == SYNTAX_DOT_NAME ? "leave out the first dot" : NULL,
                       "the label before a `:` must be a name");
    Name name = {syntax_expression_text(parser->arena, label), label->span};
    return new_item(parser, ITEM_LABELLED, span, name, value);
}

SyntaxList *add_clauses(SyntaxList *list, Span span, SyntaxExpression *where, Ordering order, SyntaxExpression *limit)
{
    list->span = span;
    list->where = where;
    list->order = order.key;
    list->descending = order.descending;
    list->limit = limit;
    return list;
}
