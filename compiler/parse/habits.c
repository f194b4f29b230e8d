/* Matches the tokens around a refused one against the known mistakes. */
#include "parse/refusal.h"

#include <string.h>

typedef struct Habit {
    const char *first, *pattern, *message, *hint;
} Habit;

static const Habit HABITS[] = {
#define HABIT(first, pattern, message, hint) {first, pattern, message, hint},
#include "parse/habits.def"
#undef HABIT
};

static bool is_choice(const char *choice, size_t size, const char *word, size_t word_size)
{
    return size == word_size && memcmp(choice, word, size) == 0;
}

static bool is_of_class(const Parser *parser, const Token *token, const char *choice, size_t size)
{
#define IS(word) is_choice(choice, size, word, sizeof(word) - 1)
    TokenKind kind = token->kind;
    return IS("ANY") || (IS("NAME") && is_name(kind)) || (IS("NUMBER") && kind == TOK_NUMBER) ||
           (IS("TEXT") && (kind == TOK_TEXT || kind == TOK_TEXT_OPEN)) || (IS("END") && ends_statement(kind)) ||
           (IS("TYPE") && is_type_token(parser, token));
#undef IS
}

/* The atom ends at a space. */
static bool matches_atom(const Parser *parser, const Token *token, const char *atom)
{
    for (;; atom++) {
        size_t size = strcspn(atom, "| ");
        if (is_choice(atom, size, source_at(parser, token->span.start), token->span.end - token->span.start) ||
            is_of_class(parser, token, atom, size))
            return true;
        atom += size;
        if (*atom != '|')
            return false;
    }
}

bool is_type_token(const Parser *parser, const Token *token)
{
    return matches_atom(parser, token, "int|float|double|bool|char|long|text|string|String|vec2|vec3|ivec2");
}

/* The token that the pattern's first atom stands for, or NULL if that would be before the file. */
static const Token *anchor(const Refusal *refusal, const char *pattern)
{
    if (*pattern == '^')
        return refusal->first;
    const Token *start = refusal->found;
    for (; *pattern != '@'; pattern++)
        if (*pattern == ' ' && start-- == refusal->parser->tokens.items)
            return NULL;
    return start;
}

/* The token to underline, or NULL if the pattern does not match. */
static const Token *match(const Refusal *refusal, const char *pattern, const Token *token)
{
    const Token *marked = refusal->found;
    for (const char *atom = pattern + (*pattern == '^' ? 2 : 0);; token++) {
        if ((*atom == '@' && token != refusal->found) || token > &LAST(refusal->parser->tokens))
            return NULL;
        marked = *atom == '~' ? token : marked;
        if (!matches_atom(refusal->parser, token, atom + (*atom == '@' || *atom == '~')))
            return NULL;
        atom = strchr(atom, ' ');
        if (atom == NULL)
            return marked;
        atom++;
    }
}

static const char *path_ending_at(const Parser *parser, const Token *last)
{
    const Token *first = last;
    while (first - parser->tokens.items >= 2 && first[-1].kind == TOK_DOT && is_name(first[-2].kind))
        first -= 2;
    return span_text(parser, (Span){first->span.start, last->span.end});
}

static const char *filled_in(const Parser *parser, const char *text, const Token *start)
{
    Buffer filled = {.arena = parser->arena};
    for (; *text != '\0'; text++)
        if (*text == '$')
            buffer_add(&filled, path_ending_at(parser, start + (*++text - '1')));
        else
            buffer_add_bytes(&filled, text, 1);
    return buffer_text(&filled);
}

bool explain_habit(const Refusal *refusal)
{
    const Parser *parser = refusal->parser;
    for (const Habit *habit = HABITS; habit < HABITS + COUNT_OF(HABITS); habit++) {
        const Token *start =
            matches_atom(parser, refusal->first, habit->first) ? anchor(refusal, habit->pattern) : NULL;
        const Token *marked = start != NULL ? match(refusal, habit->pattern, start) : NULL;
        if (marked != NULL)
            return say(refusal, marked, filled_in(parser, habit->message, start),
                       filled_in(parser, habit->hint, start));
    }
    return false;
}
