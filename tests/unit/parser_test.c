#include "base/limits.h"
#include "parsed.h"

#include <string.h>

/* Every form of the grammar, in the layout of a dump. */
static const char EVERY_FORM[] =
    "/// A logic.\n"
    "logic heat(Space: type = vec2,\n"
    "  /// Each tick.\n"
    "  loss: int = 1) {\n"
    "  ident Warm {\n"
    "    /// In kelvins.\n"
    "    private degrees: int = 3\n"
    "    near: (Cat | Dog)?[4]\n"
    "    let hot: bool = degrees > 9\n"
    "  }\n"
    "  export event boiled(thing: Warm, size: int = 2)\n"
    "  export channel bar(at: vec2)\n"
    "  extern fn roll(): int\n"
    "  private query hot(w: Warm) = w in Warm, let d = 2 where w.hot order by d desc limit 3\n"
    "}\n"
    "engine kitchen(size: int): house(rooms: size) {\n"
    "  use heat\n"
    "  use water = heat(Space: vec3, Node: Room?) before heat\n"
    "  expose Pot, water.boiled\n"
    "  synthesis Pot {\n"
    "    is water.Warm, Lamp\n"
    "    share degrees\n"
    "    share pos = Sprite.at\n"
    "    has soup: heat.Warm(degrees: 1)\n"
    "    size = (8, 8.5)\n"
    "  }\n"
    "}\n"
    "game g: kitchen {\n"
    "  include \"a b.ast\"\n"
    "  const C: color[2] = [#ff8800, #00000080]\n"
    "  keep var best = 0\n"
    "  enum Tool {\n"
    "    none, axe\n"
    "  }\n"
    "  struct Hit {\n"
    "    power: int = 1\n"
    "  }\n"
    "  capacity Pot = 2 * N\n"
    "  capacity rule water.cool = 9\n"
    "  entity pot = Pot(soup.degrees: 3, let says = \"{best} \\{\")\n"
    "  input one {\n"
    "    go: [key.return, key.1], turn: [axis(key.a, key.d)], idle: []\n"
    "  }\n"
    "  pause heat, water while not true\n"
    "  during best > 0 {\n"
    "    rule a after heat when first boiled(_: Pot | Pan, 2) {\n"
    "      return\n"
    "    }\n"
    "    show b if false {\n"
    "      emit bar((0, 0))\n"
    "    }\n"
    "  }\n"
    "  override reaction water.warm(): int {\n"
    "    let p = spawn Pot() else {\n"
    "      return sum(x.y for x in 0..3)\n"
    "    }\n"
    "    spawn Pot() else {\n"
    "      despawn p\n"
    "    }\n"
    "  }\n"
    "  start {\n"
    "    var n: int\n"
    "    while n < 3 {\n"
    "      n /= 2\n"
    "      break\n"
    "    }\n"
    "    if let p = target {\n"
    "      f(none)\n"
    "    } else if n == 1 {\n"
    "      a.b[0] = spawn Pot()\n"
    "    } else {\n"
    "      let m: float = 1\n"
    "    }\n"
    "    for first p in Pot {\n"
    "      continue\n"
    "    } else {\n"
    "    }\n"
    "    match tool {\n"
    "      .none, Tool.axe {\n"
    "      }\n"
    "      _ {\n"
    "      }\n"
    "    }\n"
    "  }\n"
    "  always safe: best >= 0\n"
    "  goal won: best != 0 or n <= 1\n"
    "  test \"it \\\"works\\\"\" {\n"
    "    hold one.turn = -1\n"
    "    tick\n"
    "    tick 2\n"
    "    release one.turn\n"
    "    expect n % 2 == 1 ? a : b\n"
    "  }\n"
    "}\n";

START_TEST(every_form_reaches_the_tree)
{
    const char *dump = dump_of(EVERY_FORM);
    size_t same = 0;
    while (dump[same] != '\0' && dump[same] == EVERY_FORM[same])
        same++;
    ck_assert_msg(dump[same] == EVERY_FORM[same], "the dump differs from here: %.200s", dump + same);
}
END_TEST

/* Two ways to write one tree. */
typedef struct Pair {
    const char *written, *plain;
} Pair;

static const Pair BRACKETS[] = {
    {"(a or (b and (not (c == (d..(e | (f + (g * (-h)))))))))", "a or b and not c == d..e | f + g * -h"},
    {"(((((-a) % b) - c) | d)..e) < f", "-a % b - c | d..e < f"},
    {"(a or b) ? c : (d ? e : f)", "a or b ? c : d ? e : f"},
    {"(a ? b : c) ? d : e", "(a ? b : c) ? d : e"},
    {"(a - b) - (c - d)", "a - b - (c - d)"},
    {"(a < b) == (not c)", "(a < b) == (not c)"},
    {"-(a.b[0](c)) + (-a).b", "-a.b[0](c) + (-a).b"},
    {"- -a--2147483648", "-(-a) - -2147483648"},
    {"1 .. .up", "1 .. .up"},
    {"f(1,2,) + [1,2,][0] + (1,2,)", "f(1, 2) + [1, 2][0] + (1, 2)"},
    {"(1e2, 0.10, 1e20, 0x10, 1.5e-7)", "(100.0, 0.1, 1e+20, 16, 1.5e-07)"},
};

START_TEST(only_needed_brackets_are_written)
{
    ck_assert_str_eq(syntax_expression_text(test_arena(), expression_of(BRACKETS[_i].written)), BRACKETS[_i].plain);
    ck_assert_str_eq(syntax_expression_text(test_arena(), expression_of(BRACKETS[_i].plain)), BRACKETS[_i].plain);
}
END_TEST

static const Pair LINE_ENDS[] = {
    {"start\n{\nif a\n{\n}\nelse\n{ b() }\n}", "start { if a { } else { b() } }"},
    {"start { a =\nb +\nc and\nnot\nd }", "start { a = b + c and not d }"},
    {"start { a = b\n? c\n: d\na = b ?\nc :\nd }", "start { a = b ? c : d; a = b ? c : d }"},
    {"start { f(a\n+ b\n, [c\n]\n) }", "start { f(a + b, [c]) }"},
    {"start { a = b\n-c\n(d)\n[e]\n.f }", "start { a = b; -c; (d); [e]; .f }"},
    {"start { return\na }", "start { return; a }"},
    {"rule r\nwhen a in A,\nb in B\nwhere c\norder by d\nlimit 2\n{ }",
     "rule r when a in A, b in B where c order by d limit 2 { }"},
    {"ident I { a: A?\nb: B?, c: int\norder: int\nlimit: int }",
     "ident I { a: A?; b: B?; c: int; order: int; limit: int }"},
    {"synthesis S { is A,\nB\nshare a, b, }", "synthesis S { is A, B; share a; share b }"},
    {"var a: Cat | Dog?\nenum E { a\nb, }", "var a: (Cat | Dog)?; enum E { a, b }"},
};

START_TEST(a_line_end_ends_only_what_is_complete)
{
    ck_assert_str_eq(dump_of(LINE_ENDS[_i].written), dump_of(LINE_ENDS[_i].plain));
}
END_TEST

static const char *const FREE_WORDS[] = {
    "after",    "always", "any",   "before",  "by",        "capacity", "channel", "const", "count", "desc", "during",
    "engine",   "entity", "enum",  "event",   "export",    "expose",   "extern",  "first", "fn",    "game", "goal",
    "has",      "hold",   "ident", "include", "input",     "is",       "keep",    "limit", "logic", "max",  "min",
    "override", "order",  "pause", "private", "query",     "reaction", "release", "rule",  "share", "show", "start",
    "state",    "struct", "sum",   "switch",  "synthesis", "test",     "tick",    "use",   "value", "void", "zip",
    "int",      "do",     "case",  "elif",    "new",       "tap",
};

static const char *with_name(const char *pattern, const char *name)
{
    Buffer output = {.arena = test_arena()};
    for (; *pattern != '\0'; pattern++)
        buffer_add_bytes(&output, *pattern == '$' ? name : pattern, *pattern == '$' ? strlen(name) : 1);
    return buffer_text(&output);
}

START_TEST(a_word_that_is_not_reserved_names_anything)
{
    const char *pattern =
        "var $: $ = $\nuse $ = $ before $\ncapacity $ = $\nsynthesis $ {\n  is $\n  $: $\n"
        "  private $: $\n  $ = $\n}\nrule $ after $ when $ in $ where $ order by $ desc limit $ {\n}\n"
        "test \"t\" {\n  $ = $\n  $.$ += $\n  $[$] = $($: $)\n  for first $ in $ {\n  }\n"
        "  for $($) {\n  }\n  hold $.$ = $\n}\n";
    const char *source = with_name(pattern, FREE_WORDS[_i]);
    ck_assert_str_eq(dump_of(source), source);
}
END_TEST

START_TEST(tick_is_a_statement_only_in_a_test)
{
    Parsed parsed = parse_text("test \"t\" { if a { tick (2) } }\nstart { tick (2) }");
    SyntaxDeclaration **declarations = parsed.file->declarations.items;
    ck_assert(declarations[0]->as.body.items[0]->as.branch.then.items[0]->kind == SYNTAX_TICK);
    ck_assert(declarations[1]->as.body.items[0]->kind == SYNTAX_EXPRESSION);
}
END_TEST

static const char *text_of(const SyntaxFile *file, Span span)
{
    return string_format(test_arena(), "%.*s", (int)(span.end - span.start),
                         file->source->text + (span.start - file->source->base));
}

START_TEST(spans_cover_what_was_written)
{
    const SyntaxFile *file = parse_text("\n private rule r when b in B  { x = (1 + 2) * f(a.b: 3) // c\n }\n").file;
    const SyntaxDeclaration *rule = file->declarations.items[0];
    const SyntaxStatement *statement = rule->as.rule.body.items[0];
    const SyntaxExpression *call = statement->as.assign.value->as.binary.right;
    ck_assert_str_eq(text_of(file, rule->span), "private rule r when b in B  { x = (1 + 2) * f(a.b: 3) // c\n }");
    ck_assert_str_eq(text_of(file, rule->as.rule.query->span), "b in B");
    ck_assert_str_eq(text_of(file, statement->span), "x = (1 + 2) * f(a.b: 3)");
    ck_assert_str_eq(text_of(file, statement->as.assign.value->span), "(1 + 2) * f(a.b: 3)");
    ck_assert_str_eq(text_of(file, call->as.call.arguments->items.items[0]->name.span), "a.b");
}
END_TEST

START_TEST(parsing_goes_on_after_each_mistake)
{
    Parsed parsed = parse_text("game g {\n"
                               "  enum E { a b }\n"
                               "  ident I { x int\n y: int }\n"
                               "  start {\n"
                               "    before()\n"
                               "    if a = 1 {\n skipped(1 2)\n }\n"
                               "    match a { 1 2 { } }\n"
                               "    after()\n"
                               "  }\n"
                               "}\n");
    ck_assert_uint_eq(parsed.diagnostics.error_count, 4);
    ck_assert_str_eq(parsed.dump, dump_of("game g { ident I { y: int }; start { before(); after() } }"));
}
END_TEST

static const struct {
    const char *source, *message;
} MISTAKES[] = {
    {"game g {\n  rule a {\n    f()\n  rule b {\n  }\n}\n", "2:10: error: this `{` is never closed"},
    {"game g {\n  rule a {\n    if x {\n      f()\n  }\n}\n", "3:10: error: this `{` is never closed"},
    {"game g {\n  rule a {\n  }\n", "1:8: error: this `{` is never closed"},
    {"game g {\n  rule a {\n    if x\n      f()\n    }\n  }\n}\n", "5:5: error: this `}` closes nothing"},
    {"start {\n  f(1\n  g(2)\n}\n", "2:4: error: this `(` is never closed"},
    {"start { f(1)) }", "1:13: error: this `)` closes nothing"},
    {"start { if a\n and b { } }", "2:2: error: a line cannot begin with `and`"},
    {"start { a = b ? c }", "1:19: error: expected `:`, found `}`"},
    {"start { for b Ball { } }", "1:15: error: expected `in`, `{` or `,`, found `Ball`"},
    {"start { f(1 2) }", "1:13: error: expected `)` or `,`, found `2`"},
    {"var a:", "1:7: error: expected a type, found the end of the file"},
    {"rule a.b { }", "1:6: error: only an `override` can name `a.b`"},
    {"private private var a: int", "1:1: error: `private` is written twice"},
    {"extern fn f() { }", "1:11: error: `extern fn f` cannot have a body"},
    {"const A = [.up: 1]", "1:12: error: the label before a `:` must be a name"},
    {"const A = [i in 0..3]", "1:12: error: an array lists values"},
    {"test \"{1}\" { }", "1:6: error: this text cannot hold a `{ }` value"},
    {"game g(n: int) { }", "1:8: error: a game has no parameters"},
    {"logic a: b { }", "1:10: error: a logic cannot extend `b`"},
};

START_TEST(one_mistake_gives_one_message)
{
    expect_one_error(parse_text(MISTAKES[_i].source), MISTAKES[_i].message);
}
END_TEST

START_TEST(a_bad_definition_is_reported_under_its_label)
{
    Diagnostics diagnostics = {.arena = test_arena()};
    ck_assert_ptr_null(parse_expression(test_arena(), "-D N", "1 2", &diagnostics));
    ck_assert_ptr_null(parse_expression(test_arena(), "-D M", "", &diagnostics));
    expect_holds(rendered(&diagnostics), "-D N:1:3: error: expected nothing more, found `2`");
    expect_holds(rendered(&diagnostics), "-D M:1:1: error: expected a value, found nothing more");
}
END_TEST

START_TEST(a_name_is_one_word_and_nothing_else)
{
    static const char *const OTHERS[] = {"", "run ", " run", "(run)", "run // fast", "run\n", "a.b", "2nd", "while"};
    ck_assert_str_eq(parse_name(test_arena(), "run"), "run");
    ck_assert_str_eq(parse_name(test_arena(), "cafe\u0301"), "caf\u00e9");
    for (size_t at = 0; at < COUNT_OF(OTHERS); at++)
        ck_assert_msg(parse_name(test_arena(), OTHERS[at]) == NULL, "`%s` was taken for a name", OTHERS[at]);
}
END_TEST

/* `before`, `most` times `open`, `middle`, `most` times `close`, `after` is the deepest that parses. */
static const struct {
    const char *before, *open, *middle, *close, *after;
    size_t most;
} DEPTHS[] = {
    {"const A = ", "1 + ", "1", "", "", LIMIT_EXPRESSION_DEPTH - 1},
    {"const A = ", "not ", "a", "", "", LIMIT_EXPRESSION_DEPTH - 1},
    {"const A = ", "a ? b : ", "c", "", "", LIMIT_EXPRESSION_DEPTH - 1},
    {"const A = ", "f(", "1", ")", "", LIMIT_EXPRESSION_DEPTH - 1},
    {"const A = ", "", "a", ".b", "", LIMIT_EXPRESSION_DEPTH - 1},
    {"const A = ", "(", "1", ")", "", LIMIT_EXPRESSION_DEPTH},
    {"var a: ", "", "int", "[2]", "", LIMIT_EXPRESSION_DEPTH - 1},
    {"start { ", "if a { ", "", " }", " }", LIMIT_BRACE_DEPTH - 1},
    {"start { ", "if a { } else ", "{ f() }", "", " }", LIMIT_STATEMENT_DEPTH},
};

START_TEST(depth_is_limited)
{
    const size_t counts[] = {DEPTHS[_i].most, DEPTHS[_i].most + 1, 50000};
    for (size_t index = 0; index < COUNT_OF(counts); index++) {
        Parsed parsed = parse_text(string_format(test_arena(), "%s%s%s%s%s", DEPTHS[_i].before,
                                                 repeated(DEPTHS[_i].open, counts[index]), DEPTHS[_i].middle,
                                                 repeated(DEPTHS[_i].close, counts[index]), DEPTHS[_i].after));
        ck_assert_uint_eq(parsed.diagnostics.error_count, index > 0);
        expect_holds(parsed.messages, index > 0 ? " deep" : "");
    }
}
END_TEST

static size_t draw(uint64_t *seed, size_t range)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(*seed >> 33U) % range;
}

/* Moves, drops or repeats a stretch of the text. */
static const char *damaged(const char *text, uint64_t *seed)
{
    size_t size = strlen(text);
    size_t cut = draw(seed, size - 20);
    size_t from = draw(seed, size - 20);
    int inserted = (int)draw(seed, 12);
    size_t dropped = draw(seed, 12);
    return string_format(test_arena(), "%.*s%.*s%s", (int)cut, text, inserted, text + from, text + cut + dropped);
}

START_TEST(damaged_source_is_refused_or_survives_a_dump)
{
    uint64_t seed = (uint64_t)_i + 1;
    size_t accepted = 0;
    for (int turn = 0; turn < 250; turn++) {
        const char *source = damaged(EVERY_FORM, &seed);
        Parsed parsed = parse_text(turn % 2 == 0 ? source : damaged(damaged(source, &seed), &seed));
        if (parsed.diagnostics.error_count > 0) {
            ck_assert(string_starts_with(parsed.messages, "t.ast:"));
            continue;
        }
        accepted++;
        ck_assert_msg(string_equal(dump_of(parsed.dump), parsed.dump), "turn %d changed", turn);
    }
    ck_assert(accepted > 0 && accepted < 250);
}
END_TEST

Suite *make_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_arena("parser", &tests);
    tcase_add_test(tests, every_form_reaches_the_tree);
    tcase_add_loop_test(tests, only_needed_brackets_are_written, 0, (int)COUNT_OF(BRACKETS));
    tcase_add_loop_test(tests, a_line_end_ends_only_what_is_complete, 0, (int)COUNT_OF(LINE_ENDS));
    tcase_add_loop_test(tests, a_word_that_is_not_reserved_names_anything, 0, (int)COUNT_OF(FREE_WORDS));
    tcase_add_test(tests, tick_is_a_statement_only_in_a_test);
    tcase_add_test(tests, spans_cover_what_was_written);
    tcase_add_test(tests, parsing_goes_on_after_each_mistake);
    tcase_add_loop_test(tests, one_mistake_gives_one_message, 0, (int)COUNT_OF(MISTAKES));
    tcase_add_test(tests, a_bad_definition_is_reported_under_its_label);
    tcase_add_test(tests, a_name_is_one_word_and_nothing_else);
    tcase_add_loop_test(tests, depth_is_limited, 0, (int)COUNT_OF(DEPTHS));
    tcase_add_loop_test(tests, damaged_source_is_refused_or_survives_a_dump, 0, 8);
    return suite;
}
