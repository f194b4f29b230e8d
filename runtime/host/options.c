#include "options.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

typedef struct flag {
    const char *name;
    bool *is_given;
    uint64_t *number;
    const char **path;
} flag;

void ast_complain(const ast_options *options, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)fprintf(stderr, "%s: ", options->program);
    (void)vfprintf(stderr, format, arguments);
    (void)fputc('\n', stderr);
    va_end(arguments);
}

int ast_finish_output(const ast_options *options)
{
    if (fflush(stdout) == 0 && !ferror(stdout))
        return AST_EXIT_SUCCESS;
    ast_complain(options, "cannot write to standard output: %s", strerror(errno));
    return AST_EXIT_FAILURE;
}

int ast_print_help(const ast_options *options)
{
    printf("usage: %s [FLAGS]\n"
           "\n"
           "  --headless             run with no window and no input, as fast as possible\n"
           "  --ticks N              stop after N ticks; 60 make a second\n"
           "  --seed S               seed the random numbers (1 if headless or with --screenshot, else the time)\n"
           "  --load FILE            start from a save\n"
           "  --save FILE            at the end, save the game\n"
           "  --replay FILE          play a replay, and report the first tick that differs from it\n"
           "  --record FILE          at the end, write a replay of all that was played\n"
           "  --screenshot FILE.png  at the end, save the last frame; needs no display\n"
           "  --dump                 at the end, print the state as JSON\n"
           "  --hash                 at the end, print the state's hash\n"
           "  --time                 at the end, print ns_per_tick=N, for stepping alone\n"
           "  --help                 print this\n"
           "\n"
           "In the window, F5 saves, F9 loads, and F11 or Alt+Enter switches full screen on and off.\n",
           options->program);
    return ast_finish_output(options);
}

const char *ast_read_number(const char *text, uint64_t *number)
{
    char *rest = NULL;
    errno = 0;
    *number = strtoumax(text, &rest, 10);
    /* strtoumax alone would take a sign and leading blanks. */
    return *text >= '0' && *text <= '9' && errno == 0 ? rest : NULL;
}

bool ast_parse_number(const char *text, uint64_t least, uint64_t most, uint64_t *number)
{
    const char *rest = ast_read_number(text, number);
    return rest != NULL && *rest == '\0' && *number >= least && *number <= most;
}

static bool takes_value(const flag *given)
{
    return given->number != NULL || given->path != NULL;
}

static bool set_flag(const ast_options *options, const flag *given, const char *value)
{
    if (!takes_value(given) && value != NULL) {
        ast_complain(options, "%s takes no value", given->name);
        return false;
    }
    if (takes_value(given) && (value == NULL || value[0] == '\0')) {
        ast_complain(options, "%s needs %s after it", given->name, given->path != NULL ? "a file name" : "a number");
        return false;
    }
    if (given->number != NULL && !ast_parse_number(value, 0, UINT64_MAX, given->number)) {
        ast_complain(options, "%s needs a whole number from 0 to %" PRIu64 ", not `%s`", given->name, UINT64_MAX,
                     value);
        return false;
    }
    if (given->path != NULL)
        *given->path = value;
    else
        *given->is_given = true;
    return true;
}

static const flag *find_flag(const flag *flags, const char *name, size_t size)
{
    for (; flags->name != NULL; flags++) {
        if (strlen(flags->name) == size && strncmp(flags->name, name, size) == 0)
            return flags;
    }
    return NULL;
}

bool ast_is_same_file(const char *left, const char *right)
{
    struct stat one, other;
    if (stat(left, &one) != 0 || stat(right, &other) != 0)
        return strcmp(left, right) == 0;
    return S_ISREG(one.st_mode) && one.st_dev == other.st_dev && one.st_ino == other.st_ino;
}

/* A save may take the place of the save that was loaded, and a replay of the replay, but no file of another kind. */
static bool check_files(const ast_options *options)
{
    const struct {
        const char *flag, *path;
        int kind;
    } files[] = {{"--save", options->save, 0},
                 {"--load", options->load, 0},
                 {"--record", options->record, 1},
                 {"--replay", options->replay, 1},
                 {"--screenshot", options->screenshot, 2}};
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        for (size_t j = 0; j < i && files[i].path != NULL; j++) {
            if (files[j].path != NULL && files[j].kind != files[i].kind &&
                ast_is_same_file(files[j].path, files[i].path)) {
                ast_complain(options, "%s and %s cannot both be %s", files[j].flag, files[i].flag, files[i].path);
                return false;
            }
        }
    }
    return true;
}

bool ast_options_parse(ast_options *options, const char *game_name, int argc, char **argv)
{
    *options = (ast_options){.program = game_name, .seed = 1};
    const flag flags[] = {
        {"--headless", .is_given = &options->headless},
        {"--ticks", .is_given = &options->has_ticks, .number = &options->ticks},
        {"--seed", .is_given = &options->has_seed, .number = &options->seed},
        {"--screenshot", .path = &options->screenshot},
        {"--save", .path = &options->save},
        {"--load", .path = &options->load},
        {"--record", .path = &options->record},
        {"--replay", .path = &options->replay},
        {"--dump", .is_given = &options->dump},
        {"--hash", .is_given = &options->hash},
        {"--time", .is_given = &options->time},
        {"--help", .is_given = &options->help},
        {"-h", .is_given = &options->help},
        {.name = NULL},
    };
    for (int i = 1; i < argc; i++) {
        size_t name_size = strcspn(argv[i], "=");
        const flag *given = find_flag(flags, argv[i], name_size);
        if (given == NULL) {
            ast_complain(options, "unknown flag `%s`; --help lists the flags", argv[i]);
            return false;
        }
        const char *value = argv[i][name_size] == '=' ? argv[i] + name_size + 1 : NULL;
        if (value == NULL && takes_value(given) && i + 1 < argc && strncmp(argv[i + 1], "--", 2) != 0)
            value = argv[++i];
        if (!set_flag(options, given, value))
            return false;
    }
    return check_files(options);
}

bool ast_options_check_headless(const ast_options *options)
{
    if (options->has_ticks || options->screenshot != NULL || options->replay != NULL)
        return true;
    ast_complain(options, "with no window to close, the game would never end; add --ticks N (60 make a second)");
    return false;
}
