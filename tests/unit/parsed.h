/* Parses a string, for the suites of the front end. Everything lives in one arena, which a checked fixture frees. */
#ifndef TESTS_UNIT_PARSED_H
#define TESTS_UNIT_PARSED_H

#include "parse/parse.h"
#include "suite.h"

typedef struct Parsed {
    const SyntaxFile *file;
    Diagnostics diagnostics;
    const char *dump;
    const char *messages; /* as they would be printed */
} Parsed;

Arena *test_arena(void);
/* A suite of one case, which frees the arena after each test. */
Suite *suite_with_arena(const char *name, TCase **tests);

const char *rendered(const Diagnostics *diagnostics);
Parsed parse_bytes(const char *bytes, size_t size);
Parsed parse_text(const char *text);
/* These two fail the test if there is any message. */
const char *dump_of(const char *text);
const SyntaxExpression *expression_of(const char *text);

const char *repeated(const char *text, size_t count);
void expect_holds(const char *text, const char *part);
/* `start` is the beginning of the message, from its line number on. */
void expect_one_error(Parsed parsed, const char *start);

#endif
