/* The parts of the command line that need no file and no other program. */
#include "suite.h"

#include "cli/arguments.h"
#include "cli/depfile.h"
#include "driver/toolchain.h"
#include "driver/words.h"

#include <string.h>

static Arena arena;

static void free_arena(void)
{
    arena_free(&arena);
}

static Strings split(const char *text)
{
    Strings words = {0};
    ck_assert(words_split(&arena, text, &words));
    return words;
}

static const char *joined(Strings words)
{
    return string_join(&arena, words, "|");
}

static Arguments parse(const char *line)
{
    Arguments arguments;
    ck_assert_pstr_eq(arguments_parse(&arena, split(line), &arguments), NULL);
    return arguments;
}

static const char *const SPLITS[][2] = {
    {" \t\n", ""},
    {"  ccache\tgcc  -O2 ", "ccache|gcc|-O2"},
    {"-I'a b' -I\"c d\" -Ie\\ f", "-Ia b|-Ic d|-Ie f"},
    {"a '' b", "a||b"},
    {"'a\\' \"b\\\"c\\d\"", "a\\|b\"c\\d"},
    {"\"it's\" '\"'", "it's|\""},
    {"$HOME `a` *;", "$HOME|`a`|*;"},
    {"end\\", "end\\"},
};

START_TEST(words_are_split_as_a_shell_would)
{
    ck_assert_str_eq(joined(split(SPLITS[_i][0])), SPLITS[_i][1]);
}
END_TEST

START_TEST(an_open_quote_is_refused)
{
    Strings words = {0};
    ck_assert(!words_split(&arena, "a 'b", &words));
    ck_assert(!words_split(&arena, "\"b\\\"", &words));
}
END_TEST

START_TEST(flags_that_change_results_are_known)
{
    Strings harmful = split("-ffast-math --fast-math -Ofast -funsafe-math-optimizations -ffp-contract=fast "
                            "-ffp-contract=on -mfpmath=387 -mfpmath=sse+387 -ffinite-math-only -ffp-model=fast "
                            "-fsingle-precision-constant -fdenormal-fp-math=preserve-sign");
    Strings harmless = split("-O3 -march=native -fno-fast-math -ffp-contract=off -mfpmath=sse -fno-math-errno "
                             "-fdenormal-fp-math=ieee -DNAME=-ffast-math -fsigned-zeros");
    EACH (const char *, flag, harmful)
        ck_assert_msg(flag_changes_results(flag), "%s is allowed", flag);
    EACH (const char *, flag, harmless)
        ck_assert_msg(!flag_changes_results(flag), "%s is refused", flag);
}
END_TEST

START_TEST(a_depfile_escapes_what_make_would_read)
{
    Buffer rules = {.arena = &arena};
    ck_assert_ptr_null(depfile_format(WORDS("a b.c", "5%.h"), WORDS("#$:%.ast", "x\\ y\\z"), &rules));
    ck_assert_str_eq(buffer_text(&rules), "a\\ b.c 5\\%.h: \\\n  \\#$$\\:%.ast \\\n  x\\\\\\ y\\z\n"
                                          "\n\\#$$\\:\\%.ast:\n\nx\\\\\\ y\\z:\n");
}
END_TEST

START_TEST(a_depfile_refuses_what_it_cannot_escape)
{
    Buffer rules = {.arena = &arena};
    ck_assert_pstr_eq(depfile_format(WORDS("a.c"), WORDS("a.ast", "b\nc.ast"), &rules), "b\nc.ast");
    ck_assert_pstr_eq(depfile_format(WORDS("a;b.c"), WORDS("a.ast"), &rules), "a;b.c");
}
END_TEST

START_TEST(values_may_be_attached_or_apart)
{
    Arguments arguments = parse("emit -Ione -I two game.ast -DA=1 -D B=2 --prefix=p -oout -O0");
    ck_assert_str_eq(joined(arguments.compile.folders), "one|two");
    ck_assert_str_eq(joined(arguments.compile.defines), "A=1|B=2");
    ck_assert_str_eq(joined(arguments.files), "game.ast");
    ck_assert_str_eq(arguments.compile.prefix, "p");
    ck_assert_str_eq(arguments.output, "out");
    ck_assert(arguments.compile.plain_plan);
}
END_TEST

START_TEST(run_passes_on_what_is_not_its_own)
{
    Arguments arguments = parse("run --ticks 5 game.ast host.c -O0 --screenshot=a.o --other value -- -O0");
    ck_assert_str_eq(joined(arguments.files), "game.ast");
    ck_assert_str_eq(joined(arguments.host_files), "host.c");
    ck_assert_str_eq(joined(arguments.player_words), "--ticks|5|--screenshot|a.o|--other|value|-O0");
    ck_assert(arguments.screenshot && !arguments.headless);
}
END_TEST

START_TEST(a_file_may_start_with_a_dash)
{
    Arguments arguments = parse("test -- -a.ast -b.c");
    ck_assert_str_eq(joined(arguments.files), "-a.ast");
    ck_assert_str_eq(joined(arguments.host_files), "./-b.c");
}
END_TEST

static const char *const MISTAKES[][2] = {
    {"pong.ast", "asterismc run pong.ast"},
    {"build a.ast b.ast", "takes one game"},
    {"build a.ast -o", "needs a value"},
    {"build a.ast -o ''", "needs a value"},
    {"build a.ast --dot", "only after these commands: explain"},
    {"check a.ast -D N", "NAME=VALUE"},
    {"check a.ast --disable guess", "no pass `guess`"},
    {"emit a.ast --prefix 9lives", "not a C name"},
    {"emit a.ast --depfile-target a", "needs `--depfile`"},
    {"dump a.ast", "a file is missing"},
};

START_TEST(a_mistake_is_named)
{
    Arguments arguments;
    const char *mistake = arguments_parse(&arena, split(MISTAKES[_i][0]), &arguments);
    ck_assert_msg(mistake != NULL && strstr(mistake, MISTAKES[_i][1]) != NULL, "`%s` gave: %s", MISTAKES[_i][0],
                  mistake != NULL ? mistake : "nothing");
}
END_TEST

Suite *make_suite(void)
{
    TCase *tests = tcase_create("cli");
    tcase_add_checked_fixture(tests, NULL, free_arena);
    tcase_add_loop_test(tests, words_are_split_as_a_shell_would, 0, COUNT_OF(SPLITS));
    tcase_add_test(tests, an_open_quote_is_refused);
    tcase_add_test(tests, flags_that_change_results_are_known);
    tcase_add_test(tests, a_depfile_escapes_what_make_would_read);
    tcase_add_test(tests, a_depfile_refuses_what_it_cannot_escape);
    tcase_add_test(tests, values_may_be_attached_or_apart);
    tcase_add_test(tests, run_passes_on_what_is_not_its_own);
    tcase_add_test(tests, a_file_may_start_with_a_dash);
    tcase_add_loop_test(tests, a_mistake_is_named, 0, COUNT_OF(MISTAKES));
    Suite *suite = suite_create("cli");
    suite_add_tcase(suite, tests);
    return suite;
}
