/* A save, with its checksum put right so that the reader goes on. */
#include "asterism_save.h"
#include "farms.h"
#include "fuzzer.h"

#include <stdlib.h>

/* Whatever was loaded is a state like any other. */
static void require_savable(const ast_game *game, void *state, ast_buffer *work)
{
    ast_buffer save = {.grow = realloc};
    ast_report report = {0};
    uint64_t hash = game->hash(state);
    require(ast_save(game, state, &save) && ast_load(game, state, save.bytes, save.size, work, &report),
            "it saves again");
    require(report.count == 0 && game->hash(state) == hash, "it loads again with nothing lost");
    free(save.bytes);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    const ast_game *game = farm_for(size);
    unsigned char *file = with_right_checksums(bytes, size);
    void *state = malloc(game->state_size);
    game->init(state, 2);
    uint64_t hash = game->hash(state);
    ast_buffer work = {.grow = realloc};
    ast_report report;
    if (ast_load(game, state, file, size, &work, &report)) {
        require_savable(game, state, &work);
        require_playable(game, state);
    } else {
        require(report.count == 1 && game->hash(state) == hash, "a refusal has a reason, and changes nothing");
    }
    free(work.bytes);
    free(state);
    free(file);
    return 0;
}
