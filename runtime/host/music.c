#include "music.h"

#include "asterism_save.h"

/* A game may declare an event of this name for some other purpose. */
static bool is_music(const ast_list *event, size_t room)
{
    bool is_plain = ast_same_chars(event->name, "play_music") && event->row->size <= room;
    for (int32_t at = 0; is_plain && at < event->row->count; at++)
        is_plain = !ast_holds_entities(event->row->members[at].type);
    return is_plain;
}

ast_music ast_music_of(const ast_game *game)
{
    ast_music music = {.game = game};
    for (int32_t at = 0; at < game->event_count && music.event == NULL; at++)
        music.event = is_music(&game->events[at], sizeof music.row) ? &game->events[at] : NULL;
    return music;
}

void ast_music_note(ast_music *music, const void *state)
{
    const ast_list *event = music->event;
    int32_t count = event != NULL && music->game->fault(state) == NULL ? ast_int_at(state, event->count_offset) : 0;
    if (count > 0)
        ast_memcpy(music->row, (const char *)state + event->rows_offset + (size_t)(count - 1) * event->row->size,
                   event->row->size);
}

bool ast_music_save(const ast_music *music, const void *state, ast_buffer *out)
{
    return ast_save_with(music->game, state, &(ast_lasting_row){music->event, music->row}, music->event != NULL, out);
}

void ast_music_restore(ast_music *music, void *state)
{
    if (music->event == NULL || music->game->fault(state) != NULL)
        return;
    ast_music_note(music, state);
    ast_memcpy((char *)state + music->event->rows_offset, music->row, music->event->row->size);
    ast_set_int_at(state, music->event->count_offset, 1);
}
