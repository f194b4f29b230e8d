#include "run.h"

#include "allocate.h"
#include "dump.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

uint64_t ast_nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000U + (uint64_t)now.tv_nsec;
}

ast_run ast_run_begin(const ast_game *game, const ast_options *options)
{
    ast_run run = {
        .game = game,
        .options = options,
        .state = ast_reserve_pages(game->state_size),
        .input = ast_allocate(1, game->input_size),
    };
    game->init(run.state, options->seed);
    return run;
}

void ast_run_end(ast_run *run)
{
    ast_release_pages(run->state, run->game->state_size);
    free(run->input);
}

void ast_run_step(ast_run *run, uint64_t ticks)
{
    /* A tick can take a few nanoseconds, so the loop works from registers alone. */
    bool (*step)(void *, const void *) = run->game->step;
    void *state = run->state;
    const void *input = run->input;
    uint64_t left = ticks;
    uint64_t start = ast_nanoseconds();
    while (left > 0 && step(state, input))
        left--;
    run->nanoseconds += ast_nanoseconds() - start;
    run->ticks += ticks - left;
}

void ast_report_fault(const ast_options *options, const char *message)
{
    ast_complain(options, "fault: %s", message);
}

int ast_run_report(const ast_run *run)
{
    const ast_options *options = run->options;
    if (options->dump)
        ast_dump(stdout, run->game, run->state);
    const char *fault = run->game->fault(run->state);
    if (fault != NULL) {
        ast_report_fault(options, fault);
        return AST_EXIT_FAILURE;
    }
    if (options->hash)
        printf("%016" PRIx64 "\n", run->game->hash(run->state));
    if (options->time)
        printf("ns_per_tick=%.2f\n", run->ticks > 0 ? (double)run->nanoseconds / (double)run->ticks : 0);
    return ast_finish_output(options);
}
