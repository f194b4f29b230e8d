/* Orders the shows so that each channel's writers run before its readers. */
#include "compose/composer.h"

/* A channel that `reader` reads and `writer` writes, or NULL. */
static const List *channel_between(Program *program, const Turn *writer, const Turn *reader)
{
    Set writes = function_effects(program, writer->function).writes;
    Set reads = function_effects(program, reader->function).reads;
    if (set_meets(writes, reads))
        EACH (List *, list, program->lists)
            if (list->kind == LIST_CHANNEL && set_has(writes, list->id) && set_has(reads, list->id))
                return list;
    return NULL;
}

static void place_show(Composer *composer, Turns shows, Progress *progress, size_t at)
{
    Program *program = composer->program;
    Turn *show = shows.items[at];
    progress[at] = IN_PROGRESS;
    EACH (Turn *, writer, shows) {
        const List *channel = progress[writer_index] == FINISHED ? NULL : channel_between(program, writer, show);
        if (channel != NULL && progress[writer_index] == NOT_STARTED)
            place_show(composer, shows, progress, writer_index);
        else if (channel != NULL) {
            report_error(
                composer->diagnostics, show->function->span,
                "the shows form a cycle: `%s` reads the channel `%s`, which %s", show->function->name, channel->name,
                writer == show ? "it also writes"
                               : string_format(program->arena, "`%s` can only write after it", writer->function->name));
            if (writer != show)
                report_note(composer->diagnostics, writer->function->span, "this show writes `%s`", channel->name);
        }
    }
    progress[at] = FINISHED;
    PUSH(program->arena, program->frame, show);
}

void order_shows(Composer *composer)
{
    Program *program = composer->program;
    Turns shows = program->frame;
    Progress *progress = NEW_ARRAY(program->arena, Progress, shows.count);
    program->frame = (Turns){0};
    for (size_t at = 0; at < shows.count; at++)
        if (progress[at] == NOT_STARTED)
            place_show(composer, shows, progress, at);
}
