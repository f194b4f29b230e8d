/* The little C that joins a generated game to the runtime, and the choice between the two copies of its step. */
#ifndef CLI_LAUNCHER_H
#define CLI_LAUNCHER_H

#include "compile.h"

typedef enum Entry { ENTRY_PLAYER, ENTRY_HEADLESS, ENTRY_TEST } Entry;

/* The folder, beside the two files below, that holds the generated ones. Apart, so that a game may have any name. */
#define LAUNCHER_GAME_FOLDER "game"

/* The reflection table and a main. With `has_wide_copy`, it uses that copy of the step on a CPU that can run it. */
const char *launcher_main(Arena *arena, const Generated *game, Entry entry, bool has_wide_copy);
/* The whole game again, private but for its step. Compile it with `launcher_wide_flags`. */
const char *launcher_wide_copy(Arena *arena, const Generated *game);
Strings launcher_wide_flags(Arena *arena);
/* What such a main would decide here and now. */
bool launcher_would_go_wide(void);

#endif
