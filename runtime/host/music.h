/* The music that a game last asked for. It asks once and the music plays on, so a save has to remember it. */
#ifndef ASTERISM_HOST_MUSIC_H
#define ASTERISM_HOST_MUSIC_H

#include "asterism_reflect.h"
#include "asterism_wire.h"

typedef struct ast_music {
    const ast_game *game;
    const ast_list *event; /* NULL if the game has no music */
    uint64_t row[8];       /* zeros ask for silence */
} ast_music;

ast_music ast_music_of(const ast_game *game);

/* Call it after the game starts, and after each tick. */
void ast_music_note(ast_music *music, const void *state);

/* As `ast_save`. */
bool ast_music_save(const ast_music *music, const void *state, ast_buffer *out);

/* Call it after a load. The state then asks for the saved music, or for the noted one if the save had none. */
void ast_music_restore(ast_music *music, void *state);

#endif
