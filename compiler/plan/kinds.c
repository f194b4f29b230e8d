/* Gives each kind its own copy of a loop, in which fields are columns and what is constant for the kind folds. A join
 * over idents would make a copy for each combination, so inner loops stay general past a few. */
#include "plan/passes.h"

#include "ir/fields.h"

enum {
    MOST_COMBINATIONS = 20,
    MOST_TRIED = 400,     /* combinations, before those that fold away are dropped */
    LARGEST_JOIN = 6000,  /* nodes, over all combinations */
    LARGEST_LOOP = 60000, /* nodes, over all kinds of an outermost loop */
};

static void specialise_in(Program *program, Function *function, Block block, size_t copies);

/* Each copy of such a loop would search all the kinds, with an index of its own, and the code would grow by their
 * square. */
static bool is_wide_join(Program *program, const Statement *loop)
{
    Block inner = loop->roles.count > MOST_COMBINATIONS ? statements_in(program, loop->body) : (Block){0};
    EACH (Statement *, statement, inner)
        if (statement->kind == STATEMENT_ENTITIES && statement->roles.count > MOST_COMBINATIONS)
            return true;
    return false;
}

static void specialise_loop(Program *program, Function *function, Statement *loop, size_t copies)
{
    Block loops = {0};
    bool is_wide = is_wide_join(program, loop);
    bool is_tried = !is_wide && (copies == 1 || copies * loop->roles.count <= MOST_TRIED);
    for (size_t at = 0; is_tried && at < loop->roles.count; at++)
        add_role_loop(program, &loops, loop, loop->roles.items[at]);
    simplify_block(program, &loops);
    size_t size = block_size(loops);
    bool is_affordable =
        copies == 1 ? size <= LARGEST_LOOP : copies * loops.count <= MOST_COMBINATIONS && copies * size <= LARGEST_JOIN;
    if (!is_tried || (loops.count > 1 && !is_affordable)) {
        add_note(program, function, "%s is one loop for %zu kinds: a copy for each combination would be too much code",
                 describe_loop(program, loop), loop->roles.count);
        specialise_in(program, function, loop->body, is_wide ? loop->roles.count : copies);
        return;
    }
    replace_statement(loop, loops);
    specialise_in(program, function, loops, copies * loops.count);
}

static void specialise_in(Program *program, Function *function, Block block, size_t copies)
{
    EACH (Statement *, statement, block) {
        if (statement->kind == STATEMENT_ENTITIES) {
            specialise_loop(program, function, statement, copies);
            continue;
        }
        specialise_in(program, function, statement->body, copies);
        specialise_in(program, function, statement->otherwise, copies);
    }
}

void specialise_kinds(Program *program)
{
    EACH (Function *, function, program->functions)
        specialise_in(program, function, function->body, 1);
}
