/* An event that is always emitted before it is read needs no record of what each rule has seen. */
#include "plan/passes.h"

static bool is_emitted_between_ticks(Program *program, const List *list)
{
    EACH (Function *, function, program->functions)
        if ((function == program->set_up || function->kind == FUNCTION_TEST || function->is_export) &&
            set_has(function_effects(program, function).writes, list->id))
            return true;
    return false;
}

static bool can_wait(Program *program, const List *list)
{
    bool has_been_read = false;
    EACH (Turn *, turn, program->tick) {
        EACH (Reader, reader, list->readers) {
            if (reader.rule == turn->function && turn->pauses.count > 0)
                return true;
            has_been_read |= reader.rule == turn->function;
        }
        if (has_been_read && set_has(function_effects(program, turn->function).writes, list->id))
            return true;
    }
    return has_been_read && is_emitted_between_ticks(program, list);
}

void drop_cursors(Program *program)
{
    EACH (List *, list, program->lists) {
        if (!list->carries || can_wait(program, list))
            continue;
        list->carries = false;
        EACH (Reader, reader, list->readers)
            reader.cursor->constant = make_int(program, 0);
    }
}
