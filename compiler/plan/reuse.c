/* How often a search can run before something changes its keys: an index pays only if that is often. */
#include "plan/indexes.h"

#include "ir/bounds.h"

enum { GUESSED_TURNS = 64 };

typedef struct CallSite {
    Function *caller;
    Block loops;
} CallSite;
typedef VECTOR(CallSite) CallSites;

int64_t likely_turns(Program *program, const Statement *loop)
{
    int64_t turns = loop_turns(program, loop);
    return loop->kind == STATEMENT_FOREVER ? 1 : turns == UNBOUNDED ? GUESSED_TURNS : turns;
}

Effects effects_of_all(Program *program, Expressions expressions)
{
    Block block = {0};
    EACH (Expression *, expression, expressions)
        add_statement(program, &block, STATEMENT_EVALUATE, OPERANDS(expression));
    return block_effects(program, block);
}

int64_t searches_within(Program *program, Function *function, Block path, Effects keys, Statement **outermost,
                        size_t depth)
{
    int64_t searches = 1;
    for (size_t at = path.count; at-- > 0;) {
        if (!is_loop(path.items[at]))
            continue;
        if (effects_disturb(statement_effects(program, path.items[at]), keys))
            return searches;
        searches = bounded_product(searches, likely_turns(program, path.items[at]));
        *outermost = path.items[at];
    }
    int64_t calls = 1;
    const CallSites *sites = function->pass_notes;
    bool is_steady = !effects_disturb(function_effects(program, function), keys);
    for (size_t at = 0; is_steady && depth < 3 && sites != NULL && at < sites->count; at++) {
        Statement *unused = NULL;
        int64_t here =
            searches_within(program, sites->items[at].caller, sites->items[at].loops, keys, &unused, depth + 1);
        calls = here > calls ? here : calls;
    }
    return bounded_product(searches, calls);
}

static void note_calls(Program *program, Function *caller, Block block, Block loops)
{
    EACH (Statement *, statement, block) {
        Statement alone = {.kind = STATEMENT_EVALUATE, .operands = statement->operands};
        Functions callees = callees_of(program, block_of(program, &alone));
        EACH (Function *, callee, callees) {
            if (callee->pass_notes == NULL)
                callee->pass_notes = NEW(program->arena, CallSites);
            PUSH(program->arena, *(CallSites *)callee->pass_notes, (CallSite){caller, loops});
        }
        Block inner = block_from(loops, 0, loops.count);
        if (is_loop(statement))
            PUSH(program->arena, inner, statement);
        note_calls(program, caller, statement->body, inner);
        note_calls(program, caller, statement->otherwise, loops);
    }
}

void note_call_sites(Program *program)
{
    EACH (Function *, function, program->functions)
        function->pass_notes = NULL;
    EACH (Function *, function, program->functions)
        note_calls(program, function, function->body, (Block){0});
}
