/* A run together with its files: the save or replay that it starts from, and those that it leaves.
 *
 * Its input is always recorded, so that a fault can leave the replay that shows it. */
#ifndef ASTERISM_HOST_SESSION_H
#define ASTERISM_HOST_SESSION_H

#include "asterism_replay.h"
#include "music.h"
#include "run.h"

typedef struct ast_session {
    ast_run run;
    ast_music music;
    ast_recorder recorder;
    ast_replay replay;
    ast_buffer replay_file;
    bool has_begun, is_replaying;
    bool is_only_replay;    /* nothing has been played but --replay, so a fault needs no other */
    bool has_reloaded;      /* and so began its recording anew */
    bool keeps_no_evidence; /* a fault writes no replay of its own */
    bool has_faulted;       /* and that has been reported */
    bool has_failed;        /* in any other way */
    char *fault_replay;     /* the file that shows the fault, or NULL */
} ast_session;

/* Each of these reports its own failures. */

/* False if a file is refused. End the session even then. */
bool ast_session_begin(ast_session *session, const ast_game *game, const ast_options *options);
/* Writes what the flags ask for, and returns the status to exit with. */
int ast_session_end(ast_session *session);

/* One tick: the replay's while it lasts, and then with the run's input. False if the replay ended in its place. */
bool ast_session_tick(ast_session *session);
/* All the ticks that the flags ask for, with no input. */
void ast_session_run(ast_session *session);

/* Reports a fault of the game or of its picture, and leaves the replay. */
void ast_session_fault(ast_session *session, const char *message);

/* The report says why not, or what a load could not carry over. After a fault, a load or a restart goes on. */
bool ast_session_save(ast_session *session, const char *path, ast_report *report);
bool ast_session_load(ast_session *session, const char *path, ast_report *report);
void ast_session_restart(ast_session *session);

/* Goes on with another build of the game, in a state from `ast_reserve_pages` that the session now owns. Any replay
 * ends here, and the recording begins again, since neither would fit the new build. */
void ast_session_adopt(ast_session *session, const ast_game *game, void *state);

/* Writes each line of a report to standard error, after "PROGRAM: SUBJECT: ". */
void ast_complain_of(const ast_options *options, const char *subject, const ast_report *report);

#endif
