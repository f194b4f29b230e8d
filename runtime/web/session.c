#include "session.h"

#include "host/allocate.h"
#include "web.h"

static void *state;

void ast_session_open(void)
{
    state = ast_reserve_pages(ast_web_game->state_size);
}

void *ast_session_state(void)
{
    return state;
}

AST_EXPORT(start) void ast_web_start(uint64_t seed)
{
    ast_web_game->init(state, seed);
}

bool ast_session_step(const void *input)
{
    return ast_web_game->step(state, input);
}
