/* The best few rows are mostly about as good as those of the tick before. So a rule first looks only at rows that pass
 * a bar guessed from those, which spares most insertions, and looks again at all of them if too few did. */
#include "plan/passes.h"

#include "ir/rows.h"

enum { FEWEST_KEPT = 4, FEWEST_ROWS = 256 };

/* As far beyond the last rank as that is beyond the first. Any value would do, so overflow does no harm. */
static Expression *next_guess(Program *program, List *list)
{
    int32_t last = list->keep_best - 1;
    Expression *spread = make_wrapped(program, OP_SUBTRACT, rank_at(program, list, last), rank_at(program, list, 0));
    return make_wrapped(program, OP_ADD, rank_at(program, list, last), spread);
}

static void add_tries(Program *program, Block *block, Statement *search, List *list, Local *bar, Column *guess)
{
    Statement *whole = add_labelled(program, block, label_new(program, "searched"));
    Block *each = &add_statement(program, &whole->body, STATEMENT_FOREVER, NO_OPERANDS)->body;
    Expression *sees_all =
        add_temporary(program, each, "sees_all",
                      make_test(program, OP_EQUAL, make_local(program, bar), make_int(program, INT32_MAX)));
    PUSH(program->arena, *each, search);
    Expression *is_full = make_test(program, OP_EQUAL, make_count(program, list), make_int(program, list->keep_best));
    add_leave(program, &add_if(program, each, make_test(program, OP_OR, is_full, sees_all))->body, whole->label);
    add_assign(program, each, make_count(program, list), make_int(program, 0));
    add_assign(program, each, make_local(program, bar), make_int(program, INT32_MAX));
    add_assign(program, block, make_column(program, guess, NULL),
               make_select(program, clone_expression(program, is_full), next_guess(program, list),
                           make_int(program, INT32_MAX)));
}

/* `store_query` leaves the list, the bar, the search and then the loop over what was found. */
void guess_bar(Program *program, Function *function, Statement *stored, int32_t rows)
{
    Statement **parts = stored->body.items;
    List *list = parts[0]->list;
    /* The search may run twice, so it must write only the list and the bar. */
    if (list->keep_best < FEWEST_KEPT || rows < FEWEST_ROWS || statement_effects(program, parts[2]).writes.count > 2)
        return;
    Column *guess =
        hidden_variable(program, string_format(program->arena, "bar_of_%s", function->name), &type_int)->columns[0];
    add_assign(program, &program->set_up->body, make_column(program, guess, NULL), make_int(program, INT32_MAX));
    parts[1]->operands.items[0] = make_column(program, guess, NULL);
    Block tries = {0};
    add_tries(program, &tries, arena_copy(program->arena, parts[2], sizeof(Statement)), list, parts[1]->locals.items[0],
              guess);
    replace_statement(parts[2], tries);
    add_note(program, function, "it first tries only the rows that are near the last tick's best");
}
