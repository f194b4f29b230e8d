#include "cues.h"

#include "host/allocate.h"
#include "parameters.h"

#include <math.h>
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
    ast_speaker *speaker; /* or NULL */
    ast_match *events;
    int64_t tick;
    int32_t music;
    int64_t music_tick; /* when it was last asked for */
};

ast_cues *ast_cues_create(const ast_game *game, ast_controls *controls)
{
    ast_cues *cues = ast_allocate(1, sizeof *cues);
    bool has_sounds = game->assets != NULL && game->assets->sound_count > 1;
    *cues = (ast_cues){game, controls, has_sounds ? ast_speaker_open(game->assets) : NULL,
                       .events = ast_allocate((size_t)game->event_count, sizeof(ast_match))};
    for (int32_t i = 0; i < game->event_count; i++)
        cues->events[i] = ast_match_list(&game->events[i], signatures, CUE_COUNT);
    return cues;
}

void ast_cues_destroy(ast_cues *cues)
{
    if (cues->speaker != NULL)
        ast_speaker_close(cues->speaker);
    free(cues->events);
    free(cues);
}

static float share(float number)
{
    return fminf(fmaxf(number, 0), 1);
}

/* Music goes on if it is playing already. Once it has ended, it starts again only after a tick that did not ask. */
static void set_music(ast_cues *cues, int32_t sound, const cue *asked)
{
    ast_speaker_set_music_volume(cues->speaker, share(asked->strength));
    bool is_still_wanted = cues->tick - cues->music_tick <= 1;
    cues->music_tick = cues->tick;
    if (sound == cues->music && (is_still_wanted || ast_speaker_is_playing_music(cues->speaker)))
        return;
    cues->music = sound;
    ast_speaker_start_music(cues->speaker, sound, asked->loops);
}

static void perform(ast_cues *cues, const ast_match *event, const char *row)
{
    cue asked = {0};
    ast_read_row(event, cues->game, row, &asked);
    if (event->signature == &signatures[CUE_RUMBLE]) {
        int32_t ticks = asked.ticks < 0 ? 0 : asked.ticks > UINT16_MAX ? UINT16_MAX : asked.ticks;
        ast_controls_rumble(cues->controls, asked.subject, share(asked.strength), ticks * 1000 / 60);
    } else if (cues->speaker != NULL) {
        int32_t sound = asked.subject > 0 && asked.subject < cues->game->assets->sound_count ? asked.subject : 0;
        if (event->signature == &signatures[CUE_MUSIC])
            set_music(cues, sound, &asked);
        else if (sound != 0)
            ast_speaker_play(cues->speaker, sound, share(asked.strength), share(1 - asked.pan), share(1 + asked.pan));
    }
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
