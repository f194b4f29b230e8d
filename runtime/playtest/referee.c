#include "referee.h"

#include "host/allocate.h"

#include <stdio.h>

enum { SHORTENING_TICKS = 400000 };

ast_referee ast_referee_open(const ast_game *game, const ast_settings *settings)
{
    return (ast_referee){game, settings, ast_reserve_pages(game->state_size), ast_reserve_pages(game->frame_size), ""};
}

void ast_referee_close(ast_referee *referee)
{
    ast_release_pages(referee->state, referee->game->state_size);
    ast_release_pages(referee->frame, referee->game->frame_size);
}

static bool shows_fault(ast_referee *referee, const ast_sighting *wanted, ast_sight sight)
{
    (void)snprintf(referee->message, sizeof referee->message, "%s", referee->game->fault(referee->state));
    ast_sighting seen = ast_fault_sighting(sight, 0, referee->message);
    return ast_same_sighting(&seen, wanted);
}

static bool shows_condition(ast_referee *referee, const ast_sighting *wanted, size_t ticks)
{
    const ast_game *game = referee->game;
    bool is_always = wanted->sight == AST_SIGHT_BROKEN;
    if (wanted->sight == AST_SIGHT_STEP_FAULT || wanted->sight == AST_SIGHT_DRAW_FAULT || (is_always && ticks == 0))
        return false;
    ast_sighting seen;
    referee->message[0] = '\0';
    return ast_look_at(game, referee->state, wanted->number + (is_always ? game->goal_count : 0), &seen,
                       referee->message) &&
           ast_same_sighting(&seen, wanted);
}

bool ast_referee_confirm(ast_referee *referee, const ast_sighting *sighting, ast_route *route)
{
    const ast_game *game = referee->game;
    game->init(referee->state, referee->settings->options.seed);
    for (size_t ticks = 0;; ticks++) {
        bool has_faulted = game->fault(referee->state) != NULL;
        if (has_faulted ? shows_fault(referee, sighting, AST_SIGHT_STEP_FAULT)
                        : shows_condition(referee, sighting, ticks)) {
            route->ticks = ticks;
            return true;
        }
        if (has_faulted)
            return false;
        if (ticks == route->ticks)
            break;
        (void)game->step(referee->state, ast_route_input(route, ticks));
    }
    return sighting->sight == AST_SIGHT_DRAW_FAULT && !game->draw(referee->state, referee->frame) &&
           shows_fault(referee, sighting, AST_SIGHT_DRAW_FAULT);
}

void ast_referee_shorten(ast_referee *referee, const ast_sighting *sighting, ast_route *route)
{
    ast_route trial = {.input_size = route->input_size};
    size_t spent = 0;
    for (size_t cut = (route->ticks + 1) / 2; cut > 0; cut /= 2) {
        for (size_t at = 0; at + cut <= route->ticks && spent < SHORTENING_TICKS;) {
            trial.ticks = 0;
            ast_route_add(&trial, route->inputs, at);
            ast_route_add(&trial, ast_route_input(route, at + cut), route->ticks - at - cut);
            spent = ast_is_time_up(referee->settings) ? SHORTENING_TICKS : spent + route->ticks;
            if (spent < SHORTENING_TICKS && ast_referee_confirm(referee, sighting, &trial)) {
                route->ticks = 0;
                ast_route_add(route, trial.inputs, trial.ticks);
            } else {
                at += cut;
            }
        }
    }
    ast_route_free(&trial);
    (void)ast_referee_confirm(referee, sighting, route);
}
