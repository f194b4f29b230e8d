#include "base/limits.h"
#include "parsed.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *scratch;

static void enter_scratch(void)
{
    const char *parent = getenv("TMPDIR");
    static char path[4096];
    (void)snprintf(path, sizeof path, "%s/asterism-loader-XXXXXX", parent != NULL ? parent : "/tmp");
    scratch = mkdtemp(path);
    ck_assert(scratch != NULL && chdir(scratch) == 0);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status;
    (void)kind;
    (void)place;
    return remove(path);
}

static void remove_scratch(void)
{
    ck_assert(nftw(scratch, remove_entry, 8, FTW_DEPTH | FTW_PHYS) == 0);
}

static void save(const char *path, const char *text)
{
    for (const char *slash = strchr(path, '/'); slash != NULL; slash = strchr(slash + 1, '/'))
        (void)mkdir(string_format(test_arena(), "%.*s", (int)(slash - path), path), 0700);
    FILE *stream = fopen(path, "wb");
    ck_assert(stream != NULL && fputs(text, stream) >= 0 && fclose(stream) == 0);
}

static Parsed load(const char *path)
{
    const char *folders[] = {"first", "second/"};
    Parsed parsed = {.diagnostics = {.arena = test_arena()}};
    parsed.file = load_program(test_arena(), path, (Strings){folders, 2, 0}, &parsed.diagnostics);
    parsed.messages = rendered(&parsed.diagnostics);
    ck_assert((parsed.file == NULL) == (parsed.diagnostics.error_count > 0));
    return parsed;
}

static const SyntaxDeclaration *game_of(Parsed parsed)
{
    ck_assert_str_eq(parsed.messages, "");
    return LAST(parsed.file->declarations);
}

static const char *home_of(Parsed parsed, const SyntaxReference *reference)
{
    return source_locate(&parsed.diagnostics.sources, reference->layer->span.start).source->path;
}

static const char *const PLACES[] = {
    "my game/g.ast",  "my game/heat.ast",    "my game/heat/heat.ast",
    "first/heat.ast", "first/heat/heat.ast", "second/heat.ast",
};

START_TEST(the_nearest_place_wins)
{
    save(PLACES[0], _i == 0 ? "logic heat { }\ngame g { use heat }" : "game g { use heat }");
    for (size_t place = _i == 0 ? 1 : (size_t)_i; place < COUNT_OF(PLACES); place++)
        save(PLACES[place], "logic heat { }");
    Parsed parsed = load(PLACES[0]);
    ck_assert_str_eq(home_of(parsed, game_of(parsed)->as.layer.declarations.items[0]->as.use.logic), PLACES[_i]);
}
END_TEST

START_TEST(a_game_may_have_its_engine_s_name)
{
    save("maze.ast", "game maze: maze { }");
    save("second/maze.ast", "engine maze { }");
    Parsed parsed = load("maze.ast");
    ck_assert_str_eq(home_of(parsed, game_of(parsed)->as.layer.base), "second/maze.ast");
}
END_TEST

START_TEST(a_file_is_read_once_however_it_is_reached)
{
    save("g.ast", "game g: e { use heat; use again = heat }");
    save("first/e.ast", "engine e { use heat }");
    save("heat.ast", "logic heat { }");
    ck_assert(symlink("../heat.ast", "first/heat.ast") == 0);
    Parsed parsed = load("g.ast");
    const SyntaxDeclaration *game = game_of(parsed);
    ck_assert_uint_eq(parsed.diagnostics.sources.count, 3);
    ck_assert_ptr_eq(game->as.layer.base->layer->as.layer.declarations.items[0]->as.use.logic->layer,
                     game->as.layer.declarations.items[1]->as.use.logic->layer);
}
END_TEST

START_TEST(an_included_file_looks_beside_itself_and_sees_its_host_s_layers)
{
    save("g.ast", "logic heat { }\ngame g { include \"parts/a.ast\" }");
    save("parts/a.ast", "include \"b.ast\"\nuse heat");
    save("parts/b.ast", "const B = 1");
    save("b.ast", "const WRONG = 1");
    Parsed parsed = load("g.ast");
    SyntaxDeclarations included = game_of(parsed)->as.layer.declarations.items[0]->as.include.declarations;
    ck_assert_str_eq(included.items[0]->as.include.declarations.items[0]->name.text, "B");
    ck_assert_str_eq(home_of(parsed, included.items[1]->as.use.logic), "g.ast");
}
END_TEST

static const struct {
    const char *game, *other, *message;
} MISTAKES[] = {
    {"game g { use ohter }", "logic other { }", "^ did you mean `other`?"},
    {"logic heat { }\ngame g { use haet }", "", "^ did you mean `heat`?"},
    {"game g: missing { }", "", "g.ast:1:9: error: there is no engine named `missing`"},
    {"game g { use other }", "logic another { }", "`other.ast` does not declare it"},
    {"game g { use other }", "engine other { }", "`other` is an engine, not a logic"},
    {"game g: other { }", "logic other { }", "`other` is a logic, not an engine"},
    {"game g { use other; use b = other }", "logic other { var }", "other.ast:1:19: error: expected a name"},
    {"logic g { use other }", "logic other { use g }", "the circle is g, other, g"},
    {"engine g: g { }", "", "g.ast:1:11: error: engine `g` extends itself"},
    {"logic a { }\ngame a { }", "", "g.ast:2:6: error: this file already declares a logic named `a`"},
    {"var a: int\nvar b: int", "", "g.ast:1:1: error: `var` must be inside a game"},
    {"game g { include \"other\" }", "", "^ did you mean `other.ast`?"},
    {"game g { include \"other.ast\" }", "include \"./other.ast\"", "`./other.ast` includes itself"},
    {"game g { include \"g.ast\" }", "", "`g.ast` includes itself"},
    {"game g { include \"other.ast\"; include \"other.ast\" }", "", "g.ast:1:39: error: `other.ast` is already"},
    {"game g { include \"other.ast\" }", "logic other { }", "declares a logic, so it cannot be included"},
    {"game g { include \".\" }", "", "g.ast:1:18: error: cannot read `.`: Is a directory"},
};

START_TEST(one_mistake_gives_one_message)
{
    save("g.ast", MISTAKES[_i].game);
    save("other.ast", MISTAKES[_i].other);
    Parsed parsed = load("g.ast");
    expect_holds(parsed.messages, MISTAKES[_i].message);
    ck_assert_uint_eq(parsed.diagnostics.error_count, 1);
}
END_TEST

START_TEST(a_missing_main_file_gets_a_suggestion)
{
    save("games/pong.ast", "");
    ck_assert_str_eq(load("games/pnog.ast").messages,
                     "asterismc: error: there is no file `games/pnog.ast`\n  did you mean `pong.ast`?\n");
}
END_TEST

START_TEST(a_file_s_size_is_limited)
{
    const char *blanks = repeated(" ", LIMIT_FILE_BYTES + 1);
    save("g.ast", blanks + 1);
    ck_assert_str_eq(load("g.ast").messages, "");
    save("g.ast", blanks);
    expect_holds(load("g.ast").messages, "`g.ast` is larger than 16 MiB");
}
END_TEST

/* Each logic uses the one before it twice, so following every path would never end. */
static Parsed load_chain(int length, bool is_deepest_first)
{
    Buffer text = {.arena = test_arena()};
    for (int step = 0; step < length; step++) {
        int number = is_deepest_first ? step : length - 1 - step;
        buffer_format(&text, "logic l%d {\n", number);
        if (number > 0)
            buffer_format(&text, "use a = l%d\nuse b = l%d\n", number - 1, number - 1);
        buffer_add(&text, "}\n");
    }
    save("g.ast", buffer_text(&text));
    return load("g.ast");
}

START_TEST(a_chain_of_layers_is_limited_in_either_order)
{
    ck_assert_str_eq(load_chain(LIMIT_FILE_DEPTH, _i == 0).messages, "");
    expect_holds(load_chain(LIMIT_FILE_DEPTH + 1, _i == 0).messages, "can be at most 64 long");
}
END_TEST

Suite *make_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_arena("loader", &tests);
    tcase_add_checked_fixture(tests, enter_scratch, remove_scratch);
    tcase_add_loop_test(tests, the_nearest_place_wins, 0, (int)COUNT_OF(PLACES));
    tcase_add_test(tests, a_game_may_have_its_engine_s_name);
    tcase_add_test(tests, a_file_is_read_once_however_it_is_reached);
    tcase_add_test(tests, an_included_file_looks_beside_itself_and_sees_its_host_s_layers);
    tcase_add_loop_test(tests, one_mistake_gives_one_message, 0, (int)COUNT_OF(MISTAKES));
    tcase_add_test(tests, a_missing_main_file_gets_a_suggestion);
    tcase_add_test(tests, a_file_s_size_is_limited);
    tcase_add_loop_test(tests, a_chain_of_layers_is_limited_in_either_order, 0, 2);
    return suite;
}
