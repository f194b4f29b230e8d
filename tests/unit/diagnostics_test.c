#include "base/limits.h"
#include "parsed.h"

#include <string.h>

static Diagnostics about(const char *text)
{
    Diagnostics diagnostics = {.arena = test_arena()};
    source_add(test_arena(), &diagnostics.sources, "t.ast", text, strlen(text));
    return diagnostics;
}

static Span span_of(const Diagnostics *diagnostics, const char *part)
{
    const Source *source = diagnostics->sources.items[0];
    uint32_t start = source->base + (uint32_t)(strstr(source->text, part) - source->text);
    return (Span){start, start + (uint32_t)strlen(part)};
}

static const char *shown(const char *text, const char *part)
{
    Diagnostics diagnostics = about(text);
    report_error(&diagnostics, span_of(&diagnostics, part), "wrong");
    return rendered(&diagnostics);
}

START_TEST(a_message_has_its_place_its_line_and_its_cure)
{
    Diagnostics diagnostics = about("\n\n  ship.sheild -= 10\r\n");
    const char *fields[] = {"hull", "shield"};
    report_error(&diagnostics, span_of(&diagnostics, "sheild"), "`%s` has no field `%s`", "Ship", "sheild");
    ck_assert(report_near_name(&diagnostics, "sheild", (Strings){fields, 2, 0}));
    ck_assert(!report_near_name(&diagnostics, "armour", (Strings){fields, 2, 0}));
    ck_assert_str_eq(rendered(&diagnostics), "t.ast:3:8: error: `Ship` has no field `sheild`\n"
                                             "  3 |   ship.sheild -= 10\n"
                                             "    |        ^^^^^^ did you mean `shield`?\n");
}
END_TEST

START_TEST(carets_line_up_under_tabs_wide_letters_and_accents)
{
    ck_assert_str_eq(shown("\t猫 e\u0301 犬犬 z", "犬犬"), "t.ast:1:7: error: wrong\n"
                                                           "  1 |     猫 e\u0301 犬犬 z\n"
                                                           "    |          ^^^^\n");
}
END_TEST

START_TEST(a_span_of_several_lines_is_marked_on_its_first)
{
    ck_assert_str_eq(shown("a {\n b }", "{\n b }"), "t.ast:1:3: error: wrong\n  1 | a {\n    |   ^\n");
}
END_TEST

START_TEST(a_long_line_is_cut_around_the_span)
{
    const char *filler = repeated("x", 100000);
    const char *output = shown(string_format(test_arena(), "%sHERE%s", filler, filler), "HERE");
    ck_assert_str_eq(output,
                     string_format(test_arena(), "t.ast:1:100001: error: wrong\n  1 | ...%sHERE%s...\n    | %s^^^^\n",
                                   repeated("x", 60), repeated("x", 96), repeated(" ", 63)));
}
END_TEST

START_TEST(source_cannot_steer_the_terminal)
{
    ck_assert_str_eq(shown("\033[2J\xFF b", "b"), "t.ast:1:7: error: wrong\n  1 | \uFFFD[2J\uFFFD b\n    |       ^\n");
}
END_TEST

START_TEST(a_message_about_nowhere_names_the_compiler)
{
    Diagnostics diagnostics = about("");
    report_error(&diagnostics, (Span){0}, "no game");
    ck_assert_str_eq(rendered(&diagnostics), "asterismc: error: no game\n");
    report_hint(&diagnostics, "write one");
    ck_assert_str_eq(rendered(&diagnostics), "asterismc: error: no game\n  write one\n");
}
END_TEST

START_TEST(messages_come_in_source_order_with_their_notes_and_without_repeats)
{
    Diagnostics diagnostics = about("a\nb\nc");
    for (int turn = 0; turn < 2; turn++) {
        report_error(&diagnostics, span_of(&diagnostics, "c"), "late");
        report_hint(&diagnostics, "turn %d", turn);
        report_note(&diagnostics, span_of(&diagnostics, "a"), "because");
    }
    report_warning(&diagnostics, span_of(&diagnostics, "b"), "early");
    ck_assert_uint_eq(diagnostics.error_count, 1);
    ck_assert_str_eq(rendered(&diagnostics), "t.ast:2:1: warning: early\n  2 | b\n    | ^\n"
                                             "t.ast:3:1: error: late\n  3 | c\n    | ^ turn 0\n"
                                             "t.ast:1:1: note: because\n  1 | a\n    | ^\n");
}
END_TEST

START_TEST(a_flood_is_cut_short_without_hiding_the_error)
{
    Diagnostics diagnostics = about("a b");
    for (int index = 0; index < LIMIT_SHOWN_MESSAGES + 7; index++)
        report_warning(&diagnostics, span_of(&diagnostics, "a"), "number %d", index);
    report_error(&diagnostics, span_of(&diagnostics, "b"), "the one");
    expect_holds(rendered(&diagnostics), "error: the one");
    expect_holds(rendered(&diagnostics), "asterismc: note: 7 more not shown\n");
}
END_TEST

START_TEST(colour_is_switched_off_before_each_line_ends)
{
    Diagnostics diagnostics = about("a");
    report_error(&diagnostics, span_of(&diagnostics, "a"), "wrong");
    Buffer output = {.arena = test_arena()};
    diagnostics_render(&diagnostics, true, &output);
    ck_assert_str_eq(buffer_text(&output),
                     "t.ast:1:1: \033[1;31merror:\033[0m wrong\n  1 | a\n    | \033[1;31m^\033[0m\n");
}
END_TEST

Suite *make_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_arena("diagnostics", &tests);
    tcase_add_test(tests, a_message_has_its_place_its_line_and_its_cure);
    tcase_add_test(tests, carets_line_up_under_tabs_wide_letters_and_accents);
    tcase_add_test(tests, a_span_of_several_lines_is_marked_on_its_first);
    tcase_add_test(tests, a_long_line_is_cut_around_the_span);
    tcase_add_test(tests, source_cannot_steer_the_terminal);
    tcase_add_test(tests, a_message_about_nowhere_names_the_compiler);
    tcase_add_test(tests, messages_come_in_source_order_with_their_notes_and_without_repeats);
    tcase_add_test(tests, a_flood_is_cut_short_without_hiding_the_error);
    tcase_add_test(tests, colour_is_switched_off_before_each_line_ends);
    return suite;
}
