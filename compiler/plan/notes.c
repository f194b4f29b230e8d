/* What the passes tell `explain`. */
#include "plan/passes.h"

void add_note(Program *program, Function *function, const char *format, ...)
{
    Buffer note = {.arena = program->arena};
    va_list arguments;
    va_start(arguments, format);
    buffer_format_list(&note, format, arguments);
    va_end(arguments);
    Strings *notes = function != NULL ? &function->notes : &program->notes;
    if (!strings_contain(*notes, buffer_text(&note)))
        PUSH(program->arena, *notes, buffer_text(&note));
}

const char *describe_loop(Program *program, const Statement *loop)
{
    const char *name = loop->locals.count > 0 ? loop->locals.items[0]->name : "it";
    if (loop->table != NULL)
        return string_format(program->arena, "`%s` over %s", name, loop->table->name);
    if (loop->list != NULL)
        return string_format(program->arena, "the loop over `%s`", loop->list->name);
    return string_format(program->arena, "the loop over `%s`", name);
}
