/* Sound effects and music, through SDL_mixer. */
#ifndef ASTERISM_PLAYER_SPEAKER_H
#define ASTERISM_PLAYER_SPEAKER_H

#include "asterism_assets.h"

typedef struct ast_speaker ast_speaker;

/* NULL if the game has no sounds, or if there is no device, which it says. The others then do nothing. */
ast_speaker *ast_speaker_open(const ast_assets *assets);
void ast_speaker_close(ast_speaker *speaker);

/* These take any numbers. */
void ast_speaker_play(ast_speaker *speaker, int32_t sound, float volume, float pan);
/* Music goes on if it is playing already. Once it has ended, it starts again only after a tick that did not ask for it.
 */
void ast_speaker_set_music(ast_speaker *speaker, int32_t sound, float volume, bool loops, int64_t tick);

#endif
