#include "settings.h"

#include "crew.h"
#include "host/run.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_SECONDS = 30, DEFAULT_MEMORY = 1 << 30, LEAST_MEMORY = 16 << 20, MOST_THREADS = 1024 };

static volatile sig_atomic_t is_interrupted;

static bool read_seconds(ast_settings *settings, const char *text)
{
    char *rest = NULL;
    double seconds = strtod(text, &rest);
    if (*rest != '\0' || !(seconds > 0 && seconds < 1e9))
        return false;
    settings->nanoseconds = (uint64_t)(seconds * 1e9);
    return true;
}

static bool read_memory(ast_settings *settings, const char *text)
{
    static const char *const units[] = {"", "M", "MB", "MiB", "G", "GB", "GiB"};
    uint64_t number = 0;
    const char *unit = ast_read_number(text, &number);
    for (size_t at = 0; unit != NULL && at < sizeof units / sizeof *units; at++) {
        unsigned shift = *unit == 'G' ? 30 : 20;
        if (strcmp(unit, units[at]) == 0 && number <= SIZE_MAX >> (shift + 4)) {
            settings->memory = (size_t)number << shift;
            return settings->memory >= LEAST_MEMORY;
        }
    }
    return false;
}

static bool read_shard(ast_settings *settings, const char *text)
{
    const char *rest = ast_read_number(text, &settings->shard);
    return rest != NULL && *rest == '/' && settings->shard >= 1 &&
           ast_parse_number(rest + 1, settings->shard, UINT32_MAX, &settings->shard_count);
}

static bool read_threads(ast_settings *settings, const char *text)
{
    uint64_t threads = 0;
    bool is_good = ast_parse_number(text, 1, MOST_THREADS, &threads);
    settings->threads = (size_t)threads;
    return is_good;
}

static bool read_ticks(ast_settings *settings, const char *text)
{
    return ast_parse_number(text, 1, UINT64_MAX - 1, &settings->ticks);
}

static bool read_seed(ast_settings *settings, const char *text)
{
    return ast_parse_number(text, 0, UINT64_MAX, &settings->options.seed);
}

static bool read_folder(ast_settings *settings, const char *text)
{
    settings->folder = text;
    return true;
}

static bool read_replay(ast_settings *settings, const char *text)
{
    settings->replay = text;
    return true;
}

typedef struct flag {
    const char *name, *wants;
    bool (*read)(ast_settings *settings, const char *text);
    size_t switch_offset;
} flag;

static const flag flags[] = {
    {"--seconds", "a number above 0", read_seconds, 0},
    {"--memory", "megabytes, at least 16, as in 500 or 2G", read_memory, 0},
    {"--shard", "I/N, with I from 1 to N", read_shard, 0},
    {"--threads", "a whole number from 1 to 1024", read_threads, 0},
    {"--ticks", "a whole number above 0", read_ticks, 0},
    {"--seed", "a whole number", read_seed, 0},
    {"-o", "a folder", read_folder, 0},
    {"--replay", "a file", read_replay, 0},
    {"--json", NULL, NULL, offsetof(ast_settings, json)},
    {"--until-goals", NULL, NULL, offsetof(ast_settings, until_goals)},
    {"--all-rules", NULL, NULL, offsetof(ast_settings, all_rules)},
    {"--allow-dead-ends", NULL, NULL, offsetof(ast_settings, allows_dead_ends)},
    {NULL, NULL, NULL, 0},
};

bool ast_settings_parse(ast_settings *settings, int argc, char **argv)
{
    *settings = (ast_settings){
        .options = {.program = "asterismc playtest", .seed = 1},
        .folder = "playtest",
        .nanoseconds = UINT64_MAX,
        .ticks = UINT64_MAX,
        .memory = DEFAULT_MEMORY,
        .threads = ast_core_count(),
        .shard = 1,
        .shard_count = 1,
    };
    for (int at = 1; at < argc; at++) {
        const flag *given = flags;
        while (given->name != NULL && strcmp(given->name, argv[at]) != 0)
            given++;
        if (given->name == NULL) {
            ast_complain(&settings->options, "there is no flag `%s`", argv[at]);
            return false;
        }
        if (given->read == NULL) {
            *(bool *)((char *)settings + given->switch_offset) = true;
        } else if (++at == argc || !given->read(settings, argv[at])) {
            ast_complain(&settings->options, "%s needs %s, not `%s`", given->name, given->wants,
                         at < argc ? argv[at] : "");
            return false;
        }
    }
    if (settings->json && settings->replay != NULL) {
        ast_complain(&settings->options, "--json needs a search to report on, and --replay makes none");
        return false;
    }
    if (settings->nanoseconds == UINT64_MAX && settings->ticks == UINT64_MAX)
        settings->nanoseconds = DEFAULT_SECONDS * UINT64_C(1000000000);
    return true;
}

static void note_interruption(int signal_number)
{
    (void)signal_number;
    is_interrupted = 1;
}

void ast_start_clock(ast_settings *settings)
{
    struct sigaction action;
    if (sigaction(SIGINT, NULL, &action) == 0 && action.sa_handler != SIG_IGN)
        (void)sigaction(SIGINT, &(struct sigaction){.sa_handler = note_interruption, .sa_flags = SA_RESTART}, NULL);
    settings->started = ast_nanoseconds();
}

bool ast_is_time_up(const ast_settings *settings)
{
    return is_interrupted || ast_nanoseconds() - settings->started >= settings->nanoseconds;
}
