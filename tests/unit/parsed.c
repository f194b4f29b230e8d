#include "parsed.h"

#include <string.h>

Arena *test_arena(void)
{
    static Arena arena;
    return &arena;
}

static void free_arena(void)
{
    arena_free(test_arena());
    *test_arena() = (Arena){0};
}

Suite *suite_with_arena(const char *name, TCase **tests)
{
    Suite *suite = suite_create(name);
    *tests = tcase_create(name);
    tcase_add_checked_fixture(*tests, NULL, free_arena);
    tcase_set_timeout(*tests, 120);
    suite_add_tcase(suite, *tests);
    return suite;
}

const char *rendered(const Diagnostics *diagnostics)
{
    Buffer output = {.arena = test_arena()};
    diagnostics_render(diagnostics, false, &output);
    return buffer_text(&output);
}

Parsed parse_bytes(const char *bytes, size_t size)
{
    Parsed parsed = {.diagnostics = {.arena = test_arena()}};
    const Source *source = source_add(test_arena(), &parsed.diagnostics.sources, "t.ast", bytes, size);
    parsed.file = parse_source(test_arena(), source, &parsed.diagnostics);
    Buffer dump = {.arena = test_arena()};
    syntax_dump(parsed.file, &dump);
    parsed.dump = buffer_text(&dump);
    parsed.messages = rendered(&parsed.diagnostics);
    return parsed;
}

Parsed parse_text(const char *text)
{
    return parse_bytes(text, strlen(text));
}

const char *dump_of(const char *text)
{
    Parsed parsed = parse_text(text);
    ck_assert_str_eq(parsed.messages, "");
    return parsed.dump;
}

const SyntaxExpression *expression_of(const char *text)
{
    Diagnostics diagnostics = {.arena = test_arena()};
    const SyntaxExpression *expression = parse_expression(test_arena(), "-D X", text, &diagnostics);
    ck_assert_str_eq(rendered(&diagnostics), "");
    ck_assert_ptr_nonnull(expression);
    return expression;
}

const char *repeated(const char *text, size_t count)
{
    Buffer output = {.arena = test_arena()};
    for (size_t index = 0; index < count; index++)
        buffer_add(&output, text);
    return buffer_text(&output);
}

void expect_holds(const char *text, const char *part)
{
    ck_assert_msg(strstr(text, part) != NULL, "`%.200s` is not in:\n%.1500s", part, text);
}

void expect_one_error(Parsed parsed, const char *start)
{
    ck_assert_msg(parsed.diagnostics.error_count == 1, "not one error:\n%.1500s", parsed.messages);
    ck_assert_msg(string_starts_with(parsed.messages + strlen("t.ast:"), start), "not `%s`:\n%.1500s", start,
                  parsed.messages);
}
