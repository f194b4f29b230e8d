/* A temporary folder, and the programs that work in it.
 *
 * While a workshop is open, the signals that would end this process are held back. One that arrives is passed on to
 * the running programs, no more are started, and it takes effect once the folder is gone. So no handler cleans up. */
#ifndef DRIVER_WORKSHOP_H
#define DRIVER_WORKSHOP_H

#include "base/buffer.h"

#include <signal.h>
#include <unistd.h>

typedef struct Job {
    const char *program;
    pid_t process; /* 0 once it has ended */
    int status;    /* what it exited with, or -1 if it did not start or did not exit */
    bool is_optional;
} Job;

typedef struct Workshop {
    Arena *arena;
    const char *folder;
    VECTOR(Job *) jobs;
    sigset_t held, mask_before;
    int interruption; /* the signal that arrived, or 0 */
} Workshop;

/* Each function complains of its own failures, but not of a program's exit status. */

bool workshop_open(Arena *arena, Workshop *workshop);
/* Stops the optional jobs, and waits for what still runs. Does not return after an interruption. */
void workshop_close(Workshop *workshop);

const char *workshop_path(const Workshop *workshop, const char *name);
bool workshop_write(const Workshop *workshop, const char *name, const char *text);

/* Starts a program without a shell. */
Job *workshop_start(Workshop *workshop, Strings command);
Job *workshop_start_program(Workshop *workshop, const char *program, Strings arguments);
/* For work that may prove needless. Closing the workshop ends it, and whatever it started. */
Job *workshop_start_optional(Workshop *workshop, Strings command);
/* Ends such a job now. */
void workshop_stop(Workshop *workshop, Job *job);
/* Does not wait, but passes on any signal that has arrived. */
bool workshop_has_ended(Workshop *workshop, Job *job);
/* Returns when one of the two has ended. */
void workshop_wait_for_either(Workshop *workshop, Job *one, Job *other);
/* Returns the job's status. */
int workshop_wait(Workshop *workshop, Job *job);
/* These two run a program to its end, and return its status. `stream` is STDOUT_FILENO or STDERR_FILENO. */
int workshop_run(Workshop *workshop, Strings command);
int workshop_capture(Workshop *workshop, Strings command, int stream, Buffer *output);

#endif
