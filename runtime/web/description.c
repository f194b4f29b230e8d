/* The game's names, for the page's menu and touch controls. */
#include "web.h"

AST_EXPORT(name) const char *ast_web_name(void)
{
    return ast_web_game->name;
}

AST_EXPORT(seatCount) int32_t ast_web_seat_count(void)
{
    return ast_web_game->seat_count;
}

AST_EXPORT(seatName) const char *ast_web_seat_name(int32_t seat)
{
    return ast_web_game->seats[seat];
}

AST_EXPORT(actionCount) int32_t ast_web_action_count(void)
{
    return ast_web_game->action_count;
}

AST_EXPORT(actionName) const char *ast_web_action_name(int32_t action)
{
    return ast_web_game->actions[action].name;
}

AST_EXPORT(actionSeat) int32_t ast_web_action_seat(int32_t action)
{
    return ast_web_game->actions[action].seat;
}

AST_EXPORT(actionIsAxis) bool ast_web_action_is_axis(int32_t action)
{
    return ast_web_game->actions[action].kind == AST_ACTION_AXIS;
}

AST_EXPORT(bindingCount) int32_t ast_web_binding_count(int32_t action)
{
    return ast_web_game->actions[action].binding_count;
}

AST_EXPORT(bindingName) const char *ast_web_binding_name(int32_t action, int32_t binding, bool is_negative)
{
    const ast_binding *found = &ast_web_game->actions[action].bindings[binding];
    return is_negative ? found->negative : found->name;
}
