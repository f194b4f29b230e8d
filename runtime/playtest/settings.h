/* The playtester's command line, and its clock. */
#ifndef ASTERISM_PLAYTEST_SETTINGS_H
#define ASTERISM_PLAYTEST_SETTINGS_H

#include "host/options.h"

#include <stddef.h>

typedef struct ast_settings {
    ast_options options; /* for its messages, and the seed */
    const char *folder, *replay;
    uint64_t nanoseconds, ticks; /* UINT64_MAX for no limit */
    size_t memory, threads;
    uint64_t shard, shard_count; /* from 1 */
    bool json, until_goals, all_rules, allows_dead_ends;
    uint64_t started;
} ast_settings;

/* False, after saying why, on wrong usage. */
bool ast_settings_parse(ast_settings *settings, int argc, char **argv);

/* From now on, Ctrl+C ends the search as the clock would. */
void ast_start_clock(ast_settings *settings);
bool ast_is_time_up(const ast_settings *settings);

#endif
