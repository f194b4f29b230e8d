/* Rewriting the source, through the requests that the editor sends. */
#include "base/disk.h"
#include "base/path.h"
#include "cli/edit_requests.h"
#include "driver/words.h"
#include "edit/texts.h"
#include "parsed.h"
#include "seeded.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define ASK(...) answer_request(&session, test_arena(), WORDS(__VA_ARGS__))

static const char KINDS[] =
    "const W = 100\nconst MID = (5.0, 5)\nconst BLUE = #00f\nenum Dir { up, down }\n"
    "struct Hit { power: int = 1, by: text }\nident Pool { max: int }\n"
    "synthesis Box { pos: vec2, n: int, f: float, tint: color, dir: Dir, says: text, map: text\n"
    "  next: Box?, hit: Hit, row: int[3], by_dir: int[Dir]; has life: Pool }\n"
    "synthesis Tag { on: Box }\n";

static EditSession session;
static char folder[64];

static const char *path_of(const char *name)
{
    return path_in(test_arena(), folder, name);
}

static void put(const char *name, const char *text)
{
    ck_assert(disk_write(test_arena(), path_of(name), text, strlen(text), PERMISSION_PLAIN));
}

static const char *content(const char *name)
{
    Buffer text = {.arena = test_arena()};
    ck_assert(disk_read(path_of(name), &text));
    return buffer_text(&text);
}

static void make_folder(void)
{
    (void)snprintf(folder, sizeof folder, "/tmp/asterism edit XXXXXX");
    ck_assert_ptr_nonnull(mkdtemp(folder));
    session =
        (EditSession){.options.path = path_of("g.ast"), .library = path_resolve(test_arena(), path_of("library"))};
    PUSH(test_arena(), session.options.folders, path_of("library"));
    put("kinds.ast", KINDS);
    put("g.ast", "game g {\n  include \"kinds.ast\"\n  include \"level.ast\"\n}\n");
}

static void remove_folder(void)
{
    session_close(&session);
    disk_remove_tree(folder);
}

static void open_level(const char *text)
{
    put("level.ast", text);
    ck_assert_msg(string_equal(ASK("read").items[0], "ok"), "%s", rendered(&session.document.diagnostics));
}

static void expect_level(Strings answer, const char *text)
{
    ck_assert_msg(string_equal(answer.items[0], "ok"), "%s", answer.items[1]);
    ck_assert_str_eq(content("level.ast"), text);
}

static void expect_refusal(Strings answer, const char *reason)
{
    ck_assert_str_eq(answer.items[0], "no");
    expect_holds(answer.items[1], reason);
}

static const struct {
    const char *written, *field, *before, *after, *result;
} VALUES[] = {
    {"pos: (12,  100)", "pos", "(12.0, 100.0)", "(12.0, -3.5)", "pos: (12,  -3.5)"},
    {"pos: (W - 8, 20)", "pos", "(92.0, 20.0)", "(95.0, 20.0)", "pos: (W - 5, 20)"},
    {"pos: (W - 8, 20)", "pos", "(92.0, 20.0)", "(100.0, 21.0)", "pos: (W, 21)"},
    {"pos: (W-8, 20)", "pos", "(92.0, 20.0)", "(102.1, 20.0)", "pos: (W+2.1, 20)"},
    {"pos: (W - 8, 0x14)", "pos", "(0.0, 0.0)", "(95.0, 20.0)", "pos: (W - 5, 0x14)"},
    {"pos: MID", "pos", "(5.0, 5.0)", "(8.0, 3.0)", "pos: MID + (3, -2)"},
    {"pos: MID - 4", "pos", "(1.0, 1.0)", "(4.0, 1.0)", "pos: MID - (1, 4)"},
    {"n: (W) - (8)", "n", "92", "100", "n: (W)"},
    {"n: 2 * (W + 1)", "n", "202", "200", "n: 2 * (W + 1) - 2"},
    {"n: W > 1 ? 2 : 3", "n", "2", "7", "n: (W > 1 ? 2 : 3) + 5"},
    {"n: W - // why\n 8", "n", "92", "100", "n: W - // why\n 0"},
    {"n: 1", "n", "1", "-2147483648", "n: -2147483648"},
    {"f: 1.5", "f", "1.5", "2.0", "f: 2.0"},
    {"f: 1", "f", "1.0", "30000000000.0", "f: 30000000000.0"},
    {"", "pos", "(0.0, 0.0)", "(-5.0, 0.5)", "pos: (-5, 0.5)"},
    {"", "dir", "\"up\"", "\"down\"", "dir: .down"},
    {"dir: Dir.up", "dir", "\"up\"", "\"down\"", "dir: Dir.down"},
    {"n: 1,", "tint", "#00000000", "#ff880080", "n: 1, tint: #ff880080,"},
    {"n: 1", "life.max", "0", "4", "n: 1, life.max: 4"},
    {"next: none", "next", "none", "a", "next: a"},
    {"says: \"a\"", "says", "\"a\"", "\"\\{W\\} \\\"é\\\" \\\\ %s // \\n\"",
     "says: \"\\{W\\} \\\"é\\\" \\\\ %s // \\n\""},
    {"hit: Hit(power: W)", "hit", "[100, \"\"]", "[101, \"x\"]", "hit: Hit(power: W + 1, by: \"x\")"},
    {"", "hit", "[1, \"\"]", "[2, \"\"]", "hit: Hit(power: 2, by: \"\")"},
    {"row: [1, W, 3]", "row", "[1, 100, 3]", "[1, 100, 4]", "row: [1, W, 4]"},
    {"by_dir: [down: 1, up: 2]", "by_dir", "[2, 1]", "[2, 5]", "by_dir: [down: 5, up: 2]"},
    {"map: \"\"\"\n  ##\n  ##\n  \"\"\"", "n", "0", "1", "n: 1, map: \"\"\"\n  ##\n  ##\n  \"\"\""},
};

START_TEST(changes_only_what_differs)
{
    open_level(string_format(test_arena(), "entity a = Box(%s) // mine\n", VALUES[_i].written));
    expect_level(ASK("set", "a", VALUES[_i].field, VALUES[_i].before, VALUES[_i].after),
                 string_format(test_arena(), "entity a = Box(%s) // mine\n", VALUES[_i].result));
}
END_TEST

START_TEST(says_when_it_replaces_an_expression)
{
    open_level("entity a = Box(tint: BLUE)");
    Strings answer = ASK("set", "a", "tint", "#0000ff", "#ff0000");
    expect_level(answer, "entity a = Box(tint: #ff0000)");
    ck_assert_str_eq(answer.items[1], "level.ast:1  a.tint = #ff0000");
    ck_assert_str_eq(answer.items[2], "It replaced `BLUE`");
}
END_TEST

START_TEST(writes_vars_and_expressions)
{
    open_level("var lives: int // left\nentity a = Box(n: 1, f: 2, let says = \"{n}\")\n");
    ASK("set", "", "lives", "0", "3");
    ASK("write", "a", "says", "\"{f}\"");
    expect_level(ASK("write", "a", "n", ""), "var lives: int = 3 // left\nentity a = Box(f: 2, let says = \"{f}\")\n");
    expect_refusal(ASK("set", "a", "says", "\"2\"", "\"x\""), "computed by a `let`");
    ASK("write", "a", "says", " ");
    expect_level(ASK("write", "", "lives", ""), "var lives: int // left\nentity a = Box(f: 2)\n");
}
END_TEST

START_TEST(adds_copies_and_deletes)
{
    open_level("\t/// The first.\r\n\tentity a = Box(n: W) // one\r\n\tentity b = Box(); entity c = Box()");
    ASK("copy", "a", "ä");
    ASK("add", "Tag", "tag");
    expect_level(ASK("delete", "b"), "\t/// The first.\r\n\tentity a = Box(n: W) // one\r\n\tentity ä = Box(n: W)\r\n"
                                     "\tentity c = Box()\r\n\tentity tag = Tag(on: a)");
    expect_refusal(ASK("delete", "a"), "would not compile: level.ast:4");
    ASK("delete", "tag");
    ASK("delete", "ä");
    expect_level(ASK("delete", "a"), "\t// one\r\n\tentity c = Box()\r\n");
}
END_TEST

START_TEST(adds_to_a_game_with_no_entities)
{
    put("g.ast", "game g { synthesis Box { n: int } }");
    open_level("");
    ASK("add", "Box", "box");
    ck_assert_str_eq(content("g.ast"), "game g { synthesis Box { n: int }; entity box = Box() }");
}
END_TEST

START_TEST(refuses_what_would_break_the_game)
{
    const char *level = "entity a = Box(n: 1)\n";
    open_level(level);
    expect_refusal(ASK("write", "a", "n", "WIDTH"), "would not compile: level.ast:1");
    expect_refusal(ASK("write", "a", "n", "1) entity b = Box(n: 2"), "not an expression");
    expect_refusal(ASK("set", "a", "f", "0.0", "inf"), "`f`");
    expect_refusal(ASK("set", "a", "pos", "1", "2"), "cannot be written");
    expect_refusal(ASK("add", "Box", "if"), "not a name");
    expect_refusal(ASK("add", "Box", "b = Box() entity c"), "not a name");
    expect_refusal(ASK("copy", "a", "a"), "already");
    ck_assert_str_eq(content("level.ast"), level);
}
END_TEST

START_TEST(never_overwrites_a_changed_file)
{
    open_level("entity a = Box(n: 1)\n");
    ASK("set", "a", "n", "1", "2");
    put("level.ast", "entity a = Box(n: 7)\n");
    expect_refusal(ASK("set", "a", "n", "2", "3"), "changed on disk");
    expect_refusal(ASK("undo"), "changed on disk");
    ASK("read");
    expect_refusal(ASK("undo"), "changed on disk");
    expect_level(ASK("set", "a", "n", "7", "8"), "entity a = Box(n: 8)\n");
}
END_TEST

START_TEST(never_writes_to_the_library)
{
    const char *engine = "engine e {\n  synthesis Sun { n: int }\n  entity sun = Sun()\n  var day: int\n}\n";
    put("library/e.ast", engine);
    put("g.ast", "game g: e {}");
    session.library = path_resolve(test_arena(), path_of("library"));
    open_level("");
    expect_refusal(ASK("set", "sun", "n", "0", "1"), "library");
    expect_refusal(ASK("set", "", "day", "0", "1"), "library");
    expect_refusal(ASK("delete", "sun"), "library");
    ASK("add", "Sun", "other");
    ck_assert_str_eq(content("library/e.ast"), engine);
    ck_assert_str_eq(content("g.ast"), "game g: e {\n  entity other = Sun()\n}");
}
END_TEST

START_TEST(keeps_a_link_and_permissions)
{
    put("real.ast", "");
    ck_assert(symlink("real.ast", path_of("level.ast")) == 0);
    open_level("entity a = Box(n: 1)");
    ck_assert(chmod(path_of("real.ast"), 0640) == 0);
    ASK("set", "a", "n", "1", "2");
    struct stat status;
    ck_assert(stat(path_of("real.ast"), &status) == 0 && (status.st_mode & 0777) == 0640);
    ck_assert_str_eq(content("real.ast"), "entity a = Box(n: 2)");
}
END_TEST

START_TEST(tells_maps_from_prose)
{
    open_level("entity a = Box(says: \"The floor gave way,\\nand down you went.\", map: \"#.\\n.#\")\n"
               "entity b = Box(map: \"\")\nconst ALL = [\"rg\\ngr\", \"b\"]\n"
               "start { for cells(\"@ #\\n #\", _, c: text) where c == \"$\" { a.n += 1 } }\n");
    ck_assert_str_eq(string_join(test_arena(), ASK("maps"), "|"),
                     "ok|$|a.map|a|#.\n.#|b.map|b||ALL[0]||rg\ngr|ALL[1]||b|start||@ #\n #");
}
END_TEST

START_TEST(paints_only_the_lines_that_changed)
{
    open_level("const M = \"\"\"\r\n\t###  \r\n\t# #\r\n\"\"\"");
    expect_level(ASK("paint", "M", "###\n# #", "###\n#{\"\n #"),
                 "const M = \"\"\"\r\n\t###  \r\n\t#\\{\"\r\n\t #\r\n\"\"\"");
    expect_refusal(ASK("paint", "M", "###\n# #", "#"), "no longer");
    Strings answer = ASK("paint", "M", "###\n#{\"\n #", " ##\n .");
    expect_level(answer, "const M = \"\"\"\r\n\t##\r\n\t.\r\n\"\"\"");
    expect_holds(answer.items[2], "moved left");
}
END_TEST

/* The property: whatever is asked for, the compiler then finds that value there and all else as it was. */

static const Expression *checked_value(const char *owner, const char *name)
{
    Fields fields = document_fields(&session.document, owner);
    EACH (const Field *, field, fields)
        if (string_equal(field->name, name))
            return document_origination(&session.document, owner, field).value;
    ck_abort_msg("no field %s", name);
    return NULL;
}

static const char *random_text(uint64_t *seed)
{
    static const char *const pieces[] = {"\"", "\"", "\\", "{", "}", "\n", "\n", " ", "\t", "#", "é", "世", "n", "%s"};
    Buffer text = {.arena = test_arena()};
    for (uint32_t left = next_sample(seed) % 9; left > 0; left--)
        buffer_add(&text, pieces[next_sample(seed) % COUNT_OF(pieces)]);
    return buffer_text(&text);
}

static void change_at_random(uint64_t *seed)
{
    Arena *arena = test_arena();
    const char *owner = string_format(arena, "%c", 'a' + next_sample(seed) % 3);
    const char *field = (const char *[]){"n", "f", "says", "map"}[next_sample(seed) % 4];
    const Expression *old = checked_value(owner, field);
    int32_t number = (int32_t)(next_sample(seed) % 9) * 25 - 100;
    const char *text = random_text(seed), *before, *after;
    if (field[1] != '\0')
        before = text_literal(arena, old->constant.text), after = text_literal(arena, text);
    else if (field[0] == 'n')
        before = string_format(arena, "%d", old->constant.integer), after = string_format(arena, "%d", number);
    else
        before = string_format(arena, "%.9e", old->constant.real), after = string_format(arena, "%f", number / 10.0);
    Strings answer = ASK("set", owner, field, before, after);
    ck_assert_msg(string_equal(answer.items[0], "ok"), "%s to %s: %s", before, after, answer.items[1]);
    const Expression *new = checked_value(owner, field);
    if (field[1] != '\0')
        ck_assert_str_eq(new->constant.text, text);
    else if (field[0] == 'n')
        ck_assert_int_eq(new->constant.integer, number);
    else
        ck_assert_double_eq_tol(new->constant.real, number / 10.0, 1e-4);
}

static size_t count_of(const char *text, const char *part)
{
    size_t count = 0;
    for (; (text = strstr(text, part)) != NULL; text++)
        count++;
    return count;
}

START_TEST(any_edits_read_back_and_undo)
{
    static const char *const line_breaks[] = {"\n", "\r\n", "\r"};
    const char *mark = _i % 2 ? "\xEF\xBB\xBF" : "", *line_break = line_breaks[_i % 3];
    Strings lines =
        WORDS("entity a = Box() // 1", "entity b = Box(n: W - 8, // 2", "  f: (W / 3), says: \"x\",", ") // 3",
              "entity c = Box(f: -1.5, n: W > 1 ? 2 : 3, map: \"\"\"", "\t#.", "\t.#", "\t\"\"\") // 4", "");
    const char *first = string_format(test_arena(), "%s%s", mark, string_join(test_arena(), lines, line_break));
    open_level(first);
    uint64_t seed = (uint64_t)_i;
    enum { EDITS = 40 };
    for (int edit = 0; edit < EDITS; edit++)
        change_at_random(&seed);
    const char *last = content("level.ast");
    ck_assert(string_starts_with(last, string_format(test_arena(), "%sentity a", mark)));
    for (int comment = 1; comment <= 4; comment++)
        expect_holds(last, string_format(test_arena(), " // %d%s", comment, line_break));
    ck_assert_uint_eq(count_of(last, "\r") + count_of(last, "\n"), count_of(last, line_break) * strlen(line_break));
    for (int edit = 0; edit < EDITS; edit++)
        ASK("undo");
    ck_assert_str_eq(content("level.ast"), first);
    for (int edit = 0; edit < EDITS; edit++)
        ASK("redo");
    ck_assert_str_eq(content("level.ast"), last);
}
END_TEST

Suite *make_suite(void)
{
    TCase *tests;
    Suite *suite = suite_with_arena("edit", &tests);
    tcase_add_checked_fixture(tests, make_folder, remove_folder);
    tcase_set_timeout(tests, 60);
    tcase_add_loop_test(tests, changes_only_what_differs, 0, COUNT_OF(VALUES));
    tcase_add_test(tests, says_when_it_replaces_an_expression);
    tcase_add_test(tests, writes_vars_and_expressions);
    tcase_add_test(tests, adds_copies_and_deletes);
    tcase_add_test(tests, adds_to_a_game_with_no_entities);
    tcase_add_test(tests, refuses_what_would_break_the_game);
    tcase_add_test(tests, never_overwrites_a_changed_file);
    tcase_add_test(tests, never_writes_to_the_library);
    tcase_add_test(tests, keeps_a_link_and_permissions);
    tcase_add_test(tests, tells_maps_from_prose);
    tcase_add_test(tests, paints_only_the_lines_that_changed);
    tcase_add_loop_test(tests, any_edits_read_back_and_undo, 0, 12);
    return suite;
}
