/* The text of --help. */
#include "cli/flags.h"

static void add_commands(Buffer *help)
{
    buffer_add(help, "Usage: asterismc COMMAND [FLAG...] FILE...\n\n"
                     "Compiles logics, engines and games written in .ast to C, and to native programs.\n\nCommands:\n");
    for (Command command = COMMAND_RUN; command < COMMAND_COUNT; command++)
        buffer_format(help, "  %-9s%s\n", command_name(command), command_form(command)->summary);
}

static void add_flags(Buffer *help, Command command)
{
    buffer_add(help, "\nFlags:\n");
    EACH (Flag, flag, all_flags()) {
        if (flag_belongs_to(&flag, command)) {
            const char *form = string_format(help->arena, "%s %s", flag.name, flag.value != NULL ? flag.value : "");
            buffer_format(help, "  %-23s%s\n", form, flag.help);
        }
    }
}

static void add_notes(Buffer *help, Command command)
{
    Arena *arena = help->arena;
    buffer_add(help, "\n");
    if (command == COMMAND_NONE) {
        buffer_add(help, "`asterismc COMMAND --help` lists a command's flags.\n");
        return;
    }
    if (command == COMMAND_RUN)
        buffer_add(help, "Any other flag, and everything after `--`, goes to the player.\n");
    if (command_form(command)->takes_host_files)
        buffer_add(help, "A HOST file (.c, .o or .a) defines the game's `extern fn`s. CC, CFLAGS and LDFLAGS are "
                         "honoured.\n");
    if (command == COMMAND_DUMP)
        buffer_format(help, "Passes to dump: %s.\n", string_join(arena, compile_pass_names(arena), ", "));
    if (command == COMMAND_FMT)
        buffer_add(help, "The FILE `-` formats standard input to standard output.\n");
    if (command_compiles(command))
        buffer_format(help, "Passes to disable: %s.\n", string_join(arena, compile_planner_pass_names(arena), ", "));
}

const char *arguments_help(Arena *arena, Command command)
{
    Buffer help = {.arena = arena};
    const CommandForm *form = command_form(command);
    if (command == COMMAND_NONE)
        add_commands(&help);
    else
        buffer_format(&help, "Usage: asterismc %s [FLAG...]%s%s\n\n%s.\n", form->name,
                      form->operands[0] != '\0' ? " " : "", form->operands, form->summary);
    add_flags(&help, command);
    add_notes(&help, command);
    buffer_add(&help, "Exit status: 0 success; 1 errors, a fault, a failed test or stale output; 2 wrong usage.\n");
    return buffer_text(&help);
}
