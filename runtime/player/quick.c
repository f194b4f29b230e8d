#include "quick.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static bool binds(const ast_game *game, const char *key)
{
    for (const ast_action *action = game->actions; action < game->actions + game->action_count; action++) {
        for (int32_t at = 0; at < action->binding_count; at++) {
            const ast_binding *binding = &action->bindings[at];
            if (strcmp(binding->name, key) == 0 || (binding->negative != NULL && strcmp(binding->negative, key) == 0))
                return true;
        }
    }
    return false;
}

ast_quick_key ast_quick_key_of(const ast_game *game, const SDL_Event *event)
{
    static const struct {
        SDL_Scancode code;
        const char *binding;
    } keys[] = {[AST_QUICK_SAVE] = {SDL_SCANCODE_F5, "key.f5"},
                [AST_QUICK_LOAD] = {SDL_SCANCODE_F9, "key.f9"},
                [AST_QUICK_RESTART] = {SDL_SCANCODE_F8, "key.f8"}};
    bool is_press = event->type == SDL_KEYDOWN && event->key.repeat == 0;
    for (int key = AST_QUICK_SAVE; is_press && key <= AST_QUICK_RESTART; key++)
        if (event->key.keysym.scancode == keys[key].code && !binds(game, keys[key].binding))
            return (ast_quick_key)key;
    return AST_QUICK_NONE;
}

/* In the folder where the system keeps this game's data for this user. */
static bool find_path(const ast_game *game, char *path, ast_report *report)
{
    char *folder = SDL_GetPrefPath("asterism", game->name);
    bool is_found = folder != NULL && snprintf(path, PATH_MAX, "%squick.save", folder) < PATH_MAX;
    SDL_free(folder);
    ast_report_clear(report);
    return is_found || ast_refuse(report, SDL_GetError());
}

void ast_quick_save(ast_session *session, ast_notice *notice)
{
    char path[PATH_MAX];
    ast_report report;
    if (find_path(session->run.game, path, &report) && ast_session_save(session, path, &report)) {
        ast_notice_set(notice, AST_NOTICE_NEWS, "Saved");
        return;
    }
    ast_complain_of(session->run.options, "cannot make the quick save", &report);
    ast_announce(notice, AST_NOTICE_TROUBLE, "Not saved:", &report);
}

bool ast_quick_load(ast_session *session, ast_notice *notice)
{
    char path[PATH_MAX];
    ast_report report;
    bool is_found = find_path(session->run.game, path, &report);
    if (is_found && access(path, F_OK) != 0) {
        ast_notice_set(notice, AST_NOTICE_NEWS, "There is no save yet. F5 makes one");
        return false;
    }
    if (is_found && ast_session_load(session, path, &report)) {
        ast_announce(notice, AST_NOTICE_NEWS, report.count > 0 ? "Loaded, but:" : "Loaded", &report);
        return true;
    }
    ast_complain_of(session->run.options, "cannot load the quick save", &report);
    ast_announce(notice, AST_NOTICE_TROUBLE, "The save cannot be loaded:", &report);
    return false;
}
