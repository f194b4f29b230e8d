#include "cues.h"

#include "host/allocate.h"
#include "parameters.h"
#include "speaker.h"

#include <stdlib.h>

typedef struct cue {
    int32_t subject; /* a sound or a seat */
    float strength, pan;
    int32_t ticks;
    bool loops;
} cue;

enum { CUE_SOUND, CUE_MUSIC, CUE_RUMBLE, CUE_COUNT };

#define SOUND                                                                                                          \
    {"sound", AST_TYPE_ENUM, offsetof(cue, subject)},                                                                  \
    {                                                                                                                  \
        "volume", AST_TYPE_FLOAT, offsetof(cue, strength)                                                              \
    }

static const ast_signature signatures[CUE_COUNT] = {
    [CUE_SOUND] = {"play_sound", {SOUND, {"pan", AST_TYPE_FLOAT, offsetof(cue, pan)}}},
    [CUE_MUSIC] = {"play_music", {SOUND, {"loops", AST_TYPE_BOOL, offsetof(cue, loops)}}},
    [CUE_RUMBLE] = {"rumble",
                    {{"seat", AST_TYPE_ENUM, offsetof(cue, subject)},
                     {"strength", AST_TYPE_FLOAT, offsetof(cue, strength)},
                     {"ticks", AST_TYPE_INT, offsetof(cue, ticks)}}},
};

struct ast_cues {
    const ast_game *game;
    ast_controls *controls;
    ast_speaker *speaker;
    ast_match *events;
    int64_t tick;
};

ast_cues *ast_cues_create(const ast_game *game, ast_controls *controls)
{
    ast_cues *cues = ast_allocate(1, sizeof *cues);
    *cues = (ast_cues){game, controls, ast_speaker_open(game->assets),
                       ast_allocate((size_t)game->event_count, sizeof(ast_match)), 0};
    for (int32_t i = 0; i < game->event_count; i++)
        cues->events[i] = ast_match_list(&game->events[i], signatures, CUE_COUNT);
    return cues;
}

void ast_cues_destroy(ast_cues *cues)
{
    ast_speaker_close(cues->speaker);
    free(cues->events);
    free(cues);
}

static void perform(ast_cues *cues, const ast_match *event, const char *row)
{
    cue asked = {0};
    ast_read_row(event, cues->game, row, &asked);
    if (event->signature == &signatures[CUE_SOUND])
        ast_speaker_play(cues->speaker, asked.subject, asked.strength, asked.pan);
    else if (event->signature == &signatures[CUE_MUSIC])
        ast_speaker_set_music(cues->speaker, asked.subject, asked.strength, asked.loops, cues->tick);
    else
        ast_controls_rumble(cues->controls, asked.subject, asked.strength, asked.ticks);
}

void ast_cues_perform(ast_cues *cues, const void *state)
{
    const ast_game *game = cues->game;
    cues->tick++;
    for (int32_t i = 0; i < game->event_count && game->fault(state) == NULL; i++) {
        const ast_list *list = &game->events[i];
        const int32_t *count = (const void *)((const char *)state + list->count_offset);
        for (int32_t row = 0; cues->events[i].signature != NULL && row < *count; row++)
            perform(cues, &cues->events[i], (const char *)state + list->rows_offset + (size_t)row * list->row->size);
    }
}
