/* Words the message for a token that the grammar refuses: as a known mistake if it is one, and else by what could have
 * stood there. */
#include "base/spelling.h"
#include "parse/refusal.h"

static Refusal survey(Parser *parser, const bool *expected)
{
    const Token *tokens = parser->tokens.items;
    const Token *found = &tokens[parser->last];
    Refusal refusal = {parser, expected, found, found - (found > tokens), found + (found->kind != TOK_YYEOF),
                       found,  NULL};
    for (size_t closed = 0; refusal.first > tokens; refusal.first--) {
        TokenKind kind = refusal.first[-1].kind;
        if (closed == 0 && precedes_statement(kind))
            break;
        if (closed == 0 && is_opener(kind) && refusal.bracket == NULL)
            refusal.bracket = refusal.first - 1;
        closed += is_closer(kind);
        closed -= is_opener(kind) && closed > 0;
    }
    return refusal;
}

static const char *word_of(const Token *token)
{
    if (is_reserved_word(token->kind))
        return token_spelling(token->kind);
    return is_name(token->kind) ? token->as.name : "";
}

static bool wants_declaration(const Refusal *refusal)
{
    return refusal->expected[TOK_RULE] && !refusal->expected[TOK_NAME];
}

static bool wants_statement(const Refusal *refusal)
{
    return refusal->expected[TOK_WHILE] && refusal->expected[TOK_EMIT];
}

static bool follows_value(const Refusal *refusal)
{
    return refusal->expected[TOK_PLUS];
}

/* Each `explain_` function reports one family of mistakes, and returns whether this was one of them. */

bool say(const Refusal *refusal, const Token *token, const char *message, const char *hint)
{
    report_first_mistake(refusal->parser, token->span, hint, message);
    return true;
}

static const char *foreign_word_hint(const char *word)
{
    static const struct {
        const char *words, *hint;
    } HABITS[] = {
        {"elif elseif elsif", "write `else if`"},
        {"function def func fun void", "write `fn name(x: int): int { }`, or `reaction` if it changes the state"},
        {"class", "a kind of entity is a `synthesis`, and plain data is a `struct`"},
        {"switch case", "write `match value { 1, 2 { ... } _ { ... } }`"},
        {"import require using", "write `use LOGIC` or `include \"file.ast\"`"},
        {"foreach", "write `for b in Ball { }`"},
        {"loop repeat until", "write `while CONDITION { }` or `for i in 0..8 { }`"},
        {"try catch throw raise", "nothing is thrown: test first with `if`"},
        {"static public final", "leave it out"},
        {"global nonlocal", "leave this line out: every rule can change the game's variables"},
        {"typedef", "declare a `struct` or an `enum`, or use the type itself"},
        {"lambda", "declare a `fn` with a name"},
        {"then do", "a block is written in `{ }`"},
        {"new", "write `spawn Kind(...)`"},
        {"delete destroy", "write `despawn`"},
        {"assert", "write `expect` in a test, or declare an `always`"},
        {"local auto mut", "write `var name = ...`, or `let` if it never changes"},
        {"extends", "an engine's base follows `:`, and a synthesis says `is Base`"},
    };
    for (size_t index = 0; index < COUNT_OF(HABITS); index++)
        if (is_among_words(word, HABITS[index].words))
            return HABITS[index].hint;
    return NULL;
}

static bool explain_foreign_word(const Refusal *refusal)
{
    bool is_between_words = is_name(refusal->found->kind) || refusal->found->kind == TOK_LEFT_BRACE;
    const Token *suspects[] = {refusal->found, is_between_words ? refusal->previous : refusal->found,
                               is_assignment(refusal->first[refusal->first < refusal->found].kind) ? refusal->found
                                                                                                   : refusal->first};
    for (size_t index = 0; index < COUNT_OF(suspects); index++) {
        const char *hint = foreign_word_hint(word_of(suspects[index]));
        if (hint != NULL)
            return say(
                refusal, suspects[index],
                string_format(refusal->parser->arena, "there is no `%s` in this language", word_of(suspects[index])),
                hint);
    }
    return false;
}

static bool explain_type_first(const Refusal *refusal)
{
    const Token *type = wants_declaration(refusal) ? refusal->found : refusal->previous;
    if (!is_type_token(refusal->parser, type) || !is_name(type[1].kind) ||
        (type != refusal->first && type[-1].kind == TOK_COLON))
        return false;
    bool is_variable = wants_declaration(refusal) || follows_value(refusal);
    return say(refusal, type, "a type comes after its name",
               string_format(refusal->parser->arena, "write `%s%s: %s`", is_variable ? "var " : "", word_of(type + 1),
                             word_of(type)));
}

static bool explain_loop(const Refusal *refusal)
{
    if (refusal->first->kind != TOK_FOR || refusal->first[1].kind != TOK_LEFT_PAREN ||
        refusal->bracket != refusal->first + 1)
        return false;
    return say(refusal, refusal->bracket, "`for` takes a query, with no brackets around it",
               "write `for i in 0..8 { }` or `for b in Ball { }`");
}

static bool explain_equals_sign(const Refusal *refusal)
{
    if (refusal->found->kind != TOK_ASSIGN || !follows_value(refusal))
        return false;
    bool could_be_label = refusal->bracket != NULL && refusal->expected[TOK_IN];
    if (could_be_label)
        return say(refusal, refusal->found, "a label is followed by `:`, not `=`",
                   string_format(refusal->parser->arena, "write `%s: ...`", word_of(refusal->previous)));
    const Token *first = refusal->first;
    if (is_name(first->kind) && first + 1 < refusal->found && first[1].kind == TOK_ASSIGN && refusal->bracket == NULL)
        return say(refusal, refusal->found, "a statement assigns only once",
                   "give each assignment a line of its own; to compare, write `==`");
    return say(refusal, refusal->found, "`=` assigns, and cannot be part of a value or a condition",
               "to compare, write `==`");
}

static bool explain_operator(const Refusal *refusal)
{
    const Token *found = refusal->found;
    if (found->kind >= TOK_EQUAL && found->kind <= TOK_GREATER_EQUAL && follows_value(refusal))
        return say(refusal, found, "comparisons cannot be chained", "write `a < b and b < c`");
    if (found->kind == TOK_IN && follows_value(refusal))
        return say(refusal, found, "`in` binds a name in a query, and tests nothing",
                   "write `any(x in LIST where x == wanted)`");
    if (found->kind == TOK_NUMBER && refusal->previous->kind == TOK_DOT)
        return say(refusal, refusal->previous, "a number needs a digit before its `.`", "write `0.5`");
    if (refusal->previous->kind == TOK_DOT && refusal->previous > refusal->first && found[-2].kind == TOK_NUMBER)
        return say(refusal, refusal->previous, "a number needs a digit after its `.`", "write `1.0`");
    return false;
}

static uint32_t line_of(const Refusal *refusal, const Token *token)
{
    return source_line(refusal->parser->source, token->span.start);
}

/* A line goes on after a `:`, so the token that is refused may be on the next. */
static bool explain_colon(const Refusal *refusal)
{
    const Token *colon = refusal->first;
    while (colon < refusal->found && line_of(refusal, colon + 1) == line_of(refusal, colon))
        colon++;
    TokenKind kind = refusal->first->kind;
    bool takes_colon = kind == TOK_GAME || kind == TOK_ENGINE || kind == TOK_LOGIC || kind == TOK_FN ||
                       kind == TOK_REACTION || kind == TOK_RULE || kind == TOK_FOR;
    if (refusal->found->kind == TOK_COLON && refusal->expected[TOK_LEFT_BRACE])
        colon = refusal->found;
    else if (!takes_colon || colon == refusal->found)
        return false;
    return colon->kind == TOK_COLON && refusal->bracket == NULL &&
           say(refusal, colon, "a block is written in `{ }`, not after `:`",
               "write `{` here, and `}` after its last line");
}

static bool starts_value(TokenKind kind)
{
    return ends_operand(kind) ? !is_closer(kind) && kind != TOK_TEXT_CLOSE : kind == TOK_TEXT_OPEN;
}

/* What goes wrong just after a whole value. */
static bool explain_sequel(const Refusal *refusal)
{
    const Token *found = refusal->found, *bracket = refusal->bracket;
    if (!follows_value(refusal))
        return false;
    if (found->kind == TOK_IF && bracket == NULL && !refusal->expected[TOK_LEFT_BRACE])
        return say(refusal, found, "`if` starts a statement, and cannot choose between values",
                   "write `CONDITION ? a : b`");
    if (found->kind == TOK_FOR && bracket != NULL && bracket->kind == TOK_LEFT_BRACKET)
        return say(refusal, found, "an array lists each of its values", "declare a `var`, and fill it in a `for`");
    if (found->kind == TOK_COMMA && bracket == NULL && refusal->expected[TOK_PLUS_ASSIGN])
        return say(refusal, found, "a statement assigns to one place", "give each a line of its own");
    if (found->kind == TOK_COMMA && bracket == NULL && refusal->expected[TOK_LINE_END])
        return refusal->next->span.start == found->span.end && refusal->previous->kind == TOK_NUMBER
                   ? say(refusal, found, "a number's fraction follows `.`", "write `1.5`, or `(1, 5)` for a vector")
                   : say(refusal, found, "only one value fits here", "a vector goes in brackets: `(1, 2)`");
    for (const Token *at = refusal->first; at < found && refusal->expected[TOK_COLON]; at++)
        if (at->kind == TOK_QUESTION && at[1].kind == TOK_DOT && at[1].span.start == at->span.end)
            return say(refusal, at, "there is no `?.` operator", "open a reference with `if let x = ... { }`");
    return false;
}

static bool is_input_word(TokenKind kind)
{
    return kind == TOK_HOLD || kind == TOK_RELEASE || kind == TOK_TAP;
}

static bool is_declaration_word(TokenKind kind)
{
    return is_soft_word(kind) && kind != TOK_AFTER && kind != TOK_BEFORE && kind != TOK_DESC && kind != TOK_LIMIT &&
           kind != TOK_IS && kind != TOK_HAS && kind != TOK_SHARE && !is_input_word(kind);
}

static bool explain_placement(const Refusal *refusal)
{
    const Token *first = refusal->first;
    if (first->kind == TOK_ELSE || (refusal->found->kind == TOK_ELSE && refusal->bracket == NULL))
        return say(refusal, refusal->found, "this `else` belongs to nothing",
                   "it can follow `if`, `for first`, `spawn Kind(...)` and `let x = spawn Kind(...)`");
    if (wants_declaration(refusal) && first->kind == TOK_LET)
        return say(refusal, first, "`let` belongs in a block or a synthesis",
                   "write `const` for a fixed value, or `var` for one that changes");
    bool is_statement =
        is_reserved_word(first->kind) ||
        (first->kind == TOK_NAME && (is_assignment(refusal->next->kind) || refusal->next->kind == TOK_DOT ||
                                     refusal->next->kind == TOK_LEFT_PAREN));
    if (wants_declaration(refusal) && first == refusal->found && is_statement)
        return say(refusal, first, "a statement cannot stand among declarations",
                   "put it in `start { }` to run it once, or in a `rule` to run it each tick");
    if (refusal->previous == first && first != refusal->found && is_declaration_word(first->kind) &&
        (refusal->expected[TOK_PLUS_ASSIGN] || refusal->expected[TOK_ASSIGN]) &&
        !is_reserved_word(refusal->found->kind))
        return say(refusal, first,
                   string_format(refusal->parser->arena, "`%s` cannot be declared inside these braces", word_of(first)),
                   first->kind == TOK_CONST ? "in a block, write `let`" : "move it out into the game, engine or logic");
    if ((first->kind == TOK_IS || first->kind == TOK_SHARE) && refusal->found->kind == TOK_COLON)
        return say(
            refusal, refusal->previous,
            string_format(refusal->parser->arena, "the list after `%s` runs to the end of its line", word_of(first)),
            "put `;` or a line end before a field");
    return false;
}

static bool explain_name(const Refusal *refusal)
{
    const Token *found = refusal->found;
    bool wants_only_name = refusal->expected[TOK_NAME] && !refusal->expected[TOK_NUMBER];
    bool is_used_as_name = refusal->next->kind == TOK_COLON || refusal->next->kind == TOK_ASSIGN ||
                           refusal->next->kind == TOK_COMMA || refusal->next->kind == TOK_LEFT_PAREN ||
                           ends_statement(refusal->next->kind) || refusal->next->kind == TOK_LEFT_BRACE;
    if (is_reserved_word(found->kind) && wants_only_name && is_used_as_name)
        return say(
            refusal, found,
            string_format(refusal->parser->arena, "`%s` is a reserved word, so it cannot be a name", word_of(found)),
            "choose another name");
    if (found->kind == TOK_VAR && wants_only_name && refusal->first == found)
        return say(refusal, found, "a field is declared without `var`", "write `name: type`");
    if (refusal->previous->kind == TOK_TEXT_OPEN || refusal->previous->kind == TOK_TEXT_MIDDLE) {
        Token brace = {.span = {refusal->previous->span.end - 1, refusal->previous->span.end}};
        return say(refusal, &brace, "a `{` in a text must be followed by a value",
                   "write `\\{` for the character itself");
    }
    return false;
}

static const char *describe(const Parser *parser, const Token *token)
{
    switch (token->kind) {
    case TOK_YYEOF:
        return parser->tokens.items[0].kind == TOK_ONLY_EXPRESSION ? "nothing more" : "the end of the file";
    case TOK_LINE_END:
        return "the end of the line";
    case TOK_TEXT:
    case TOK_TEXT_OPEN:
        return "a text";
    case TOK_TEXT_MIDDLE:
    case TOK_TEXT_CLOSE:
        return "`}`";
    default:
        return string_format(parser->arena, "`%s`", span_text(parser, token->span));
    }
}

/* Leaves out what could only extend the value or type before it, since that is nearly always possible. */
static bool is_worth_naming(const Refusal *refusal, TokenKind kind)
{
    if (kind == TOK_COLON)
        return !follows_value(refusal) || !(refusal->expected[TOK_COMMA] || refusal->expected[TOK_LINE_END]);
    if (kind == TOK_IN)
        return refusal->bracket == NULL;
    if (kind == TOK_LEFT_PAREN || is_assignment(kind))
        return !follows_value(refusal) && (kind != TOK_LEFT_PAREN || !refusal->expected[TOK_NAME]);
    if (kind == TOK_RIGHT_BRACE)
        return !refusal->expected[TOK_LINE_END];
    if (kind == TOK_LEFT_BRACKET)
        return !follows_value(refusal) && !refusal->expected[TOK_OPTIONAL];
    if (kind == TOK_FOR || kind == TOK_WHERE || kind == TOK_LIMIT || kind == TOK_ORDER_BY)
        return refusal->bracket == NULL && !refusal->expected[TOK_NAME] && !refusal->expected[TOK_IN];
    if (kind == TOK_DOT)
        return is_input_word(refusal->first->kind);
    if (is_soft_word(kind) || is_reserved_word(kind))
        return !refusal->expected[TOK_NAME] && !is_binary_operator(kind);
    return !is_binary_operator(kind) && kind != TOK_SEMICOLON && kind != TOK_QUESTION;
}

static Strings expected_things(const Refusal *refusal)
{
    Arena *arena = refusal->parser->arena;
    const bool *expected = refusal->expected;
    Strings things = {0};
    if (wants_declaration(refusal) || wants_statement(refusal)) {
        PUSH(arena, things, wants_statement(refusal) ? "a statement" : "a declaration");
        return things;
    }
    if (expected[TOK_NUMBER]) {
        PUSH(arena, things, "a value");
        return things;
    }
    if (expected[TOK_NAME])
        PUSH(arena, things, expected[TOK_LEFT_PAREN] ? "a type" : "a name");
    for (TokenKind kind = TOK_AND; kind < TOK_LINE_END; kind++)
        if (expected[kind] && is_worth_naming(refusal, kind))
            PUSH(arena, things, string_format(arena, "`%s`", token_spelling(kind)));
    if (expected[TOK_TEXT])
        PUSH(arena, things, "a text in quotes");
    if (expected[TOK_TEXT_CLOSE])
        PUSH(arena, things, "`}`");
    if (expected[TOK_LINE_END] && !expected[TOK_NAME])
        PUSH(arena, things, "the end of the line");
    if (things.count == 0)
        PUSH(arena, things, "nothing more");
    return things;
}

/* A word of the language that would fit, with a slip or a capital in it. */
static bool explain_misspelling(const Refusal *refusal)
{
    Arena *arena = refusal->parser->arena;
    bool is_second = refusal->previous == refusal->first && refusal->previous != refusal->found;
    Strings words = {0};
    for (TokenKind kind = TOK_AND; kind <= TOK_USE; kind++)
        if (is_second && follows_value(refusal) ? is_reserved_word(kind)
                                                : refusal->expected[kind] && !refusal->expected[TOK_NAME])
            PUSH(arena, words, token_spelling(kind));
    const Token *suspect = is_second && follows_value(refusal) ? refusal->previous : refusal->found;
    const char *nearest = suspect->kind == TOK_NAME ? nearest_spelling(suspect->as.name, words) : NULL;
    return nearest != NULL &&
           say(refusal, suspect, string_format(arena, "`%s` is not a word of this language", suspect->as.name),
               string_format(arena, "did you mean `%s`?", nearest));
}

static const char *general_hint(const Refusal *refusal)
{
    if (refusal->expected[TOK_LEFT_PAREN] && !refusal->expected[TOK_NAME] && !follows_value(refusal) &&
        ends_statement(refusal->found->kind))
        return "write `()` even if nothing goes inside";
    if (follows_value(refusal) && refusal->expected[TOK_LEFT_BRACE] && refusal->bracket == NULL)
        return "a block always goes in `{ }`, even if it has one line";
    if (follows_value(refusal) && starts_value(refusal->found->kind))
        return refusal->bracket != NULL ? "put a `,` or an operator before it"
                                        : "put an operator such as `*` before it, or start a new line";
    return wants_declaration(refusal) ? "such as `const`, `var`, `synthesis`, `entity`, `fn` or `rule`" : NULL;
}

void report_unexpected_token(Parser *parser, const bool *expected)
{
    if (parser->is_lost || has_mistake_before(parser, parser->tokens.items[parser->last].span))
        return;
    Refusal refusal = survey(parser, expected);
    if (explain_loop(&refusal) || explain_habit(&refusal) || explain_foreign_word(&refusal) ||
        explain_colon(&refusal) || explain_type_first(&refusal) || explain_equals_sign(&refusal) ||
        explain_operator(&refusal) || explain_name(&refusal) || explain_placement(&refusal) ||
        explain_sequel(&refusal) || explain_misspelling(&refusal))
        return;
    Strings things = expected_things(&refusal);
    const char *last = things.items[--things.count];
    report_mistake(parser, refusal.found->span, general_hint(&refusal), "expected %s%s%s, found %s",
                   string_join(parser->arena, things, ", "), things.count > 0 ? " or " : "", last,
                   describe(parser, refusal.found));
}
