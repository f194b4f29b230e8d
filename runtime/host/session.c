#include "session.h"

#include "allocate.h"
#include "asterism_files.h"
#include "evidence.h"
#include "saving.h"

#include <signal.h>

void ast_complain_of(const ast_options *options, const char *subject, const ast_report *report)
{
    for (const char *line = report->text; *line != '\0'; line += *line == '\n') {
        size_t size = strcspn(line, "\n");
        ast_complain(options, "%s: %.*s", subject, (int)size, line);
        line += size;
    }
}

static bool fail(ast_session *session, const char *verb, const char *path, const char *problem)
{
    ast_complain(session->run.options, "cannot %s %s: %s", verb, path, problem);
    session->has_failed = true;
    return false;
}

/* Saves */

static void take_over(ast_session *session)
{
    session->is_replaying = session->is_only_replay = session->has_faulted = false;
    free(session->fault_replay);
    session->fault_replay = NULL;
    /* Only a replay that was asked for needs what came before. */
    if (session->run.options->record == NULL)
        session->recorder.out.size = 0;
}

bool ast_session_save(ast_session *session, const char *path, ast_report *report)
{
    ast_buffer save = {.grow = realloc};
    const char *problem = session->has_faulted ? "the game has faulted" : AST_NO_MEMORY;
    if (!session->has_faulted && ast_music_save(&session->music, session->run.state, &save))
        problem = ast_write_whole(path, save.bytes, save.size);
    free(save.bytes);
    return problem == NULL || ast_refuse(report, problem);
}

bool ast_session_load(ast_session *session, const char *path, ast_report *report)
{
    ast_run *run = &session->run;
    ast_buffer save = {.grow = realloc};
    const char *problem = ast_read_whole(path, &save);
    bool is_loaded = problem != NULL ? ast_refuse(report, problem)
                                     : ast_host_load(run->game, run->state, save.bytes, save.size, report);
    if (is_loaded) {
        take_over(session);
        ast_record_load(&session->recorder, save.bytes, save.size, run->state);
        ast_music_restore(&session->music, run->state);
        ast_complain_of(run->options, path, report);
    }
    free(save.bytes);
    return is_loaded;
}

void ast_session_restart(ast_session *session)
{
    ast_run *run = &session->run;
    take_over(session);
    run->game->init(run->state, run->options->seed);
    ast_record_start(&session->recorder, run->options->seed, run->state);
    session->music = ast_music_of(run->game);
    ast_music_restore(&session->music, run->state);
}

void ast_session_adopt(ast_session *session, const ast_game *game, void *state)
{
    ast_run *run = &session->run;
    ast_run_end(run);
    run->game = session->recorder.game = game;
    run->state = state;
    run->input = ast_allocate(1, game->input_size);
    session->has_reloaded = true;
    take_over(session);
    session->music = ast_music_of(game);
    ast_music_restore(&session->music, state);
    ast_buffer save = {.grow = realloc};
    session->recorder.out.size = 0;
    if (ast_music_save(&session->music, state, &save))
        ast_record_load(&session->recorder, save.bytes, save.size, state);
    else
        ast_record_start(&session->recorder, run->options->seed, state);
    free(save.bytes);
}

/* Replays */

/* A fault in a show needs a frame to be drawn, which a run with no window has not done. */
static void end_replay(ast_session *session)
{
    const ast_run *run = &session->run;
    session->is_replaying = false;
    if (session->replay.fault == NULL || session->has_faulted || run->game->fault(run->state) != NULL)
        return;
    void *frame = ast_reserve_pages(run->game->frame_size);
    ast_report report;
    (void)ast_refuse(&report, session->replay.fault);
    if (run->game->draw(run->state, frame))
        ast_complain(run->options, "%s ends here, where it recorded: %s", run->options->replay, report.text);
    ast_release_pages(frame, run->game->frame_size);
}

static ast_replay_status follow_replay(ast_session *session)
{
    ast_run *run = &session->run;
    ast_report report;
    uint64_t start = ast_nanoseconds();
    ast_replay_status status = ast_replay_next(&session->replay, run->state, &report);
    if (status == AST_REPLAY_REFUSED) {
        session->is_replaying = fail(session, "load the save inside", run->options->replay, report.text);
        return status;
    }
    ast_complain_of(run->options, run->options->replay, &report);
    session->has_failed |= session->replay.has_differed;
    if (status == AST_REPLAY_STEPPED) {
        run->nanoseconds += ast_nanoseconds() - start;
        run->ticks++;
        ast_music_note(&session->music, run->state);
    } else if (status == AST_REPLAY_STARTED) {
        session->has_faulted = false;
        ast_music_restore(&session->music, run->state);
    } else {
        end_replay(session);
    }
    return status;
}

/* With --load too, the replay must be one that was recorded from that save. */
static bool begin_replay(ast_session *session)
{
    const ast_run *run = &session->run;
    const char *path = run->options->replay;
    ast_buffer *file = &session->replay_file;
    ast_report report;
    const char *problem = ast_read_whole(path, file);
    if (problem != NULL)
        return fail(session, "replay", path, problem);
    session->replay = (ast_replay){.work = ast_work_reserve(run->game, file->size), .recorder = &session->recorder};
    if (!ast_replay_open(&session->replay, run->game, file->bytes, file->size, &report))
        return fail(session, "replay", path, report.text);
    ast_complain_of(run->options, path, &report);
    uint32_t loaded_hash = ast_short_hash(run->game, run->state);
    session->recorder.out.size = 0;
    session->is_replaying = session->is_only_replay = true;
    if (follow_replay(session) != AST_REPLAY_STARTED)
        return false;
    return run->options->load == NULL || loaded_hash == ast_short_hash(run->game, run->state) ||
           fail(session, "replay", path, "it does not begin from the save that --load names; leave --load out");
}

static const char *write_recording(ast_session *session, const char *path)
{
    const char *source = session->run.options->replay;
    bool is_renewed = source != NULL && ast_is_same_file(source, path);
    if (is_renewed && session->has_reloaded)
        return "the recording began anew at a reload, so its start would be lost. Give --record another file";
    if (is_renewed && !ast_replay_is_all_played(&session->replay))
        return "it was not played to its end, so the rest would be lost. Give --record another file";
    size_t size = ast_record_seal(&session->recorder);
    return size > 0 ? ast_write_whole(path, session->recorder.out.bytes, size) : AST_NO_MEMORY;
}

void ast_session_fault(ast_session *session, const char *message)
{
    const ast_options *options = session->run.options;
    session->has_faulted = true;
    ast_report_fault(options, message);
    /* The recording may have gone on from a load. */
    if (session->is_replaying)
        return;
    ast_record_fault(&session->recorder, message);
    const char *problem = AST_NO_MEMORY;
    /* It is written now and not at the end, as a faulted game is often killed. */
    if (options->record != NULL && write_recording(session, options->record) == NULL)
        session->fault_replay = strdup(options->record);
    else if (session->is_only_replay || session->keeps_no_evidence)
        return;
    size_t size = session->fault_replay == NULL ? ast_record_seal(&session->recorder) : 0;
    if (size > 0)
        session->fault_replay =
            ast_leave_evidence(session->run.game->name, session->recorder.out.bytes, size, &problem);
    if (session->fault_replay != NULL)
        ast_complain(options, "to see the fault again, use --replay %s", session->fault_replay);
    else
        ast_complain(options, "cannot write the replay of the fault: %s", problem);
}

/* Ticks */

bool ast_session_tick(ast_session *session)
{
    ast_run *run = &session->run;
    if (session->is_replaying) {
        ast_replay_status status = AST_REPLAY_STARTED;
        while (status == AST_REPLAY_STARTED)
            status = follow_replay(session);
        return status == AST_REPLAY_STEPPED;
    }
    if (run->game->fault(run->state) != NULL)
        return false;
    session->is_only_replay = false;
    ast_run_step(run, 1);
    bool is_hashed =
        run->options->record != NULL || (!run->options->headless && run->ticks % AST_TICKS_BETWEEN_HASHES == 0);
    ast_record_tick(&session->recorder, run->input, is_hashed ? run->state : NULL);
    ast_music_note(&session->music, run->state);
    return true;
}

static void run_at_full_speed(ast_session *session, uint64_t ticks)
{
    ast_run *run = &session->run;
    uint64_t before = run->ticks;
    ast_run_step(run, ticks);
    session->is_only_replay = false;
    ast_record_ticks(&session->recorder, run->input, run->ticks - before + (run->game->fault(run->state) != NULL));
}

void ast_session_run(ast_session *session)
{
    ast_run *run = &session->run;
    const ast_options *options = run->options;
    while (session->is_replaying && (!options->has_ticks || run->ticks < options->ticks))
        (void)ast_session_tick(session);
    bool needs_each_tick = options->record != NULL || (options->save != NULL && session->music.event != NULL);
    while (run->ticks < options->ticks && run->game->fault(run->state) == NULL) {
        if (needs_each_tick)
            (void)ast_session_tick(session);
        else
            run_at_full_speed(session, options->ticks - run->ticks);
    }
}

/* The beginning and the end */

static bool begins_with(const char *path, const char *mark)
{
    char start[AST_MARK_SIZE];
    FILE *file = fopen(path, "rb");
    if (file == NULL)
        return false;
    size_t size = fread(start, 1, sizeof start, file);
    (void)fclose(file);
    return ast_has_mark(start, size, mark);
}

/* So that a slip in a path shows before the playing, and not after it, and costs no file of another kind. */
static bool can_write(ast_session *session, const char *path, const char *mark, const char *refusal)
{
    char draft[AST_PATH_SIZE];
    struct stat status;
    if (path == NULL)
        return true;
    bool exists = stat(path, &status) == 0;
    if (exists && S_ISDIR(status.st_mode))
        return fail(session, "write", path, strerror(EISDIR));
    if (exists && S_ISREG(status.st_mode) && status.st_size > 0 && !begins_with(path, mark))
        return fail(session, "write", path, access(path, R_OK) == 0 ? refusal : strerror(errno));
    if (exists)
        return access(path, W_OK) == 0 || fail(session, "write", path, strerror(errno));
    int file = ast_open_draft(path, draft, 0666);
    if (file < 0)
        return fail(session, "write", path, strerror(errno));
    (void)close(file);
    (void)remove(draft);
    return true;
}

bool ast_session_begin(ast_session *session, const ast_game *game, const ast_options *options)
{
    /* A write past the limit on a file's size then fails as on a full disk. */
    (void)signal(SIGXFSZ, SIG_IGN);
    *session = (ast_session){.run = ast_run_begin(game, options),
                             .music = ast_music_of(game),
                             .recorder = {.game = game, .out.grow = realloc},
                             .replay_file.grow = realloc};
    ast_report report;
    ast_music_note(&session->music, session->run.state);
    if (!can_write(session, options->save, AST_SAVE_MARK,
                   "it exists and is not a save. Remove it, or choose another name") ||
        !can_write(session, options->record, AST_REPLAY_MARK,
                   "it exists and is not a replay. Remove it, or choose another name"))
        return false;
    if (options->load != NULL && !ast_session_load(session, options->load, &report))
        return fail(session, "load", options->load, report.text);
    if (options->load == NULL)
        ast_record_start(&session->recorder, options->seed, session->run.state);
    session->has_begun = options->replay == NULL || begin_replay(session);
    return session->has_begun;
}

static int finish(ast_session *session)
{
    const ast_run *run = &session->run;
    const ast_options *options = run->options;
    ast_report report;
    session->is_replaying = false;
    if (!session->has_faulted && run->game->fault(run->state) != NULL)
        ast_session_fault(session, run->game->fault(run->state));
    if (options->save != NULL && !ast_session_save(session, options->save, &report))
        (void)fail(session, "save", options->save, report.text);
    const char *problem = options->record != NULL ? write_recording(session, options->record) : NULL;
    if (problem != NULL)
        (void)fail(session, "write", options->record, problem);
    return session->has_faulted ? AST_EXIT_FAILURE : ast_run_report(run);
}

int ast_session_end(ast_session *session)
{
    int status = session->has_begun ? finish(session) : AST_EXIT_FAILURE;
    ast_run_end(&session->run);
    ast_work_release(&session->replay.work);
    free(session->replay_file.bytes);
    free(session->recorder.out.bytes);
    free(session->fault_replay);
    return session->has_failed ? AST_EXIT_FAILURE : status;
}
