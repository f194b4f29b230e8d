/* The command line, parsed, and its help. */
#ifndef CLI_ARGUMENTS_H
#define CLI_ARGUMENTS_H

#include "compile.h"

typedef enum Command {
    COMMAND_NONE,
    COMMAND_RUN,
    COMMAND_BUILD,
    COMMAND_EMIT,
    COMMAND_CHECK,
    COMMAND_TEST,
    COMMAND_EXPLAIN,
    COMMAND_DUMP,
    COMMAND_PLAYTEST,
    COMMAND_EDIT,
    COMMAND_FMT,
    COMMAND_DOC,
    COMMAND_LSP,
    COMMAND_NEW,
    COMMAND_COUNT
} Command;

typedef struct Arguments {
    Command command;
    Strings files;
    Strings host_files;     /* C sources, objects and archives to link with the game */
    CompileOptions compile; /* with no path and no purpose yet */
    const char *pass;       /* of `dump` */
    const char *engine;     /* of `new` */
    const char *output, *depfile, *depfile_target, *title;
    Strings player_words;   /* what `run` passes on */
    Strings player_outputs; /* the files among them that the player writes */
    bool watch, headless, web, screenshot, native, runtime, check, dot, hash;
    bool help, version, print_include_folder, print_library_folder;
} Arguments;

/* `words` leaves out the program's name. Returns what is wrong with them, or NULL. */
const char *arguments_parse(Arena *arena, Strings words, Arguments *arguments);
const char *arguments_help(Arena *arena, Command command);
/* NULL for COMMAND_NONE. */
const char *command_name(Command command);

#endif
