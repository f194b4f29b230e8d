/* Input, time and the picture, as the page drives them. */
#include "host/allocate.h"
#include "session.h"
#include "stage/actions.h"
#include "stage/cues.h"
#include "stage/fit.h"
#include "stage/pacer.h"
#include "stage/raster.h"
#include "stage/scene.h"
#include "web.h"

#include <stdlib.h>

/* What screen.js reads. */
typedef struct view {
    ast_pixel *pixels; /* NULL until there is a picture */
    ast_ivec2 size;
    ast_fit fit;
} view;

/* A module holds one game. */
static struct {
    ast_actions *actions;
    ast_vec2 pointer;
    void *input;
    ast_cues *cues;
    ast_pacer pacer;
    ast_scene *scene;
    ast_picture picture;
    view shown;
    size_t pixel_capacity;
} player;

AST_EXPORT(open) void ast_web_open(void)
{
    ast_session_open();
    player.actions = ast_actions_create(ast_web_game);
    player.input = ast_allocate(1, ast_web_game->input_size);
    player.scene = ast_scene_create(ast_web_game);
}

AST_EXPORT(allocate) void *ast_web_allocate(size_t size)
{
    return ast_allocate(size, 1);
}

AST_EXPORT(release) void ast_web_release(void *memory)
{
    free(memory);
}

AST_EXPORT(wantsPad) bool ast_web_wants_pad(int32_t seat)
{
    return ast_actions_want_pad(player.actions, seat);
}

AST_EXPORT(move) void ast_web_move(int32_t seat, const char *source, float value)
{
    ast_actions_move(player.actions, seat, ast_find_source(source), value);
}

AST_EXPORT(hold) void ast_web_hold(int32_t action, bool is_negative, bool is_held)
{
    ast_actions_hold(player.actions, action, is_negative, is_held);
}

AST_EXPORT(releaseKeys) void ast_web_release_keys(void)
{
    ast_actions_release_keys_and_mouse(player.actions);
}

AST_EXPORT(releasePad) void ast_web_release_pad(int32_t seat)
{
    ast_actions_release_pad(player.actions, seat);
}

AST_EXPORT(point) void ast_web_point(int32_t width, int32_t height, double x, double y)
{
    if (player.shown.pixels != NULL)
        player.pointer = ast_nearest_pixel(player.shown.size, (ast_ivec2){width, height}, (ast_point){x, y});
}

AST_EXPORT(ticksDue) int32_t ast_web_ticks_due(double milliseconds)
{
    return (int32_t)ast_pacer_take_for_frame(&player.pacer, (uint64_t)(milliseconds * 1e6));
}

/* Call it whenever the session has a new state. */
AST_EXPORT(beginCues) void ast_web_begin_cues(void)
{
    if (player.cues != NULL)
        ast_cues_destroy(player.cues);
    player.cues = ast_cues_create(ast_web_game, NULL);
    ast_cues_perform(player.cues, ast_session_state());
}

/* As ast_session_step. */
AST_EXPORT(step) bool ast_web_step(int32_t ticks)
{
    for (; ticks > 0; ticks--) {
        ast_actions_fill(player.actions, player.pointer, player.input);
        if (!ast_session_step(player.input))
            return false;
        ast_cues_perform(player.cues, ast_session_state());
    }
    return true;
}

/* Returns the game's fault, or NULL. */
AST_EXPORT(paint) const char *ast_web_paint(void)
{
    const char *fault = ast_scene_paint(player.scene, ast_session_state(), &player.picture);
    if (fault != NULL)
        return fault;
    view *shown = &player.shown;
    shown->size = player.picture.size;
    shown->pixels = ast_grow(shown->pixels, &player.pixel_capacity, (size_t)shown->size.x * (size_t)shown->size.y,
                             sizeof *shown->pixels);
    ast_raster(&player.picture, shown->pixels);
    return NULL;
}

AST_EXPORT(view) const view *ast_web_view(int32_t width, int32_t height)
{
    if (player.shown.pixels != NULL)
        player.shown.fit = ast_fit_picture(player.shown.size, (ast_ivec2){width, height});
    return &player.shown;
}
