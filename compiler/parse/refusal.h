/* A token that the grammar refuses, and what stands around it. */
#ifndef PARSE_REFUSAL_H
#define PARSE_REFUSAL_H

#include "parse/tokens.h"

typedef struct Refusal {
    Parser *parser;
    const bool *expected;
    const Token *found;
    const Token *previous, *next; /* `found` itself at either end of the file */
    const Token *first;           /* of the statement, member or declaration */
    const Token *bracket;         /* the `(` or `[` that is open, or NULL */
} Refusal;

/* Reports the mistake at `token`, and returns true. */
bool say(const Refusal *refusal, const Token *token, const char *message, const char *hint);
/* Reports it if it is one of habits.def, and returns whether it was. */
bool explain_habit(const Refusal *refusal);
/* Whether it spells a type, here or in C. */
bool is_type_token(const Parser *parser, const Token *token);

#endif
