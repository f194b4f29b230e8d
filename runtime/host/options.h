/* The command line of a built game. */
#ifndef ASTERISM_HOST_OPTIONS_H
#define ASTERISM_HOST_OPTIONS_H

#include <stdbool.h>
#include <stdint.h>

enum { AST_EXIT_SUCCESS, AST_EXIT_FAILURE, AST_EXIT_USAGE };

typedef struct ast_options {
    const char *program;
    const char *screenshot, *save, *load, *record, *replay; /* each may be NULL */
    uint64_t ticks, seed;
    bool has_ticks, has_seed;
    bool headless, hash, dump, time, help;
} ast_options;

/* False, after saying why, on wrong usage. */
bool ast_options_parse(ast_options *options, const char *game_name, int argc, char **argv);

/* Whether a run with no window would ever end. If not, says so. */
bool ast_options_check_headless(const ast_options *options);

int ast_print_help(const ast_options *options);

bool ast_is_same_file(const char *left, const char *right);

/* Decimal digits. The first returns what follows them, or NULL. The second takes nothing else. */
const char *ast_read_number(const char *text, uint64_t *number);
bool ast_parse_number(const char *text, uint64_t least, uint64_t most, uint64_t *number);

/* Writes "PROGRAM: MESSAGE" as a line of standard error. */
void ast_complain(const ast_options *options, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* The status to exit with: a failure, with a message, if standard output did not take all that was printed. */
int ast_finish_output(const ast_options *options);

#endif
