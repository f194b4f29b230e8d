#include "lsp/keywords.h"

#define LAYERS "game,engine,logic,"
#define DECLARATIONS                                                                                                   \
    "always,capacity,channel,const,during,entity,enum,event,export,expose,extern,fn,goal,ident,include,input,keep,"    \
    "override,pause,private,query,reaction,rule,show,start,struct,synthesis,test,use,var,"
#define MEMBERS "has,is,let,private,share,"
#define STATEMENTS "break,continue,despawn,emit,for,if,let,match,return,spawn,var,while,"
#define IN_TESTS "expect,hold,release,tap,tick,"
#define AFTER_OPERANDS "after,and,before,desc,for,if,in,limit,or,order by,when,where,while,"
#define OPERANDS "false,none,not,spawn,true,"

static bool is_modifier(TokenKind kind)
{
    return kind == TOK_PRIVATE || kind == TOK_OVERRIDE || kind == TOK_EXPORT || kind == TOK_EXTERN || kind == TOK_KEEP;
}

/* The index of the first token, after any modifiers, of the statement that goes on at token `end`. */
static size_t head_of_statement(const Probe *probe, size_t end)
{
    const Token *tokens = probe->tokens.items;
    size_t at = end;
    while (at > 0 && !precedes_statement(tokens[at - 1].kind) && tokens[at - 1].kind != TOK_RIGHT_BRACE)
        at--;
    while (at < end && is_modifier(tokens[at].kind))
        at++;
    return at;
}

static TokenKind head_kind(const Probe *probe, size_t end)
{
    size_t head = head_of_statement(probe, end);
    return head < end ? probe->tokens.items[head].kind : TOK_LINE_END;
}

static bool is_in_test(Probe probe)
{
    while ((probe.tokens.count = bracket_around_probe(&probe)) != SIZE_MAX)
        if (head_kind(&probe, probe.tokens.count) == TOK_TEST)
            return true;
    return false;
}

static const char *statement_keywords(const Probe *probe)
{
    size_t brace = bracket_around_probe(probe);
    if (brace == SIZE_MAX)
        return LAYERS DECLARATIONS;
    switch (head_kind(probe, brace)) {
    case TOK_GAME:
    case TOK_ENGINE:
    case TOK_LOGIC:
        return DECLARATIONS;
    case TOK_DURING:
        return "rule,show,";
    case TOK_IDENT:
    case TOK_SYNTHESIS:
        return MEMBERS;
    case TOK_ENUM:
    case TOK_STRUCT:
    case TOK_INPUT:
    case TOK_MATCH:
        return "";
    default:
        return is_in_test(*probe) ? STATEMENTS IN_TESTS : STATEMENTS;
    }
}

const char *keywords_at(const Probe *probe)
{
    TokenKind previous = kind_before_probe(probe, 1);
    size_t head = head_of_statement(probe, probe->tokens.count);
    if (previous == TOK_RIGHT_BRACE)
        return "else,";
    if (head == probe->tokens.count)
        return statement_keywords(probe);
    if (previous == TOK_FOR || previous == TOK_WHEN)
        return "first,";
    if (previous == TOK_ELSE)
        return "if,";
    if (previous == TOK_IF)
        return "let," OPERANDS;
    if (previous == TOK_DOT || previous == TOK_EMIT || previous == TOK_SPAWN ||
        (is_soft_word(previous) && head + 1 == probe->tokens.count))
        return "";
    return ends_operand(previous) ? AFTER_OPERANDS : OPERANDS;
}

bool declares_a_name(const Probe *probe)
{
    static const TokenKind WORDS[] = {TOK_ALWAYS, TOK_CHANNEL, TOK_CONST,    TOK_ENGINE, TOK_ENTITY,
                                      TOK_ENUM,   TOK_EVENT,   TOK_FN,       TOK_GAME,   TOK_GOAL,
                                      TOK_HAS,    TOK_IDENT,   TOK_INPUT,    TOK_LOGIC,  TOK_QUERY,
                                      TOK_RULE,   TOK_SHOW,    TOK_REACTION, TOK_STRUCT, TOK_SYNTHESIS};
    TokenKind previous = kind_before_probe(probe, 1), earlier = kind_before_probe(probe, 2);
    bool is_new = previous == TOK_LET || previous == TOK_VAR;
    for (size_t index = 0; index < COUNT_OF(WORDS); index++)
        is_new |= previous == WORDS[index] && earlier != TOK_OVERRIDE && earlier != TOK_CAPACITY;
    return is_new;
}

bool names_a_layer(const Probe *probe, DeclarationKind *kind)
{
    TokenKind head = head_kind(probe, probe->tokens.count), previous = kind_before_probe(probe, 1);
    size_t bracket = bracket_around_probe(probe);
    *kind = head == TOK_USE ? DECLARE_LOGIC : DECLARE_ENGINE;
    if (head == TOK_USE)
        return previous == TOK_USE || previous == TOK_ASSIGN;
    return (head == TOK_GAME || head == TOK_ENGINE) && previous == TOK_COLON && bracket == SIZE_MAX;
}
