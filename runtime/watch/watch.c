#include "watch.h"

#include "host/allocate.h"
#include "player/play.h"
#include "player/player.h"
#include "reload/carry.h"
#include "reload/reload.h"
#include "reload/upgrade.h"

#include <stdlib.h>

typedef struct watch {
    ast_reloader reloader;
    ast_rebuild *playing, *retired; /* each NULL for the program's own build */
    char *errors;                   /* those of the newest build, or NULL */
    /* The last state that had not faulted, since none is defined after a fault. */
    void *sound_state;
    size_t state_size;
} watch;

static void forget_state(watch *watching)
{
    if (watching->sound_state != NULL)
        ast_release_pages(watching->sound_state, watching->state_size);
    watching->sound_state = NULL;
}

static void remember_state(watch *watching, const ast_run *run)
{
    if (watching->sound_state == NULL) {
        watching->state_size = run->game->state_size;
        watching->sound_state = ast_reserve_pages(watching->state_size);
    }
    run->game->copy(watching->sound_state, run->state);
}

static bool carry(const watch *watching, const ast_session *session, const ast_game *game, void *state,
                  ast_report *report)
{
    ast_buffer save = {.grow = realloc};
    ast_report_clear(report);
    bool is_carried = watching->sound_state != NULL && ast_music_save(&session->music, watching->sound_state, &save) &&
                      ast_carry_save(session->run.game, save.bytes, save.size, game, state, report);
    free(save.bytes);
    return is_carried;
}

static void set_errors(watch *watching, ast_notice *notice, const char *errors)
{
    free(watching->errors);
    watching->errors = errors != NULL ? strdup(errors) : NULL;
    ast_notice_set(notice, AST_NOTICE_ERRORS, errors);
}

/* A build that cannot even start is a mistake like any other, and the old one plays on. */
static bool can_start(watch *watching, const ast_session *session, const ast_game *game, void *state,
                      ast_notice *notice)
{
    game->init(state, session->run.options->seed);
    if (game->fault(state) == NULL)
        return true;
    ast_report report;
    ast_report_clear(&report);
    ast_report_say(&report, "the new build faults as it starts: %s", game->fault(state));
    ast_complain(session->run.options, "%s", report.text);
    set_errors(watching, notice, report.text);
    return false;
}

static bool move_to(watch *watching, ast_session *session, ast_rebuild *rebuild, ast_notice *notice)
{
    ast_game *game = &rebuild->game;
    void *state = ast_reserve_pages(game->state_size);
    if (!can_start(watching, session, game, state, notice)) {
        ast_release_pages(state, game->state_size);
        return false;
    }
    ast_report report;
    bool is_carried = carry(watching, session, game, state, &report);
    ast_session_adopt(session, game, state);
    ast_upgrade_when_ready(game, rebuild->path);
    forget_state(watching);
    remember_state(watching, &session->run);
    set_errors(watching, notice, NULL);
    ast_announce(notice, AST_NOTICE_NEWS,
                 !is_carried        ? "Restarted"
                 : report.count > 0 ? "Reloaded, but:"
                                    : "Reloaded",
                 &report);
    ast_complain(session->run.options, is_carried ? "reloaded" : "restarted");
    ast_complain_of(session->run.options, "note", &report);
    return true;
}

static bool supply(void *context, ast_session *session, ast_notice *notice)
{
    watch *watching = context;
    ast_rebuild_release(watching->retired);
    watching->retired = NULL;
    if (!session->has_faulted && session->run.game->fault(session->run.state) == NULL)
        remember_state(watching, &session->run);
    /* Other news covers them only for a moment. */
    if (watching->errors != NULL && notice->text == NULL)
        ast_notice_set(notice, AST_NOTICE_ERRORS, watching->errors);
    ast_rebuild *rebuild = ast_reloader_take(&watching->reloader);
    if (rebuild == NULL)
        return false;
    if (rebuild->errors != NULL)
        set_errors(watching, notice, rebuild->errors);
    bool has_moved = rebuild->errors == NULL && move_to(watching, session, rebuild, notice);
    watching->retired = has_moved ? watching->playing : rebuild;
    watching->playing = has_moved ? rebuild : watching->playing;
    return has_moved;
}

int ast_watch_main(const ast_game *game, int argc, char **argv)
{
    watch watching = {.reloader = ast_reloader_open()};
    int status = ast_player_supplied(game, &(ast_supplier){supply, &watching}, argc, argv);
    forget_state(&watching);
    free(watching.errors);
    ast_rebuild_release(watching.retired);
    ast_rebuild_release(watching.playing);
    return status;
}
