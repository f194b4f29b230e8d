/* One run of a game, with or without a window: its state, its stepping, and what the flags ask for at its end. */
#ifndef ASTERISM_HOST_RUN_H
#define ASTERISM_HOST_RUN_H

#include "asterism_reflect.h"
#include "options.h"

typedef struct ast_run {
    const ast_game *game;
    const ast_options *options;
    void *state;
    void *input;
    uint64_t ticks;       /* stepped so far */
    uint64_t nanoseconds; /* spent on them */
} ast_run;

/* On a clock that never goes back. */
uint64_t ast_nanoseconds(void);

/* Starts the game, which may fault at once. */
ast_run ast_run_begin(const ast_game *game, const ast_options *options);
void ast_run_end(ast_run *run);

/* Steps with the same input throughout, and stops at a fault. */
void ast_run_step(ast_run *run, uint64_t ticks);

void ast_report_fault(const ast_options *options, const char *message);

/* Prints the fault, or else what --dump, --hash and --time ask for. Returns the status to exit with. */
int ast_run_report(const ast_run *run);

#endif
