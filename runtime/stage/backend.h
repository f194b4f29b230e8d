/* What the stage asks of a player. The SDL player and the web player each define all of it. */
#ifndef ASTERISM_STAGE_BACKEND_H
#define ASTERISM_STAGE_BACKEND_H

#include "asterism_assets.h"
#include "picture.h"
#include "unicode.h"

/* Gives the bitmap the size and the newly allocated pixels of one of the game's PNG files. */
void ast_decode_png(const ast_assets *assets, int32_t png, ast_bitmap *bitmap);

enum { AST_VOICES = 32 };

typedef struct ast_speaker ast_speaker;

/* NULL if there is no device, which it says. */
ast_speaker *ast_speaker_open(const ast_assets *assets);
void ast_speaker_close(ast_speaker *speaker);

/* The numbers are from 0 to 1. If all the voices are in use, it takes the oldest. */
void ast_speaker_play(ast_speaker *speaker, int32_t sound, float volume, float left, float right);
/* Takes the place of any other music. Sound 0 is silence. */
void ast_speaker_start_music(ast_speaker *speaker, int32_t sound, bool loops);
void ast_speaker_set_music_volume(ast_speaker *speaker, float volume);
bool ast_speaker_is_playing_music(const ast_speaker *speaker);

typedef struct ast_controls ast_controls;

/* `strength` is from 0 to 1. Does nothing if there is no such seat, or it has no gamepad that can shake. */
void ast_controls_rumble(ast_controls *controls, int32_t seat, float strength, int32_t milliseconds);

#endif
