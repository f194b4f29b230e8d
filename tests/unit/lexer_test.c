#include "base/limits.h"
#include "parsed.h"

#include <string.h>

static const struct {
    const char *source;
    int32_t value;
} INTS[] = {
    {"0", 0},
    {"007", 7},
    {"1_000", 1000},
    {"0x1F", 31},
    {"0Xe_0", 224},
    {"2147483647", INT32_MAX},
    {"-2147483648", INT32_MIN},
};

START_TEST(ints)
{
    const SyntaxExpression *literal = expression_of(INTS[_i].source);
    ck_assert(literal->kind == SYNTAX_INT);
    ck_assert_int_eq(literal->as.integer, INTS[_i].value);
}
END_TEST

static const struct {
    const char *source;
    float value;
} FLOATS[] = {
    {"0.1", 0.1F},
    {"1e6", 1e6F},
    {"2.5E-3", 2.5e-3F},
    {"1_0.2_5", 10.25F},
    {"0.0e9", 0.0F},
    {"1e-45", 1e-45F},
    /* Just above a midpoint, which rounding to a double first would land on. */
    {"16777217.0000000001", 16777218.0F},
};

START_TEST(floats)
{
    const SyntaxExpression *literal = expression_of(FLOATS[_i].source);
    ck_assert(literal->kind == SYNTAX_FLOAT);
    ck_assert(literal->as.real == FLOATS[_i].value);
}
END_TEST

START_TEST(colours)
{
    ck_assert_uint_eq(expression_of("#f80")->as.color, 0xFF8800FFU);
    ck_assert_uint_eq(expression_of("#12aBcd")->as.color, 0x12ABCDFFU);
    ck_assert_uint_eq(expression_of("#fe345678")->as.color, 0xFE345678U);
}
END_TEST

static const struct {
    const char *source, *value;
} TEXTS[] = {
    {"\"\"", ""},
    {"\" a // b } \"", " a // b } "},
    {"\"\\n\\t\\\"\\\\n\\{\\}\"", "\n\t\"\\n{}"},
    {"\"\"\"\"\"\"", ""},
    {"\"\"\" one \"line\" \"\"\"", " one \"line\" "},
    {"\"\"\"\n\"\"\"", ""},
    {"\"\"\"\n    a\n      b\n  \"\"\"", "a\n  b"},
    {"\"\"\"\n   a\n  b\n      \"\"\"", " a\nb"},
    {"\"\"\"  \n\n  a \t\n \n\n  b\n\n\"\"\"", "\na\n\n\nb\n"},
    {"\"\"\"\r\n\t\ta \r\n\t\t b\r\n\t\"\"\"", "a\n b"},
    {"\"\"\"a\n   b\n   c\"\"\"", "a\nb\nc"},
    {"\"\"\"\n  \\ta\\t\n  b\\n\n\"\"\"", "\ta\t\nb\n"},
};

START_TEST(texts)
{
    const SyntaxExpression *literal = expression_of(TEXTS[_i].source);
    ck_assert(literal->kind == SYNTAX_TEXT);
    ck_assert_str_eq(literal->as.text, TEXTS[_i].value);
}
END_TEST

START_TEST(interpolation_nests)
{
    const SyntaxExpression *text = expression_of("\"a{x}{f(\"}{y}\")} b\"");
    ck_assert(text->kind == SYNTAX_TEMPLATE && text->as.parts.count == 4);
    ck_assert_str_eq(text->as.parts.items[0]->as.text, "a");
    ck_assert_str_eq(text->as.parts.items[1]->as.name.text, "x");
    ck_assert_str_eq(syntax_expression_text(test_arena(), text->as.parts.items[2]), "f(\"}{y}\")");
    ck_assert_str_eq(text->as.parts.items[3]->as.text, " b");
}
END_TEST

START_TEST(a_value_counts_as_a_line_s_content)
{
    const SyntaxExpression *text = expression_of("\"\"\"\n    a {x}  \n  {y} b\n\"\"\"");
    ck_assert_str_eq(syntax_expression_text(test_arena(), text), "\"  a {x}\\n{y} b\"");
}
END_TEST

START_TEST(names_come_in_any_script_and_one_normal_form)
{
    static const char *const NAMES[] = {"猫", "жизнь_2", "गति", "_x", "می\u200cرود", "iffy", "caf\u00e9"};
    for (size_t index = 0; index < COUNT_OF(NAMES); index++)
        ck_assert_str_eq(expression_of(NAMES[index])->as.name.text, NAMES[index]);
    ck_assert_str_eq(expression_of("cafe\u0301")->as.name.text, "caf\u00e9");
}
END_TEST

static const char *saved_with(const char *text, const char *line_end, const char *indent)
{
    Buffer output = {.arena = test_arena()};
    for (; *text != '\0'; text++)
        if (*text == '\n' || *text == '>')
            buffer_add(&output, *text == '\n' ? line_end : indent);
        else
            buffer_add_bytes(&output, text, 1);
    return buffer_text(&output);
}

START_TEST(how_a_file_is_saved_does_not_change_its_tree)
{
    const char *game = "/// One. \n///\n/// Two.\ngame g { // note\n>const M = \"\"\"\n>>#.\n>> #\n>>\"\"\"\n"
                       ">rule r\n>>when b in B {\n>>b.x = 1 +\n>>>2\n>}\n}";
    const char *clean = dump_of(saved_with(game, "\n", "  "));
    expect_holds(clean, "/// One.\n///\n/// Two.\ngame g {\n  const M = \"#.\\n #\"\n");
    ck_assert_str_eq(dump_of(saved_with(game, "\r\n", "\t")), clean);
    ck_assert_str_eq(dump_of(saved_with(game, "\r", "    ")), clean);
    ck_assert_str_eq(dump_of(string_format(test_arena(), "\xEF\xBB\xBF%s\n\n", saved_with(game, "\n", "\t"))), clean);
}
END_TEST

START_TEST(a_doc_comment_belongs_to_what_follows_its_line)
{
    Parsed parsed = parse_text("//// rule\nvar a: int /// beside\nvar b: int\n/// Kept.\n// aside\nkeep var c: int");
    SyntaxDeclaration **declarations = parsed.file->declarations.items;
    ck_assert(declarations[0]->doc == NULL && declarations[1]->doc == NULL);
    ck_assert_str_eq(declarations[2]->doc, "Kept.");
    ck_assert_uint_eq(parsed.file->comments.count, 4);
}
END_TEST

static const struct {
    const char *source, *message;
} MISTAKES[] = {
    {"const A = 2147483648", "1:11: error: this number is too large for an `int`"},
    {"const A = 1 -2147483648", "1:14: error: this number is too large for an `int`"},
    {"const A = 0xFFFFFFFFFFFFFFFFFF", "1:11: error: this number is too large for an `int`"},
    {"const A = 1e39", "1:11: error: this number is too large for a `float`"},
    {"const A = 1e-60", "1:11: error: this number is too close to zero"},
    {"const A = 1__0", "1:11: error: `1__0` is not a number"},
    {"const A = 0x", "1:11: error: `0x` is not a number"},
    {"const A = #12345", "1:11: error: `#12345` is not a colour"},
    {"const A = f(\"a)\nconst B = 1", "1:13: error: this text is not closed on its line"},
    {"const A = \"a\\", "1:13: error: `\\` is not an escape"},
    {"const A = \"\"\"\n a\n", "1:11: error: this text is never closed"},
    {"const A = \"{f(\"}\"\nconst B = 1", "1:12: error: this `{` in a text has no `}`"},
    {"const A = \"\"\"\n #{ #\n\"\"\"", "2:3: error: this `{` in a text has no `}`"},
    {"const A = \"\"\"\n\ta\n  b\n\"\"\"", "1:11: error: some lines of this text are indented with tabs"},
    {"// caf\xE9\n// \xE9\xE9", "1:7: error: this file is not UTF-8: it has the byte 0xE9"},
    {"const A = \"\xED\xA0\x80\"", "1:12: error: this file is not UTF-8"},
    {"const A = \"\xC0\xAF\"", "1:12: error: this file is not UTF-8"},
    {"\xFF\xFEg", "1:1: error: this file is UTF-16"},
    {"const A\u00A0= 1", "1:8: error: there is an invisible character here, U+00A0"},
    {"const A = 2 × 3", "1:13: error: `×` (U+00D7) has no meaning here"},
    {"start { /* a\n b }", "1:9: error: there are no `/* */` comments"},
};

START_TEST(one_mistake_gives_one_message)
{
    expect_one_error(parse_text(MISTAKES[_i].source), MISTAKES[_i].message);
}
END_TEST

START_TEST(a_nul_does_not_end_the_file_silently)
{
    expect_one_error(parse_bytes("game g { }\0x\0", 13), "1:11: error: this file holds a NUL byte");
}
END_TEST

START_TEST(names_and_nested_texts_have_limits)
{
    ck_assert_uint_eq(strlen(expression_of(repeated("n", LIMIT_NAME_BYTES))->as.name.text), LIMIT_NAME_BYTES);
    expect_one_error(parse_text(string_format(test_arena(), "var %s: int", repeated("n", LIMIT_NAME_BYTES + 1))),
                     "1:5: error: a name can be at most 255 bytes");
    for (size_t depth = LIMIT_TEXT_DEPTH; depth <= LIMIT_TEXT_DEPTH + 1; depth++) {
        const char *source =
            string_format(test_arena(), "const A = %s1%s", repeated("\"{", depth), repeated("}\"", depth));
        ck_assert_uint_eq(parse_text(source).diagnostics.error_count, depth - LIMIT_TEXT_DEPTH);
    }
}
END_TEST

Suite *make_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_arena("lexer", &tests);
    tcase_add_loop_test(tests, ints, 0, (int)COUNT_OF(INTS));
    tcase_add_loop_test(tests, floats, 0, (int)COUNT_OF(FLOATS));
    tcase_add_test(tests, colours);
    tcase_add_loop_test(tests, texts, 0, (int)COUNT_OF(TEXTS));
    tcase_add_test(tests, interpolation_nests);
    tcase_add_test(tests, a_value_counts_as_a_line_s_content);
    tcase_add_test(tests, names_come_in_any_script_and_one_normal_form);
    tcase_add_test(tests, how_a_file_is_saved_does_not_change_its_tree);
    tcase_add_test(tests, a_doc_comment_belongs_to_what_follows_its_line);
    tcase_add_loop_test(tests, one_mistake_gives_one_message, 0, (int)COUNT_OF(MISTAKES));
    tcase_add_test(tests, a_nul_does_not_end_the_file_silently);
    tcase_add_test(tests, names_and_nested_texts_have_limits);
    return suite;
}
