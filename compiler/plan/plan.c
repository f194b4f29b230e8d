#include "plan/plan.h"

#include "ir/bounds.h"
#include "ir/roles.h"
#include "ir/rows.h"
#include "plan/passes.h"

typedef struct Pass {
    const char *name; /* NULL if it cannot be switched off */
    void (*run)(Program *program);
} Pass;

/* The other passes know loops and no queries, so any that `rows` was kept from get the plain plan. */
static void expand_remaining_queries(Program *program)
{
    EACH (Function *, function, program->functions)
        expand_queries(program, function, expand_plainly);
}

/* A pass comes again where a later one gives it more to work on. */
static const Pass passes[] = {
    {"fields", fold_constant_fields},
    {"roles", narrow_roles},
    {"rows", plan_rows},
    {NULL, expand_remaining_queries},
    {NULL, tidy_program},
    {"fields", fold_constant_fields},
    {"inline", inline_calls},
    {"cursors", drop_cursors},
    {NULL, tidy_program},
    {"events", prune_events},
    {"filters", filter_emits},
    {"roles", narrow_roles},
    {NULL, tidy_program},
    {"fuse-events", fuse_events},
    {"kinds", specialise_kinds},
    {NULL, tidy_program},
    {"inline", inline_calls},
    {"unroll", unroll_loops},
    {"roles", narrow_roles},
    {NULL, tidy_program},
    {"liveness", drop_liveness_checks},
    {"events", prune_events},
    {"counts", replace_counting_loops},
    {"ranges", drop_range_checks},
    {NULL, tidy_program},
    {NULL, size_lists},
    {"merge", merge_aggregates},
    {"fuse-loops", fuse_loops},
    {"indexes", choose_indexes},
    {"vectors", vectorise_loops},
    {"sift", sift_loops},
    {"selects", select_sums},
    {NULL, invalidate_indexes},
    {NULL, tidy_program},
    {NULL, mark_small_routines},
};

const char *plan_program(Program *program, Strings disabled, bool verify)
{
    const char *last_named = "compose";
    for (size_t at = 0; at < COUNT_OF(passes); at++) {
        const Pass *pass = &passes[at];
        if (pass->name != NULL && strings_contain(disabled, pass->name))
            continue;
        pass->run(program);
        /* Tidying only removes code, and has dropped each summary as it went. */
        if (pass->run != tidy_program)
            forget_effects(program);
        const char *problem = verify ? verify_program(program) : NULL;
        last_named = pass->name != NULL ? pass->name : last_named;
        if (problem != NULL)
            return string_format(program->arena, "%s, %s the pass `%s`", problem,
                                 pass->name != NULL ? "after" : "in tidying after", last_named);
    }
    return NULL;
}

Strings plan_pass_names(Arena *arena)
{
    Strings names = {0};
    for (size_t at = 0; at < COUNT_OF(passes); at++)
        if (passes[at].name != NULL && !strings_contain(names, passes[at].name))
            PUSH(arena, names, passes[at].name);
    return names;
}
