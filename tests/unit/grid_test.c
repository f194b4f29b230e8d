/* Painting on a text map. */
#include "editor/grid.h"
#include "editor/writing.h"
#include "suite.h"

#include <stdlib.h>

static const char MAP[] = "\n世##\n# #\n##\n";

static ast_grid read_map(void)
{
    ast_ivec2 size = ast_grid_measure(MAP);
    ck_assert(size.x == 3 && size.y == 5);
    return ast_grid_read(MAP, (ast_ivec2){5, 7});
}

static void expect_text(ast_grid grid, const char *text)
{
    ck_assert_str_eq(ast_grid_text(&grid), text);
    ast_forget_phrases();
    free(grid.cells);
}

START_TEST(an_untouched_map_is_the_same)
{
    ast_grid grid = read_map();
    ast_grid_line(&grid, (ast_ivec2){4, 0}, (ast_ivec2){4, 9}, ' ');
    expect_text(grid, MAP);
}
END_TEST

START_TEST(painting_outside_makes_it_larger)
{
    ast_grid grid = read_map();
    ast_grid_box(&grid, (ast_ivec2){5, 5}, (ast_ivec2){3, 3}, 0xE9);
    expect_text(grid, "\n世##\n# #\n## éé\n   éé\n   éé");
}
END_TEST

START_TEST(a_fill_stops_at_walls_and_edges)
{
    ast_grid grid = read_map();
    ast_grid_fill(&grid, (ast_ivec2){2, 3}, ast_grid_measure(MAP), '.');
    expect_text(grid, "\n世##\n# #\n##.\n...");
}
END_TEST

Suite *make_suite(void)
{
    Suite *suite = suite_create("grid");
    TCase *tests = tcase_create("grid");
    tcase_add_test(tests, an_untouched_map_is_the_same);
    tcase_add_test(tests, painting_outside_makes_it_larger);
    tcase_add_test(tests, a_fill_stops_at_walls_and_edges);
    suite_add_tcase(suite, tests);
    return suite;
}
