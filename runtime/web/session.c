#include "session.h"

#include "asterism_replay.h"
#include "host/allocate.h"
#include "host/music.h"
#include "web.h"

#include <stdlib.h>
#include <string.h>

/* A module holds one game. */
static struct {
    void *state;
    ast_music music;
    ast_recorder recorder;
    ast_buffer saved, work;
    const unsigned char *made; /* the latest save or replay */
    ast_report report;
    ast_replay replay;
    void *replay_file; /* NULL unless a replay is playing */
} session;

void ast_session_open(void)
{
    session.state = ast_reserve_pages(ast_web_game->state_size);
    session.music = ast_music_of(ast_web_game);
    session.recorder.game = ast_web_game;
    session.recorder.out.grow = session.saved.grow = session.work.grow = realloc;
}

void *ast_session_state(void)
{
    return session.state;
}

static void close_replay(void)
{
    free(session.replay_file);
    session.replay_file = NULL;
}

AST_EXPORT(start) void ast_web_start(uint64_t seed)
{
    close_replay();
    ast_web_game->init(session.state, seed);
    session.music = ast_music_of(ast_web_game);
    ast_music_note(&session.music, session.state);
    session.recorder.out.size = 0;
    ast_record_start(&session.recorder, seed, session.state);
}

AST_EXPORT(load) bool ast_web_load(const void *bytes, size_t size)
{
    if (!ast_load(ast_web_game, session.state, bytes, size, &session.work, &session.report))
        return false;
    close_replay();
    ast_record_load(&session.recorder, bytes, size, session.state);
    ast_music_restore(&session.music, session.state);
    return true;
}

/* These two return a size, which is 0 on failure. `made` then gives the bytes. */

AST_EXPORT(save) size_t ast_web_save(void)
{
    bool is_saved = ast_music_save(&session.music, session.state, &session.saved);
    session.made = session.saved.bytes;
    return is_saved ? session.saved.size : 0;
}

AST_EXPORT(recording) size_t ast_web_recording(void)
{
    size_t size = ast_record_seal(&session.recorder);
    session.made = session.recorder.out.bytes;
    return size;
}

AST_EXPORT(made) const void *ast_web_made(void)
{
    return session.made;
}

/* Why a file was refused, what it could not carry over, or where a replay differed. */
AST_EXPORT(report) const char *ast_web_report(void)
{
    return session.report.text;
}

AST_EXPORT(isReplay) bool ast_web_is_replay(const void *bytes, size_t size)
{
    return ast_is_replay(bytes, size);
}

/* On failure, whatever was playing goes on. */
AST_EXPORT(openReplay) bool ast_web_open_replay(const void *bytes, size_t size)
{
    void *file = memcpy(ast_allocate(size, 1), bytes, size);
    ast_replay replay = {.work.grow = realloc};
    ast_report start;
    bool is_open = ast_replay_open(&replay, ast_web_game, file, size, &session.report);
    if (is_open) {
        is_open = ast_replay_next(&replay, session.state, &start) == AST_REPLAY_STARTED;
        if (start.count > 0)
            session.report = start;
    }
    free(is_open ? session.replay_file : file);
    free(is_open ? session.replay.work.bytes : replay.work.bytes);
    if (is_open) {
        session.replay_file = file;
        session.replay = replay;
    }
    return is_open;
}

static bool step_replay(void)
{
    ast_report news;
    ast_replay_status status = ast_replay_next(&session.replay, session.state, &news);
    if (news.count > 0)
        session.report = news;
    return status == AST_REPLAY_STARTED || status == AST_REPLAY_STEPPED;
}

bool ast_session_step(const void *input)
{
    const ast_game *game = ast_web_game;
    if (session.replay_file != NULL)
        return step_replay();
    if (game->fault(session.state) != NULL)
        return false;
    bool is_well = game->step(session.state, input);
    ast_music_note(&session.music, session.state);
    bool is_checked = game->ticks(session.state) % AST_TICKS_BETWEEN_HASHES == 0;
    ast_record_tick(&session.recorder, input, is_checked ? session.state : NULL);
    if (!is_well)
        ast_record_fault(&session.recorder, game->fault(session.state));
    return is_well;
}

/* Plays a replay's ticks in silence. False at its end. */
AST_EXPORT(skip) bool ast_web_skip(int32_t ticks)
{
    while (ticks > 0 && step_replay())
        ticks--;
    return ticks == 0;
}

AST_EXPORT(hash) uint64_t ast_web_hash(void)
{
    return ast_web_game->hash(session.state);
}

AST_EXPORT(ticks) double ast_web_ticks(void)
{
    return (double)ast_web_game->ticks(session.state);
}
