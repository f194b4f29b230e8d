#include "sighting.h"

#include "asterism_random.h"

#include <string.h>

bool ast_same_sighting(const ast_sighting *one, const ast_sighting *other)
{
    return one->sight == other->sight && one->number == other->number && one->identity == other->identity;
}

ast_sighting ast_fault_sighting(ast_sight sight, int32_t number, const char *message)
{
    ast_sighting sighting = {sight, number, 0};
    for (; *message != '\0'; message++)
        if (strchr("-0123456789", *message) == NULL)
            sighting.identity = ast_hash_int(sighting.identity, *message);
    return sighting;
}

/* A condition changes nothing, so its fault leaves the state whole, unless it was building an index. */
static void forgive(const ast_game *game, void *state, const char *message)
{
    ast_fault *fault = (ast_fault *)((char *)state + (message - (const char *)state) - offsetof(ast_fault, message));
    fault->size = fault->has_place = 0;
    game->forget_indexes(state);
}

bool ast_look_at(const ast_game *game, void *state, int32_t condition, ast_sighting *sighting, char *message)
{
    bool is_goal = condition < game->goal_count;
    int32_t number = is_goal ? condition : condition - game->goal_count;
    if ((is_goal ? game->goals : game->always)[number].holds(state)) {
        *sighting = (ast_sighting){AST_SIGHT_GOAL, number, 0};
        return is_goal;
    }
    const char *fault = game->fault(state);
    if (fault == NULL)
        return false;
    *sighting =
        is_goal ? ast_fault_sighting(AST_SIGHT_GOAL_FAULT, number, fault) : (ast_sighting){AST_SIGHT_BROKEN, number, 0};
    if (message != NULL)
        memcpy(message, fault, strlen(fault) + 1);
    forgive(game, state, fault);
    return true;
}
