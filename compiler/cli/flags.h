/* The commands and their flags, as the one table behind both parsing and help. */
#ifndef CLI_FLAGS_H
#define CLI_FLAGS_H

#include "cli/arguments.h"

typedef struct CommandForm {
    const char *name, *operands, *summary;
    bool takes_many_files, takes_host_files;
} CommandForm;

typedef enum FlagKind {
    FLAG_SWITCH,        /* sets a bool */
    FLAG_VALUE,         /* sets a string */
    FLAG_LIST,          /* adds to a Strings */
    FLAG_PLAYER,        /* goes to the player */
    FLAG_PLAYER_OUTPUT, /* goes to the player, which writes the file that it names */
} FlagKind;

typedef struct Flag {
    const char *name;
    const char *value; /* what help calls its value; NULL if it takes none */
    unsigned commands; /* a bit for each Command that takes it */
    FlagKind kind;
    size_t offset; /* in Arguments. A player's flag also sets the bool there, unless this is 0 */
    const char *help;
} Flag;

typedef struct Flags {
    const Flag *items;
    size_t count;
} Flags;

const CommandForm *command_form(Command command);
Flags all_flags(void);
bool command_compiles(Command command);
bool flag_belongs_to(const Flag *flag, Command command);

#endif
