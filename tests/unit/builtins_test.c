#include "check/checker.h"
#include "lsp/builtins.h"
#include "parsed.h"

START_TEST(an_editor_can_describe_every_builtin_function)
{
    Strings names = builtin_function_names(&(Checker){.arena = test_arena()});
    ck_assert_uint_gt(names.count, 0);
    EACH (const char *, name, names)
        ck_assert_msg(builtin_help(name) != NULL && is_builtin_function(builtin_help(name)), "`%s` has no help", name);
}
END_TEST

Suite *make_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_arena("builtins", &tests);
    tcase_add_test(tests, an_editor_can_describe_every_builtin_function);
    return suite;
}
