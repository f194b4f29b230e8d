/* Neighbouring rules that each go through one large table in vectors do so in one loop, which reads each column once.
 */
#include "plan/lanes.h"

enum { FEWEST_ROWS = 512, LARGEST_FUSED = 500 };

static bool is_fusible(Program *program, const Statement *loop)
{
    return is_table_loop(loop) && loop->table->capacity >= FEWEST_ROWS && can_vectorise(program, loop);
}

static bool uses_outer_locals(Effects effects)
{
    return (effects.reads.count > 0 && LAST(effects.reads) >= ID_FIRST_LOCAL) ||
           state_writes(effects).count != effects.writes.count;
}

static bool fuse_into(Program *program, Statement *host, Statement *loop, const Function *rule)
{
    if (!is_table_loop(host) || host->table != loop->table ||
        block_size(host->body) + block_size(loop->body) > LARGEST_FUSED ||
        !rows_are_independent(program, host->body, host->locals.items[0], loop->body, loop->locals.items[0]))
        return false;
    Statement fused = *host;
    fused.body = (Block){0};
    add_block(program, &fused.body, host->body);
    add_statement(program, &fused.body, STATEMENT_COMMENT, NO_OPERANDS)->text = rule->header;
    Block body = clone_block(program, loop->body);
    substitute(program, body, loop->locals.items[0], make_local(program, host->locals.items[0]));
    add_block(program, &fused.body, body);
    if (!is_fusible(program, &fused))
        return false;
    host->body = fused.body;
    replace_statement(loop, (Block){0});
    return true;
}

/* Looks back from the loop, past whatever it could run before, for one to join. Returns the rule that holds that. */
static Function *fuse_back(Program *program, size_t turn, size_t position)
{
    Turn **turns = program->tick.items;
    const Function *rule = turns[turn]->function;
    Statement *loop = rule->body.items[position];
    Effects moved = statement_effects(program, loop);
    for (size_t earlier = turn + 1; !uses_outer_locals(moved) && earlier-- > 0;) {
        Function *other = turns[earlier]->function;
        bool runs_together = same_conditions(turns[earlier], turns[turn]);
        for (size_t at = earlier == turn ? position : other->body.count; at-- > 0;) {
            Statement *statement = other->body.items[at];
            bool always_runs = !block_escapes(program, block_from(other->body, 0, at));
            if (runs_together && always_runs && fuse_into(program, statement, loop, rule))
                return other;
            if (!effects_commute(statement_effects(program, statement), moved) ||
                (earlier == turn && block_escapes(program, block_of(program, statement))))
                return NULL;
        }
    }
    return NULL;
}

void fuse_loops(Program *program)
{
    EACH (Turn *, turn, program->tick)
        EACH (Statement *, statement, turn->function->body) {
            const char *table = is_fusible(program, statement) ? statement->table->name : NULL;
            const Function *host = table != NULL ? fuse_back(program, turn_index, statement_index) : NULL;
            if (host != NULL && host != turn->function) {
                turn->function->is_fused = true;
                add_note(program, NULL, "%s goes through %s in the loop of %s", turn->function->title, table,
                         host->title);
            }
        }
}
