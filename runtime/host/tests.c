#include "host.h"
#include "run.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static bool passes(const ast_game *game, const ast_options *options, const ast_test *test)
{
    ast_run run = ast_run_begin(game, options);
    if (game->fault(run.state) == NULL)
        test->run(run.state);
    const char *fault = game->fault(run.state);
    if (fault != NULL)
        printf("FAIL %s\n    %s\n", test->name, fault);
    else if (options->hash)
        printf("%016" PRIx64 " %s\n", game->hash(run.state), test->name);
    /* If the next test is interrupted, this one's result has been seen. */
    (void)fflush(stdout);
    ast_run_end(&run);
    return fault == NULL;
}

int ast_test_main(const ast_game *game, int argc, char **argv)
{
    ast_options options = {.program = game->name, .seed = 1};
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--hash") != 0) {
            ast_complain(&options, "unknown flag `%s`; tests take only --hash", argv[i]);
            return AST_EXIT_USAGE;
        }
        options.hash = true;
    }
    int32_t failed = 0;
    for (int32_t i = 0; i < game->test_count; i++) {
        if (!passes(game, &options, &game->tests[i]))
            failed++;
    }
    printf("%" PRId32 " passed, %" PRId32 " failed\n", game->test_count - failed, failed);
    int status = ast_finish_output(&options);
    return failed > 0 ? AST_EXIT_FAILURE : status;
}
