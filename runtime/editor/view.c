/* The pane with the game's picture, in which entities are picked and dragged. */
#include "editor.h"

#include "host/run.h"
#include "player/render.h"
#include "stage/fit.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { DRAG_SLACK = 3, PROBE_REST = 4 };

static void render_picture(ast_editor *editor)
{
    ast_view_pane *view = &editor->view;
    ast_ivec2 size = {0, 0};
    SDL_ScaleMode wanted = view->is_shrunk ? SDL_ScaleModeLinear : SDL_ScaleModeNearest, mode = wanted;
    if (view->canvas != NULL) {
        SDL_QueryTexture(view->canvas, NULL, NULL, &size.x, &size.y);
        SDL_GetTextureScaleMode(view->canvas, &mode);
    }
    if (size.x != view->picture.size.x || size.y != view->picture.size.y || mode != wanted) {
        if (view->canvas != NULL)
            SDL_DestroyTexture(view->canvas);
        view->canvas = SDL_CreateTexture(editor->renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_TARGET,
                                         view->picture.size.x, view->picture.size.y);
        /* Only on a new texture: SDL 2.26 binds it for this, and forgets that it has. */
        SDL_SetTextureScaleMode(view->canvas, wanted);
    }
    if (view->canvas == NULL || SDL_SetRenderTarget(editor->renderer, view->canvas) != 0 ||
        !ast_render(editor->renderer, &view->atlas, &view->picture))
        view->fault = ast_duplicate(SDL_GetError());
    SDL_SetRenderTarget(editor->renderer, NULL);
}

static ast_probe probe_of(const ast_editor *editor)
{
    const ast_build *build = &editor->build;
    return (ast_probe){build->game,  build->shown,      build->scene, editor->view.picture.size,
                       build->trial, build->trial_scene};
}

static void locate(ast_editor *editor)
{
    ast_view_pane *view = &editor->view;
    ast_probe probe = probe_of(editor);
    ast_row row = ast_selected_row(editor);
    uint64_t began = ast_nanoseconds();
    view->handle = row.table >= 0 && view->fault == NULL ? ast_probe_locate(&probe, row) : (ast_handle){0};
    view->is_handle_stale = false;
    /* In a large game it takes many frames' time, and so is done less often. */
    view->next_probe = began + (ast_nanoseconds() - began) * PROBE_REST;
}

void ast_update_view(ast_editor *editor)
{
    const ast_build *build = &editor->build;
    ast_view_pane *view = &editor->view;
    if (editor->is_picture_stale) {
        editor->is_picture_stale = false;
        build->game->copy(build->shown, build->timeline.state);
        const char *fault = ast_scene_paint(build->scene, build->shown, &view->picture);
        free(view->fault);
        view->fault = fault != NULL ? ast_duplicate(fault) : NULL;
        if (fault == NULL)
            render_picture(editor);
        else
            build->game->copy(build->shown, build->timeline.state);
    }
    if (view->is_handle_stale && ast_nanoseconds() >= view->next_probe)
        locate(editor);
}

static double scale_of(const ast_view_pane *view)
{
    return (double)(view->box.right - view->box.left) / view->picture.size.x;
}

static ast_point to_picture(const ast_view_pane *view, ast_touch touch)
{
    return (ast_point){(touch.x - view->box.left) / scale_of(view), (touch.y - view->box.top) / scale_of(view)};
}

static bool is_whole(const ast_axis *axis)
{
    return axis->field->type->kind == AST_TYPE_INT || axis->field->type->kind == AST_TYPE_IVEC2;
}

static void pick(ast_editor *editor, ast_point point)
{
    ast_probe probe = probe_of(editor);
    ast_row picked = editor->view.fault == NULL ? ast_probe_pick(&probe, point) : (ast_row){AST_NOTHING, 0};
    ast_select(editor, picked.table >= 0 ? picked : (ast_row){AST_VARS, 0});
    ast_update_view(editor);
}

static bool is_large(const ast_view_pane *view)
{
    return ast_area_size(view->handle.area) > 0.15 * view->picture.size.x * view->picture.size.y;
}

static void press(ast_editor *editor, ast_touch touch)
{
    const ast_build *build = &editor->build;
    ast_view_pane *view = &editor->view;
    ast_let_go(editor);
    view->next_probe = 0;
    ast_update_view(editor);
    ast_point point = to_picture(view, touch);
    /* What is selected can be dragged from under other things, unless it is so large that they are meant. */
    view->owes_pick = view->handle.axis_count > 0 && ast_area_holds(view->handle.area, point) && !is_large(view);
    ast_row before = ast_selected_row(editor);
    if (!view->owes_pick)
        pick(editor, point);
    ast_row after = ast_selected_row(editor);
    /* A press that just misses something must not take the backdrop along. */
    if (is_large(view) && (before.table != after.table || before.row != after.row))
        return;
    view->grip = view->handle;
    view->pressed_at = (ast_point){touch.x, touch.y};
    view->is_dragging = view->grip.axis_count > 0 && ast_area_holds(view->grip.area, point);
    view->has_moved = false;
    for (int32_t at = 0; at < view->grip.axis_count; at++) {
        const ast_axis *axis = &view->grip.axes[at];
        ast_value value = ast_value_stored(build->game, axis->field, build->shown, ast_selected_row(editor).row);
        const void *part = ast_component(value.bytes, axis->component);
        view->origin[at] = is_whole(axis) ? (double)*(const int32_t *)part : (double)*(const float *)part;
        ast_value_free(&value);
    }
}

/* By whole numbers, or else by the largest power of ten that is no more than about a pixel. */
static void move_along(ast_editor *editor, int32_t number, double amount)
{
    const ast_build *build = &editor->build;
    const ast_axis *axis = &editor->view.grip.axes[number];
    double step = is_whole(axis) ? 1 : pow(10, floor(log10(3 / hypot(axis->pixels.x, axis->pixels.y))));
    double place = editor->view.origin[number] + round(amount / step) * step;
    ast_value value = ast_value_stored(build->game, axis->field, build->timeline.state, ast_selected_row(editor).row);
    void *part = ast_component(value.bytes, axis->component);
    if (is_whole(axis))
        *(int32_t *)part = (int32_t)fmax(INT32_MIN, fmin(INT32_MAX, place));
    else
        *(float *)part = (float)(place == editor->view.origin[number] ? place : round(place / step * 1e3) / 1e3 * step);
    ast_hold(editor, axis->field, value.bytes);
    ast_value_free(&value);
}

static double projected(ast_point shift, ast_point axis)
{
    return (shift.x * axis.x + shift.y * axis.y) / (axis.x * axis.x + axis.y * axis.y);
}

static void drag(ast_editor *editor, ast_touch touch)
{
    ast_view_pane *view = &editor->view;
    ast_point shift = {touch.x - view->pressed_at.x, touch.y - view->pressed_at.y};
    view->has_moved |= hypot(shift.x, shift.y) > DRAG_SLACK;
    if (!view->has_moved)
        return;
    shift = (ast_point){shift.x / scale_of(view), shift.y / scale_of(view)};
    const ast_axis *axes = view->grip.axes;
    double amounts[3] = {0};
    if (view->grip.axis_count == 1) {
        amounts[0] = projected(shift, axes[0].pixels);
    } else if (view->grip.axis_count == 3 && (SDL_GetModState() & KMOD_SHIFT) != 0) {
        amounts[2] = projected(shift, axes[2].pixels);
    } else {
        ast_point one = axes[0].pixels, other = axes[1].pixels;
        double span = one.x * other.y - one.y * other.x;
        amounts[0] = (shift.x * other.y - shift.y * other.x) / span;
        amounts[1] = (one.x * shift.y - one.y * shift.x) / span;
    }
    for (int32_t at = 0; at < view->grip.axis_count; at++)
        move_along(editor, at, amounts[at]);
}

static void draw_handle(const ast_editor *editor)
{
    const ast_view_pane *view = &editor->view;
    if (view->handle.axis_count == 0 || ast_selected_row(editor).table < 0)
        return;
    const ast_field *field = view->handle.axes[0].field;
    const ast_alteration *held = ast_held(editor, field);
    bool goes_to_source = (held != NULL ? held->obstacle : ast_obstacle(editor, field)) == NULL;
    double scale = scale_of(view);
    ast_area area = view->handle.area;
    ast_box box = {view->box.left + (float)(area.left * scale) - 2, view->box.top + (float)(area.top * scale) - 2,
                   view->box.left + (float)(area.right * scale) + 2, view->box.top + (float)(area.bottom * scale) + 2};
    ast_ui_border((ast_box){box.left - 1, box.top - 1, box.right + 1, box.bottom + 1}, 0x000000C0);
    ast_ui_border(box, goes_to_source ? AST_SOURCE_INK : AST_LIVE_INK);
}

static bool game_uses_mouse(const ast_game *game)
{
    for (const ast_action *action = game->actions; action < game->actions + game->action_count; action++)
        for (int32_t at = 0; at < action->binding_count; at++)
            if (strncmp(action->bindings[at].name, "mouse.", strlen("mouse.")) == 0)
                return true;
    return false;
}

static void draw_trouble(const ast_editor *editor)
{
    const ast_timeline *timeline = &editor->build.timeline;
    if (editor->errors != NULL) {
        ast_ui_paragraph(AST_ERROR_INK, "The source has errors. This is the game as it was last built.");
        ast_ui_code(AST_INK, editor->errors);
    }
    if (editor->view.fault != NULL)
        ast_ui_paragraph(AST_ERROR_INK, ast_phrase("There is no picture: %s", editor->view.fault));
    else if (timeline->fault != NULL && timeline->now == timeline->last)
        ast_ui_paragraph(AST_ERROR_INK, ast_phrase("The next tick faults: %s", timeline->fault));
}

void ast_draw_view(ast_editor *editor)
{
    ast_view_pane *view = &editor->view;
    draw_trouble(editor);
    ast_box room = ast_ui_room();
    ast_touch touch = ast_ui_area("picture", room.right - room.left, room.bottom - room.top);
    view->takes_mouse = false;
    if (view->is_dragging && !touch.is_held && view->owes_pick && !view->has_moved)
        pick(editor, to_picture(view, touch));
    view->is_dragging &= touch.is_held;
    if (view->canvas == NULL || view->picture.size.x == 0)
        return;
    ast_ivec2 size = {(int32_t)(touch.box.right - touch.box.left), (int32_t)(touch.box.bottom - touch.box.top)};
    ast_fit fit = ast_fit_picture(view->picture.size, size);
    float left = room.left + (float)fit.corner.x, top = room.top + (float)fit.corner.y;
    view->box = (ast_box){left, top, left + fmaxf((float)fit.size.x, 1), top + fmaxf((float)fit.size.y, 1)};
    if (view->is_shrunk != (scale_of(view) < 1)) {
        view->is_shrunk = !view->is_shrunk;
        editor->is_picture_stale = true;
    }
    if (view->fault == NULL)
        ast_ui_image(view->box, view->canvas, (ast_box){0, 0, 1, 1});
    draw_handle(editor);

    view->takes_mouse = touch.is_over && editor->is_playing && game_uses_mouse(editor->build.game) &&
                        (SDL_GetModState() & KMOD_CTRL) == 0;
    if (view->takes_mouse)
        return;
    if (touch.is_pressed)
        press(editor, touch);
    else if (view->is_dragging)
        drag(editor, touch);
    if (touch.is_over && view->handle.axis_count > 0 && ast_area_holds(view->handle.area, to_picture(view, touch)))
        ast_ui_cursor(AST_MOUSE_MOVE);
}
