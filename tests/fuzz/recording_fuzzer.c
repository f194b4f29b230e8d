/* A replay, with its checksums put right so that the reader goes on. */
#include "asterism_replay.h"
#include "farms.h"
#include "fuzzer.h"

#include <stdlib.h>

/* A few bytes can ask for any number of ticks. */
enum { MOST_TURNS = 100 };

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    const ast_game *game = farm_for(size);
    unsigned char *file = with_right_checksums(bytes, size);
    void *state = malloc(game->state_size);
    ast_recorder recorder = {.game = game, .out.grow = realloc};
    ast_replay replay = {.work.grow = realloc, .recorder = &recorder};
    ast_report report;
    if (ast_replay_open(&replay, game, file, size, &report) &&
        ast_replay_next(&replay, state, &report) == AST_REPLAY_STARTED) {
        for (int turn = 0; turn < MOST_TURNS && ast_replay_next(&replay, state, &report) < AST_REPLAY_ENDED; turn++)
            continue;
        require_playable(game, state);
        size_t recorded = ast_record_seal(&recorder);
        require(ast_replay_open(&replay, game, recorder.out.bytes, recorded, &report), "what was played records again");
    } else {
        require(report.count == 1, "a refusal has a reason");
    }
    free(recorder.out.bytes);
    free(replay.work.bytes);
    free(state);
    free(file);
    return 0;
}
