#include "base/limits.h"
#include "parse/build.h"

SyntaxBlock append_statement(Parser *parser, SyntaxBlock block, SyntaxStatement *statement, Span span)
{
    if (statement == NULL)
        return block;
    statement->span = span;
    if (statement->depth > LIMIT_STATEMENT_DEPTH) {
        report_mistake(parser, span, "use `match`, or an array",
                       "statements are nested more than %d deep, counting each `else if`", LIMIT_STATEMENT_DEPTH);
        parser->is_lost = true;
        return block;
    }
    PUSH(parser->arena, block, statement);
    return block;
}

static SyntaxBlock nest(SyntaxStatement *outer, SyntaxBlock block)
{
    EACH (const SyntaxStatement *, inner, block)
        if (inner->depth >= outer->depth)
            outer->depth = inner->depth + 1;
    return block;
}

SyntaxStatement *new_statement(Parser *parser, SyntaxStatementKind kind, SyntaxExpression *value)
{
    SyntaxStatement *statement = NEW(parser->arena, SyntaxStatement);
    statement->kind = kind;
    statement->as.value = value;
    return statement;
}

SyntaxStatement *new_local(Parser *parser, SyntaxStatementKind kind, Name name, SyntaxExpression *type,
                           SyntaxExpression *value)
{
    SyntaxStatement *statement = new_statement(parser, kind, NULL);
    statement->as.local.name = name;
    statement->as.local.type = type;
    statement->as.local.value = value;
    return statement;
}

SyntaxStatement *new_assignment(Parser *parser, SyntaxExpression *target, SyntaxExpression *value)
{
    SyntaxStatement *statement = new_statement(parser, SYNTAX_ASSIGN, NULL);
    statement->as.assign.target = target;
    statement->as.assign.value = value;
    return statement;
}

SyntaxStatement *new_branch(Parser *parser, SyntaxStatementKind kind, Name binding, SyntaxExpression *condition,
                            SyntaxBlock then, SyntaxBlock otherwise)
{
    SyntaxStatement *statement = new_statement(parser, kind, NULL);
    statement->as.branch.binding = binding;
    statement->as.branch.condition = condition;
    statement->as.branch.then = nest(statement, then);
    statement->as.branch.otherwise = nest(statement, otherwise);
    return statement;
}

SyntaxStatement *new_loop(Parser *parser, bool is_first, SyntaxList *query, SyntaxBlock body,
                          const SyntaxBlock *otherwise)
{
    SyntaxStatement *statement = new_statement(parser, SYNTAX_FOR, NULL);
    statement->as.loop.query = query;
    statement->as.loop.is_first = is_first;
    statement->as.loop.body = nest(statement, body);
    if (otherwise == NULL)
        return statement;
    if (!is_first)
        report_mistake(parser, query->span, "write `for first`, or test `not any(...)` after the loop",
                       "only `for first` can have an `else`");
    statement->as.loop.has_otherwise = true;
    statement->as.loop.otherwise = nest(statement, *otherwise);
    return statement;
}

SyntaxStatement *new_spawn_else(Parser *parser, Name binding, SyntaxExpression *spawn, SyntaxBlock otherwise)
{
    SyntaxStatement *statement = new_statement(parser, SYNTAX_SPAWN_ELSE, NULL);
    statement->as.spawn.binding = binding;
    statement->as.spawn.spawn = spawn;
    statement->as.spawn.otherwise = nest(statement, otherwise);
    return statement;
}

SyntaxStatement *new_hold(Parser *parser, SyntaxStatementKind kind, Name seat, Name action, SyntaxExpression *value)
{
    SyntaxStatement *statement = new_statement(parser, kind, NULL);
    statement->as.hold.seat = seat;
    statement->as.hold.action = action;
    statement->as.hold.value = value;
    return statement;
}

void add_arm(Parser *parser, SyntaxStatement *match, Span span, SyntaxExpressions values, SyntaxBlock body)
{
    SyntaxArm *arm = NEW(parser->arena, SyntaxArm);
    *arm = (SyntaxArm){span, values, nest(match, body)};
    PUSH(parser->arena, match->as.match.arms, arm);
}
