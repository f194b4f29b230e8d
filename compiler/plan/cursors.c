/* An event that is always emitted before it is read needs no record of what each rule has seen. */
#include "plan/passes.h"

static bool can_wait(const Program *program, const List *list, Numbers emitters, Set between_ticks)
{
    EACH (Reader, reader, list->readers) {
        size_t position = tick_position(program, reader.rule);
        if (position < program->tick.count &&
            (program->tick.items[position]->pauses.count > 0 || set_has(between_ticks, list->id) ||
             (emitters.count > 0 && LAST(emitters) >= position)))
            return true;
    }
    return false;
}

void drop_cursors(Program *program)
{
    const Numbers *writers = writers_among(program, program->tick);
    Set between_ticks = writes_between_ticks(program);
    EACH (List *, list, program->lists) {
        if (!list->carries || can_wait(program, list, writers[list->id], between_ticks))
            continue;
        list->carries = false;
        EACH (Reader, reader, list->readers)
            reader.cursor->constant = make_int(program, 0);
    }
}
