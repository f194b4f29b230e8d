#include "cli/flags.h"

static const CommandForm COMMAND_FORMS[COMMAND_COUNT] = {
    [COMMAND_RUN] = {"run", "GAME.ast [HOST.c...]", "Builds a game and plays it", false, true},
    [COMMAND_BUILD] = {"build", "GAME.ast [HOST.c...]", "Builds a game into one native program, or one web page", false,
                       true},
    [COMMAND_EMIT] = {"emit", "GAME.ast", "Writes a game as C: NAME.h, NAME.c and NAME_reflect.c", false, false},
    [COMMAND_CHECK] = {"check", "FILE...", "Reports the mistakes in games, engines and logics", true, false},
    [COMMAND_TEST] = {"test", "FILE... [HOST.c...]", "Runs the `test` blocks of games", true, true},
    [COMMAND_EXPLAIN] = {"explain", "GAME.ast", "Shows the tick's order, the tables and each query's plan", false,
                         false},
    [COMMAND_DUMP] = {"dump", "PASS GAME.ast", "Prints what a pass of the compiler leaves", false, false},
    [COMMAND_PLAYTEST] = {"playtest", "GAME.ast [HOST.c...]",
                          "Plays a game in search of its goals, broken `always` conditions and faults", false, true},
    [COMMAND_EDIT] = {"edit", "GAME.ast [HOST.c...]",
                      "Opens the running game beside its tables, and writes edits to its source", false, true},
    [COMMAND_FMT] = {"fmt", "FILE...", "Puts source files into the standard layout", true, false},
    [COMMAND_DOC] = {"doc", "FILE...", "Prints the reference of logics and engines, as Markdown", true, false},
    [COMMAND_LSP] = {"lsp", "", "Serves an editor, over the Language Server Protocol", false, false},
    [COMMAND_NEW] = {"new", "DIR --engine E", "Starts a small playable game, with a test", false, false},
};

enum {
    ALONE = 1 << COMMAND_NONE,
    RUN = 1 << COMMAND_RUN,
    BUILD = 1 << COMMAND_BUILD,
    EMIT = 1 << COMMAND_EMIT,
    TEST = 1 << COMMAND_TEST,
    EXPLAIN = 1 << COMMAND_EXPLAIN,
    PLAYTEST = 1 << COMMAND_PLAYTEST,
    EDIT = 1 << COMMAND_EDIT,
    FMT = 1 << COMMAND_FMT,
    DOC = 1 << COMMAND_DOC,
    LSP = 1 << COMMAND_LSP,
    NEW_GAME = 1 << COMMAND_NEW,
    ALL = (1 << COMMAND_COUNT) - 1,
    SHARED = ALL - ALONE - FMT - DOC - LSP - NEW_GAME, /* by the commands that compile */
};

#define AT(member) offsetof(Arguments, member)

static const Flag FLAGS[] = {
    {"-o", "FILE", BUILD, FLAG_VALUE, AT(output), "the program to write; by default the game's name"},
    {"-o", "DIR", EMIT, FLAG_VALUE, AT(output), "the folder to write to; by default the current one"},
    {"--headless", NULL, BUILD, FLAG_SWITCH, AT(headless), "leave out the window, and link no SDL"},
    {"--web", NULL, BUILD, FLAG_SWITCH, AT(web), "write one HTML file that plays the game; by default NAME.html"},
    {"--title", "TEXT", BUILD, FLAG_VALUE, AT(title), "the title of that page; by default the game's name"},
    {"--watch", NULL, RUN, FLAG_SWITCH, AT(watch), "show each saved source or asset in the running game"},
    {"--native", NULL, RUN | BUILD | TEST, FLAG_SWITCH, AT(native), "tune for this CPU; it may not run on another"},
    {"--runtime", NULL, EMIT, FLAG_SWITCH, AT(runtime), "also write the runtime's headers"},
    {"--check", NULL, EMIT, FLAG_SWITCH, AT(check), "write nothing; if DIR is stale, print a diff and exit with 1"},
    {"--check", NULL, FMT, FLAG_SWITCH, AT(check), "write nothing; name each file that would change, and exit with 1"},
    {"--check", NULL, DOC, FLAG_SWITCH, AT(check), "print no page; report each public name without a /// comment"},
    {"--stdio", NULL, LSP, FLAG_SWITCH, 0, "changes nothing; some editors always pass it"},
    {"--prefix", "PREFIX", EMIT, FLAG_VALUE, AT(compile.prefix), "start C names with this, not the game's name"},
    {"--line-directives", NULL, RUN | BUILD | EMIT | TEST, FLAG_SWITCH, AT(compile.line_directives),
     "point debuggers at the .ast source with #line"},
    {"--depfile", "FILE", BUILD | EMIT, FLAG_VALUE, AT(depfile), "write a make rule that lists every file read"},
    {"--depfile-target", "NAME", BUILD | EMIT, FLAG_VALUE, AT(depfile_target),
     "the target of that rule, in place of the outputs"},
    {"--hash", NULL, TEST, FLAG_SWITCH, AT(hash), "print the state's hash after each test"},
    {"--engine", "E", NEW_GAME, FLAG_VALUE, AT(engine), "the engine to build on; leave it out to list them"},
    {"--dot", NULL, EXPLAIN, FLAG_SWITCH, AT(dot), "draw the dataflow, for Graphviz"},

    {"--headless", NULL, RUN, FLAG_PLAYER, AT(headless), "play with no window, as fast as possible"},
    {"--ticks", "N", RUN, FLAG_PLAYER, 0, "stop after N ticks"},
    {"--seed", "S", EDIT, FLAG_PLAYER, 0, "the random seed; by default 1"},
    {"--seed", "S", RUN, FLAG_PLAYER, 0, "the random seed; 1 when headless"},
    {"--load", "FILE", RUN, FLAG_PLAYER, 0, "start from a save"},
    {"--save", "FILE", RUN, FLAG_PLAYER_OUTPUT, 0, "save the game at the end"},
    {"--replay", "FILE", RUN, FLAG_PLAYER, 0, "play a replay, and report the first tick that differs"},
    {"--record", "FILE", RUN, FLAG_PLAYER_OUTPUT, 0, "write a replay at the end"},
    {"--screenshot", "FILE.png", RUN, FLAG_PLAYER_OUTPUT, AT(screenshot), "write the last frame; needs no display"},
    {"--hash", NULL, RUN, FLAG_PLAYER, 0, "print the last state's hash"},
    {"--dump", NULL, RUN | EDIT, FLAG_PLAYER, 0, "print the last state as JSON"},
    {"--time", NULL, RUN, FLAG_PLAYER, 0, "print ns_per_tick=N"},

    {"--seconds", "N", PLAYTEST, FLAG_PLAYER, 0, "stop after N seconds of play; 30 unless --ticks is given"},
    {"--ticks", "N", PLAYTEST, FLAG_PLAYER, 0, "stop after about N ticks, with the same findings everywhere"},
    {"--memory", "MB", PLAYTEST, FLAG_PLAYER, 0, "keep at most so many megabytes of states; 1024 by default"},
    {"--threads", "N", PLAYTEST, FLAG_PLAYER, 0, "how many to use; by default one for each core"},
    {"--shard", "I/N", PLAYTEST, FLAG_PLAYER, 0, "be the Ith of N jobs, each of which explores differently"},
    {"--seed", "S", PLAYTEST, FLAG_PLAYER, 0, "the game's random seed; 1 by default"},
    {"--until-goals", NULL, PLAYTEST, FLAG_PLAYER, 0, "stop as soon as every goal has been reached"},
    {"--allow-dead-ends", NULL, PLAYTEST, FLAG_PLAYER, 0, "report dead ends, but do not fail on them"},
    {"--all-rules", NULL, PLAYTEST, FLAG_PLAYER, 0, "also list the library's rules that never fired"},
    {"--json", NULL, PLAYTEST, FLAG_PLAYER, 0, "print the report as JSON"},
    {"-o", "DIR", PLAYTEST, FLAG_PLAYER, 0, "the folder for the replays; `playtest` by default"},
    {"--replay", "FILE", PLAYTEST, FLAG_PLAYER, 0, "do not search: play this, and check the goals and each `always`"},

    {"-I", "DIR", SHARED | DOC | LSP, FLAG_LIST, AT(compile.folders),
     "look here for logics and engines, before the library"},
    {"-D", "NAME=VALUE", SHARED, FLAG_LIST, AT(compile.defines), "override a constant of the game"},
    {"-O0", NULL, SHARED, FLAG_SWITCH, AT(compile.plain_plan), "the plain plan: no pruning, fusing or indexes"},
    {"--disable", "PASS", SHARED, FLAG_LIST, AT(compile.disabled_passes), "skip one pass of the planner"},
    {"--verify", NULL, SHARED, FLAG_SWITCH, AT(compile.verify), "check the compiler's own work after each such pass"},

    {"--print-include-dir", NULL, ALONE, FLAG_SWITCH, AT(print_include_folder),
     "print the folder of the headers that generated C includes"},
    {"--print-library-dir", NULL, ALONE, FLAG_SWITCH, AT(print_library_folder),
     "print the folder of the library's engines and logics"},
    {"--version", NULL, ALL, FLAG_SWITCH, AT(version), "print the version"},
    {"--help", NULL, ALL, FLAG_SWITCH, AT(help), "print this"},
};

const CommandForm *command_form(Command command)
{
    return &COMMAND_FORMS[command];
}

const char *command_name(Command command)
{
    return COMMAND_FORMS[command].name;
}

Flags all_flags(void)
{
    return (Flags){FLAGS, COUNT_OF(FLAGS)};
}

bool command_compiles(Command command)
{
    return ((unsigned)SHARED >> command & 1U) != 0;
}

bool flag_belongs_to(const Flag *flag, Command command)
{
    return (flag->commands >> command & 1U) != 0;
}
