/* The little C that joins a generated game to the runtime, and to a second, faster copy of its step. */
#ifndef DRIVER_LAUNCHER_H
#define DRIVER_LAUNCHER_H

#include "compile.h"
#include "driver/workshop.h"

typedef enum Entry { ENTRY_PLAYER, ENTRY_WATCH, ENTRY_HEADLESS, ENTRY_TEST, ENTRY_PLAYTEST, ENTRY_EDITOR } Entry;

typedef enum SecondCopy {
    SECOND_COPY_NONE,
    SECOND_COPY_WIDE,  /* linked in, and used on a CPU that has `launcher_wide_flags` */
    SECOND_COPY_LATER, /* a library that takes over when it is ready: see runtime/reload/upgrade.h */
} SecondCopy;

/* The folder, beside the two files below, that holds the generated ones. Apart, so that a game may have any name. */
#define LAUNCHER_GAME_FOLDER "game"

/* The path in a workshop of the game's file with that ending. */
const char *launcher_game_file(const Workshop *workshop, const Generated *game, const char *suffix);
bool launcher_write_game(const Workshop *workshop, const Generated *game);

/* The reflection table and a main. */
const char *launcher_main(Arena *arena, const Generated *game, Entry entry, SecondCopy copy);
/* The reflection table, under the name by which a running program takes it from a library. */
const char *launcher_library(Arena *arena, const Generated *game);
/* The whole game again, private but for what that main calls. */
const char *launcher_second_copy(Arena *arena, const Generated *game, SecondCopy copy);
Strings launcher_wide_flags(Arena *arena);
/* What a main with a wide copy would decide here and now. */
bool launcher_would_go_wide(void);

#endif
