/* The editor's window, its events and its loop. */
#include "main.h"

#include "editor.h"
#include "host/dump.h"
#include "host/run.h"
#include "player/window.h"
#include "protocol.h"

/* Widgets settle over a few frames. After those, nothing is drawn until something happens. */
enum { SETTLING_FRAMES = 4, IDLE_MILLISECONDS = 40 };

static void obey_shortcut(ast_editor *editor, SDL_Keysym key)
{
    /* A layout with no Latin letters has them where a US keyboard does. */
    bool is_foreign = key.sym > 127 && key.scancode >= SDL_SCANCODE_A && key.scancode <= SDL_SCANCODE_Z;
    SDL_Keycode code = is_foreign ? SDLK_a + (SDL_Keycode)(key.scancode - SDL_SCANCODE_A) : key.sym;
    if (code == SDLK_p)
        ast_set_playing(editor, !editor->is_playing);
    else if (code == SDLK_RIGHT)
        ast_step_once(editor);
    else if (code == SDLK_LEFT)
        ast_go_to_tick(editor, editor->build.timeline.now - 1);
    else if (code == SDLK_HOME || code == SDLK_END)
        ast_go_to_tick(editor, code == SDLK_HOME ? 0 : INT64_MAX);
    else if (code == SDLK_r)
        ast_restart(editor);
    else if (code == SDLK_y || (code == SDLK_z && (key.mod & KMOD_SHIFT) != 0))
        ast_redo(editor);
    else if (code == SDLK_z)
        ast_undo(editor);
    else if (code == SDLK_d)
        ast_ask_name(editor, AST_NOTHING);
    else if (code == SDLK_DELETE)
        ast_delete_selected(editor);
    else if (code == SDLK_e)
        editor->writes_source = !editor->writes_source;
    else if (code == SDLK_q)
        editor->is_closed = true;
    else if (key.scancode >= SDL_SCANCODE_1 && key.scancode < SDL_SCANCODE_1 + AST_TAB_COUNT)
        editor->tab = (ast_tab)(key.scancode - SDL_SCANCODE_1);
}

static bool binds_ctrl(const ast_game *game)
{
    for (const ast_action *action = game->actions; action < game->actions + game->action_count; action++)
        for (const ast_binding *binding = action->bindings; binding < action->bindings + action->binding_count;
             binding++)
            if (SDL_strstr(binding->name, "ctrl") != NULL)
                return true;
    return false;
}

/* Whether the key is the game's. A game that uses Ctrl keeps it while it plays, but for Ctrl+P. */
static bool take_key(ast_editor *editor, SDL_Keysym key, bool is_repeat)
{
    if (ast_ui_is_typing())
        return false;
    if (ast_ui_is_busy() && key.sym == SDLK_ESCAPE) {
        ast_cancel_hold(editor);
        ast_drop_stroke(editor);
        editor->view.is_dragging = false;
        return false;
    }
    if ((key.mod & KMOD_CTRL) == 0 || (editor->is_playing && key.sym != SDLK_p && binds_ctrl(editor->build.game)))
        return true;
    bool repeats = key.sym == SDLK_LEFT || key.sym == SDLK_RIGHT || key.sym == SDLK_z || key.sym == SDLK_y;
    if (!ast_ui_is_busy() && (repeats || !is_repeat))
        obey_shortcut(editor, key);
    return false;
}

static void take_event(ast_editor *editor, const SDL_Event *event)
{
    editor->is_closed |= event->type == SDL_QUIT;
    if (event->type == SDL_RENDER_DEVICE_RESET || event->type == SDL_RENDER_TARGETS_RESET) {
        ast_atlas_clear(&editor->view.atlas);
        ast_ui_reset_textures();
        SDL_DestroyTexture(editor->view.canvas);
        editor->view.canvas = NULL;
        ast_state_changed(editor);
    }
    /* Every release reaches the game, so that nothing stays down. */
    bool is_for_game = event->type != SDL_MOUSEBUTTONDOWN || editor->view.takes_mouse;
    if (event->type == SDL_KEYDOWN)
        is_for_game = take_key(editor, event->key.keysym, event->key.repeat != 0);
    if (is_for_game)
        ast_controls_take_event(editor->build.controls, event);
    ast_ui_take(event);
}

static bool take_events(ast_editor *editor)
{
    bool has_taken = false;
    SDL_PumpEvents();
    for (SDL_Event event;
         SDL_PeepEvents(&event, 1, SDL_PEEKEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) == 1 && ast_ui_can_take(&event);) {
        (void)SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT);
        take_event(editor, &event);
        has_taken |= event.type != SDL_POLLSENTINEL;
    }
    return has_taken;
}

static void draw_frame(ast_editor *editor)
{
    if (editor->wanted_tick >= 0)
        ast_go_to_tick(editor, editor->wanted_tick);
    editor->wanted_tick = -1;
    ast_draw_layout(editor, ast_ui_frame_begin());
    ast_ui_frame_end(editor->is_playing);
    if (!ast_ui_is_busy())
        ast_let_go(editor);
    ast_forget_phrases();
}

static void run(ast_editor *editor)
{
    editor->reloader = ast_reloader_open();
    for (int frames = SETTLING_FRAMES; !editor->is_closed;) {
        /* What is held points into the present build. */
        bool is_held = editor->holding[0].field != NULL || (ast_ui_is_busy() && !ast_ui_is_typing());
        bool has_news = !is_held && ast_take_rebuild(editor);
        has_news |= take_events(editor);
        ast_play_due_ticks(editor);
        if (has_news || editor->is_picture_stale || editor->view.is_handle_stale)
            frames = SETTLING_FRAMES;
        bool is_settling = frames > 0 && (!editor->is_playing || has_news || editor->is_picture_stale);
        if (is_settling || ast_ui_is_busy())
            draw_frame(editor);
        frames -= is_settling;
        if (editor->is_playing)
            (void)SDL_WaitEventTimeout(NULL, (int)(ast_pacer_wait(&editor->pacer) / 1000000) + 1);
        else
            (void)SDL_WaitEventTimeout(NULL, frames > 0 ? 1 : IDLE_MILLISECONDS);
    }
    ast_let_go(editor);
}

static SDL_Window *open_window(const char *name)
{
    SDL_Rect desktop = {.w = 1280, .h = 800};
    (void)SDL_GetDisplayUsableBounds(0, &desktop);
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_Window *window = SDL_CreateWindow(
        ast_phrase("%s - Asterism", name), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
        SDL_min(desktop.w, SDL_max(1280, desktop.w * 85 / 100)), SDL_min(desktop.h, SDL_max(800, desktop.h * 85 / 100)),
        SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (window != NULL)
        SDL_SetWindowMinimumSize(window, 800, 500);
    return window;
}

static void close_editor(ast_editor *editor)
{
    ast_forget_deeds(editor, true);
    ast_build_end(editor);
    ast_ui_close();
    SDL_DestroyRenderer(editor->renderer);
    SDL_Quit();
}

int ast_editor_main(const ast_game *game, int argc, char **argv)
{
    static ast_editor editor = {.writes_source = true,
                                .subject.row.table = AST_VARS,
                                .rule = -1,
                                .wanted_tick = -1,
                                .new_kind = AST_NOTHING,
                                .left_width = 190,
                                .right_width = 340,
                                .bottom_share = 0.4F};
    ast_options options;
    if (!ast_options_parse(&options, game->name, argc, argv))
        return AST_EXIT_USAGE;
    SDL_Window *window = ast_display_open() ? open_window(game->name) : NULL;
    if (window != NULL)
        editor.renderer = SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC | SDL_RENDERER_TARGETTEXTURE);
    if (editor.renderer == NULL) {
        ast_complain(&options, "the editor needs a display: %s", SDL_GetError());
        return AST_EXIT_FAILURE;
    }
    const char *socket = getenv(AST_SOCKET_VARIABLE);
    editor.socket = socket != NULL ? (int)strtol(socket, NULL, 10) : -1;
    editor.seed = options.has_seed ? options.seed : 1;
    editor.table =
        game->entity_count > 0 ? game->entities[game->entity_count - 1].table : SDL_min(game->table_count - 1, 0);
    ast_ui_open(window, editor.renderer);
    ast_say(&editor, AST_FAINT, "Click an entity to pick it, and drag it to move it. Ctrl+P plays the game.");
    ast_build_begin(&editor, game);
    run(&editor);
    if (options.dump)
        ast_dump(stdout, editor.build.game, editor.build.timeline.state);
    close_editor(&editor);
    return ast_finish_output(&options);
}
