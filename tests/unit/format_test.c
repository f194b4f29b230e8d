/* The standard layout: by example, and by disturbing every source file of the project. */
#include "base/editing.h"
#include "compile.h"
#include "format/format.h"
#include "format/pieces.h"
#include "parse/files.h"
#include "parsed.h"
#include "seeded.h"

#include <glob.h>
#include <stdlib.h>

#define LONG_NAME "a_name_that_takes_up_just_forty_columns_"

static const struct {
    const char *before, *after;
} CASES[] = {
    {"", ""},
    {"\n\n// alone \t", "// alone\n"},
    {"game g{var n:int=- 1;;const A=[ 1,2 ] [0]*-(n - -n);}",
     "game g { var n: int = -1; const A = [1, 2][0] * -(n - -n) }\n"},
    {"\xEF\xBB\xBFgame g\r\n{\r\n\r\n\tstart {\r\n\t}\r\n\r\n\r\n\tstart { };\r\n\r\n}",
     "game g {\n  start {}\n\n  start {}\n}\n"},
    {"start { if a { b()\n}\nelse { c() } }", "start {\n  if a {\n    b()\n  } else {\n    c()\n  }\n}\n"},
    {"start {\nif a { b() }\nelse { c() }\n}", "start {\n  if a { b() }\n  else { c() }\n}\n"},
    {"ident I { a : B ? [ 2 ], b:(B|C)?\nc: B? = x?.y:.z }",
     "ident I {\n  a: B?[2], b: (B | C)?\n  c: B? = x ? .y : .z\n}\n"},
    {"const A = x ?\ny :\nz", "const A = x ?\n  y :\n  z\n"},
    {"rule r when i in 0 .. - 1 order   by(i)desc limit(limit (2)) { limit . x = - - 1 }",
     "rule r when i in 0..-1 order by (i) desc limit (limit(2)) { limit.x = - -1 }\n"},
    {"during(a){show s if 0 .. .b{}}\nconst MIN=-  2147483648",
     "during (a) { show s if 0.. .b {} }\nconst MIN = -2147483648\n"},
    {"rule r when a in A,\nb in B\nwhere f(a,\nb) { x() }",
     "rule r when a in A,\n    b in B\n    where f(a,\n      b) {\n  x()\n}\n"},
    {"enum E { a,\nb }\nsynthesis S { is A,\nB\nis C,; x = 1 }",
     "enum E {\n  a,\n  b\n}\nsynthesis S {\n  is A,\n    B\n  is C,; x = 1\n}\n"},
    {"fn f(\n/// doc\na: int,   // why\n) // here\n{ // there\n// last\n}",
     "fn f(\n  /// doc\n  a: int, // why\n) // here\n{ // there\n  // last\n}\n"},
    {"const T = \"{ a+1 }  //\"", "const T = \"{ a+1 }  //\"\n"},
    {"start {\nf( \"\"\"  first \r\n\t\t a {n} \r\n \r\n\t\tb\" \"\"\" ,1)\n}",
     "start {\n  f(\"\"\"  first\n     a {n}\n\n    b\" \"\"\", 1)\n}\n"},
    {"rule r { " LONG_NAME "(); " LONG_NAME "(); " LONG_NAME "() }",
     "rule r {\n  " LONG_NAME "()\n  " LONG_NAME "()\n  " LONG_NAME "()\n}\n"},
    {"rule r when a in " LONG_NAME " where " LONG_NAME " and " LONG_NAME " { x() }",
     "rule r when a in " LONG_NAME "\n    where " LONG_NAME " and " LONG_NAME " {\n  x()\n}\n"},
    {"const A = f(g(" LONG_NAME ", 1), g(" LONG_NAME ", " LONG_NAME "))",
     "const A = f(g(" LONG_NAME ", 1),\n  g(" LONG_NAME ", " LONG_NAME "))\n"},
    {"const A = f(\"" LONG_NAME LONG_NAME LONG_NAME "\")", "const A = f(\"" LONG_NAME LONG_NAME LONG_NAME "\")\n"},
    {"start { x() } // " LONG_NAME LONG_NAME LONG_NAME, "start { x() } // " LONG_NAME LONG_NAME LONG_NAME "\n"},
};

static const Source *source_of(const char *text, Diagnostics *diagnostics)
{
    *diagnostics = (Diagnostics){.arena = test_arena()};
    return source_add(test_arena(), &diagnostics->sources, "t.ast", text, strlen(text));
}

static const char *formatted(const char *text)
{
    Diagnostics diagnostics;
    const char *result = format_source(test_arena(), source_of(text, &diagnostics), &diagnostics);
    ck_assert_msg(result != NULL, "%.600s", rendered(&diagnostics));
    return result;
}

static void expect_same(const char *actual, const char *wanted, const char *what)
{
    size_t at = 0;
    while (actual[at] == wanted[at] && actual[at] != '\0')
        at++;
    size_t from = at > 100 ? at - 100 : 0;
    ck_assert_msg(actual[at] == wanted[at], "%s:\n%.300s\nis not\n%.300s", what, actual + from, wanted + from);
}

START_TEST(lays_out_each_example)
{
    expect_same(formatted(CASES[_i].before), CASES[_i].after, "the first run");
    expect_same(formatted(CASES[_i].after), CASES[_i].after, "the second run");
}
END_TEST

START_TEST(counts_columns_and_not_bytes)
{
    const char *narrow = string_format(test_arena(), "start { f(\"%s\") }\n", repeated("é", 105));
    expect_same(formatted(narrow), narrow, "120 columns");
    expect_holds(formatted(string_format(test_arena(), "start { f(\"%s\") }\n", repeated("花", 53))), "start {\n");
}
END_TEST

typedef enum Disturbance {
    IN_BLANKS, /* what the layout undoes */
    IN_LINES,  /* comments and breaks are added, and lines are joined */
} Disturbance;

static const char *one_of(uint64_t *seed, const char *first, const char *second, const char *third)
{
    const char *const choices[] = {first, second, third};
    return choices[next_sample(seed) % COUNT_OF(choices)];
}

static void add_gap(Buffer *text, const Piece *piece, Disturbance disturbance, uint64_t *seed)
{
    TokenKind previous = piece[-1].kind;
    bool is_rare = disturbance == IN_LINES && next_sample(seed) % 8 == 0;
    bool could_join = piece->kind != PIECE_COMMENT && previous != PIECE_COMMENT;
    bool needs_semicolon = piece->starts_statement && previous != TOK_LEFT_BRACE && previous != TOK_COMMA;
    bool could_break =
        could_join && previous != TOK_DOT && previous != TOK_OPTIONAL &&
        (piece->depth > 0 || previous == TOK_COMMA || is_assignment(previous) || is_binary_operator(previous) ||
         previous == TOK_LEFT_BRACE || piece->kind == TOK_LEFT_BRACE || piece->kind == TOK_RIGHT_BRACE);
    if (piece->starts_line && could_join && disturbance == IN_LINES && !is_rare) {
        buffer_add(text, needs_semicolon ? ";" : " ");
    } else if (piece->starts_line) {
        buffer_add(text, could_join && needs_semicolon ? one_of(seed, "", ";", " ; ;") : "");
        buffer_add(text, one_of(seed, "\n", " \t\r\n", "\r\n"));
        buffer_add(text, piece->follows_blank_line ? one_of(seed, "\n", "\t\n\n", "\n\r\n\n") : "");
        buffer_add(text, one_of(seed, "", "\t", "       "));
    } else if (is_rare && could_break && !piece->follows_semicolon) {
        buffer_add(text, one_of(seed, "\n", " // beside\n", "\n\n// above\n"));
    } else {
        buffer_format(text, "%s%s", one_of(seed, "", " ", "\t  "), gap_before(piece));
    }
}

static Pieces pieces_of(const char *text)
{
    Diagnostics diagnostics;
    Parser parser = parse_keeping_tokens(test_arena(), source_of(text, &diagnostics), &diagnostics);
    ck_assert_msg(diagnostics.error_count == 0, "%.600s", rendered(&diagnostics));
    return split_into_pieces(&parser);
}

static const char *disturbed(const char *standard, Disturbance disturbance, uint64_t *seed)
{
    Buffer text = {.arena = test_arena()};
    Pieces pieces = pieces_of(standard);
    for (const Piece *piece = pieces.items; piece < pieces.items + pieces.count; piece++) {
        if (piece > pieces.items)
            add_gap(&text, piece, disturbance, seed);
        if (piece->is_multiline)
            add_multiline_text(&text, piece, next_sample(seed) % 9);
        else
            buffer_add_bytes(&text, piece->text, piece->size);
    }
    return buffer_text(&text);
}

/* Every token and comment, by the lexer alone. */
static const char *words_of(const char *text)
{
    Diagnostics diagnostics;
    Parser parser = read_tokens(test_arena(), source_of(text, &diagnostics), &diagnostics);
    Buffer words = {.arena = test_arena()};
    EACH (Token, token, parser.tokens)
        if (token.kind != TOK_LINE_END && token.kind != TOK_SEMICOLON)
            buffer_add(&words, span_text(&parser, token.span));
    EACH (Span, comment, parser.file->comments)
        buffer_add(&words, span_text(&parser, comment));
    size_t kept = 0;
    for (size_t at = 0; at < words.size; at++)
        if (strchr(" \t\r\n", words.bytes[at]) == NULL)
            words.bytes[kept++] = words.bytes[at];
    return string_format(test_arena(), "%.*s", (int)kept, buffer_text(&words));
}

static Strings paths_matching(const char *const *patterns)
{
    Strings paths = {0};
    for (; *patterns != NULL; patterns++) {
        glob_t found;
        ck_assert_msg(glob(*patterns, 0, NULL, &found) == 0, "nothing matches %s", *patterns);
        for (size_t index = 0; index < found.gl_pathc; index++)
            PUSH(test_arena(), paths, string_format(test_arena(), "%s", found.gl_pathv[index]));
        globfree(&found);
    }
    return paths;
}

static const char *text_at(const char *path)
{
    Diagnostics diagnostics = {.arena = test_arena()};
    Files files = {.arena = test_arena(), .diagnostics = &diagnostics};
    const Source *source = read_source(&files, path, (Span){0});
    ck_assert_ptr_nonnull(source);
    return source->text;
}

START_TEST(undoes_or_survives_any_disturbance)
{
    uint64_t seed = (uint64_t)_i;
    Strings paths = paths_matching((const char *[]){"engines/*.ast", "engines/*/*.ast", "examples/*/*.ast",
                                                    "tests/language/*.ast", "tests/embedding/*.ast", NULL});
    EACH (const char *, path, paths) {
        const char *standard = formatted(text_at(path));
        expect_same(formatted(disturbed(standard, IN_BLANKS, &seed)), standard, path);
        const char *before = disturbed(standard, IN_LINES, &seed);
        const char *after = formatted(before);
        expect_same(formatted(after), after, path);
        expect_same(words_of(after), words_of(before), path);
        expect_same(dump_of(after), dump_of(text_at(path)), path);
    }
}
END_TEST

static const char *generated_c(const char *path, Diagnostics *diagnostics)
{
    const char *folders[] = {"engines", "engines/logics"};
    CompileOptions options = {.path = path, .folders = {folders, COUNT_OF(folders), 0}, .omits_assets = true};
    Generated generated;
    ck_assert_msg(compile_generate(test_arena(), &options, diagnostics, &generated), "%.600s", rendered(diagnostics));
    return string_format(test_arena(), "%s%s%s", generated.header, generated.source, generated.reflection);
}

static const char *const GAMES[] = {"examples/pong/pong.ast", "examples/dungeon/dungeon.ast",
                                    "examples/clowder/clowder.ast", "tests/language/multiline_texts.ast"};

/* The library is disturbed too. */
START_TEST(keeps_the_generated_c)
{
    uint64_t seed = (uint64_t)_i;
    Diagnostics plain = {.arena = test_arena()};
    const char *wanted = generated_c(GAMES[_i], &plain);
    Editing editing = {0};
    EACH (const Source *, source, plain.sources) {
        const char *text = formatted(disturbed(formatted(source->text), IN_LINES, &seed));
        char *path = realpath(source->path, NULL);
        PUSH(test_arena(), editing.drafts, (Draft){string_format(test_arena(), "%s", path), text, strlen(text)});
        free(path);
    }
    Diagnostics drafted = {.arena = test_arena(), .editing = &editing};
    expect_same(generated_c(GAMES[_i], &drafted), wanted, GAMES[_i]);
    ck_assert_str_ne(drafted.sources.items[0]->text, plain.sources.items[0]->text);
}
END_TEST

Suite *make_suite(void)
{
    TCase *tests;
    Suite *suite = suite_with_arena("format", &tests);
    tcase_add_loop_test(tests, lays_out_each_example, 0, COUNT_OF(CASES));
    tcase_add_test(tests, counts_columns_and_not_bytes);
    tcase_add_loop_test(tests, undoes_or_survives_any_disturbance, 0, getenv("EXHAUSTIVE") != NULL ? 100 : 4);
    tcase_add_loop_test(tests, keeps_the_generated_c, 0, COUNT_OF(GAMES));
    return suite;
}
