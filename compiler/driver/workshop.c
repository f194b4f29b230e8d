#include "driver/workshop.h"

#include "base/disk.h"
#include "base/path.h"
#include "driver/status.h"
#include "driver/words.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

extern char **environ; /* NOLINT(readability-redundant-declaration): only some C libraries declare it. */

static const int ENDING_SIGNALS[] = {SIGHUP, SIGINT, SIGPIPE, SIGQUIT, SIGTERM};

typedef struct Launch {
    Strings command;
    int stream;
    const char *output; /* the file that the stream goes to, or NULL */
    bool is_optional;   /* it leads a process group, so that its children can be stopped with it */
} Launch;

static void do_nothing(int signal_number)
{
    (void)signal_number;
}

static void hold_signals(Workshop *workshop)
{
    (void)sigemptyset(&workshop->held);
    for (size_t i = 0; i < COUNT_OF(ENDING_SIGNALS); i++) {
        struct sigaction action;
        /* Under nohup, say, an ignored signal stays ignored. */
        if (sigaction(ENDING_SIGNALS[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            (void)sigaddset(&workshop->held, ENDING_SIGNALS[i]);
    }
    /* With no handler, a system may drop SIGCHLD before sigwait sees it. */
    (void)sigaction(SIGCHLD, &(struct sigaction){.sa_handler = do_nothing, .sa_flags = SA_RESTART}, NULL);
    (void)sigaddset(&workshop->held, SIGCHLD);
    (void)sigprocmask(SIG_BLOCK, &workshop->held, &workshop->mask_before);
}

bool workshop_open(Arena *arena, Workshop *workshop)
{
    const char *parent = getenv("TMPDIR");
    if (parent == NULL || *parent == '\0')
        parent = "/tmp";
    Buffer pattern = {.arena = arena};
    buffer_format(&pattern, "%s/asterismc-XXXXXX", path_resolve(arena, parent));

    *workshop = (Workshop){.arena = arena};
    hold_signals(workshop);
    workshop->folder = mkdtemp(pattern.bytes);
    if (workshop->folder != NULL)
        return true;
    complain("cannot make a temporary folder in %s: %s. Set TMPDIR to another place", parent, strerror(errno));
    (void)sigprocmask(SIG_SETMASK, &workshop->mask_before, NULL);
    return false;
}

void workshop_close(Workshop *workshop)
{
    EACH (const Job *, job, workshop->jobs)
        if (job->is_optional && job->process != 0)
            (void)kill(-job->process, SIGKILL);
    EACH (Job *, job, workshop->jobs)
        (void)workshop_wait(workshop, job);
    disk_remove_tree(workshop->folder);
    (void)fflush(stdout);
    if (workshop->interruption != 0)
        (void)raise(workshop->interruption);
    (void)sigprocmask(SIG_SETMASK, &workshop->mask_before, NULL);
}

const char *workshop_path(const Workshop *workshop, const char *name)
{
    return path_in(workshop->arena, workshop->folder, name);
}

bool workshop_write(const Workshop *workshop, const char *name, const char *text)
{
    const char *path = workshop_path(workshop, name);
    return disk_write(workshop->arena, path, text, strlen(text), PERMISSION_PLAIN) ||
           complain("cannot write %s: %s", path, strerror(errno));
}

/* A job that is stopped may leave its temporary files, so it is made to keep them in the workshop. */
static char *const *environment_inside(const Workshop *workshop)
{
    Strings variables = {0};
    for (char **variable = environ; *variable != NULL; variable++)
        if (!string_starts_with(*variable, "TMPDIR="))
            PUSH(workshop->arena, variables, *variable);
    const char *folder = string_format(workshop->arena, "TMPDIR=%s", workshop->folder);
    words_append(workshop->arena, &variables, WORDS(folder, NULL));
    return (char *const *)variables.items;
}

/* Returns an error number. */
static int spawn(const Workshop *workshop, const Launch *launch, pid_t *process)
{
    Strings words = {0};
    words_append(workshop->arena, &words, launch->command);
    PUSH(workshop->arena, words, NULL);

    posix_spawnattr_t attributes;
    posix_spawn_file_actions_t actions;
    (void)posix_spawnattr_init(&attributes);
    (void)posix_spawnattr_setsigmask(&attributes, &workshop->mask_before);
    (void)posix_spawnattr_setflags(&attributes, launch->is_optional ? POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETPGROUP
                                                                    : POSIX_SPAWN_SETSIGMASK);
    (void)posix_spawn_file_actions_init(&actions);
    if (launch->output != NULL)
        (void)posix_spawn_file_actions_addopen(&actions, launch->stream, launch->output, O_WRONLY | O_CREAT | O_TRUNC,
                                               0600);
    int error = posix_spawnp(process, words.items[0], &actions, &attributes, (char *const *)words.items,
                             launch->is_optional ? environment_inside(workshop) : environ);
    (void)posix_spawn_file_actions_destroy(&actions);
    (void)posix_spawnattr_destroy(&attributes);
    return error;
}

static Job *start(Workshop *workshop, Launch launch)
{
    Job *job = NEW(workshop->arena, Job);
    *job = (Job){.program = launch.command.items[0], .status = -1, .is_optional = launch.is_optional};
    if (workshop->interruption != 0)
        return job;
    (void)fflush(stdout);
    pid_t process = 0;
    int error = spawn(workshop, &launch, &process);
    if (error == 0) {
        job->process = process;
        PUSH(workshop->arena, workshop->jobs, job);
    } else {
        bool is_ours = string_starts_with(job->program, workshop->folder);
        complain("cannot start %s: %s%s", job->program, strerror(error),
                 is_ours ? ". Set TMPDIR to a folder from which programs may run" : "");
    }
    return job;
}

Job *workshop_start(Workshop *workshop, Strings command)
{
    return start(workshop, (Launch){.command = command});
}

Job *workshop_start_program(Workshop *workshop, const char *program, Strings arguments)
{
    Strings command = {0};
    PUSH(workshop->arena, command, program);
    words_append(workshop->arena, &command, arguments);
    return workshop_start(workshop, command);
}

Job *workshop_start_optional(Workshop *workshop, Strings command)
{
    return start(workshop, (Launch){.command = command, .is_optional = true});
}

static void note_ending_signal(Workshop *workshop, const Job *job, int signal_number)
{
    /* A terminal interrupts a whole group, and the job may have died of it before we looked at our own signals. */
    if (signal_number == SIGINT || signal_number == SIGPIPE)
        workshop->interruption = signal_number;
    if (workshop->interruption == 0)
        complain("%s was ended by a signal: %s", path_last_name(job->program), strsignal(signal_number));
}

static bool has_ended(Workshop *workshop, Job *job)
{
    int outcome = 0;
    pid_t ended = job->process == 0 ? -1 : waitpid(job->process, &outcome, WNOHANG);
    if (ended == 0)
        return false;
    if (ended > 0 && WIFEXITED(outcome))
        job->status = WEXITSTATUS(outcome);
    if (ended > 0 && WIFSIGNALED(outcome) && !job->is_optional)
        note_ending_signal(workshop, job, WTERMSIG(outcome));
    job->process = 0;
    return true;
}

static void await_signal(Workshop *workshop)
{
    int arrived = 0;
    if (sigwait(&workshop->held, &arrived) != 0 || arrived == SIGCHLD)
        return;
    workshop->interruption = arrived;
    EACH (const Job *, job, workshop->jobs)
        if (job->process != 0)
            (void)kill(job->is_optional ? -job->process : job->process, arrived);
}

void workshop_stop(Workshop *workshop, Job *job)
{
    if (job->process != 0)
        (void)kill(-job->process, SIGKILL);
    (void)workshop_wait(workshop, job);
}

static bool has_signal(const Workshop *workshop)
{
    sigset_t pending;
    bool has_one = sigpending(&pending) == 0 && sigismember(&pending, SIGCHLD) == 1;
    for (size_t i = 0; i < COUNT_OF(ENDING_SIGNALS); i++)
        has_one |=
            sigismember(&pending, ENDING_SIGNALS[i]) == 1 && sigismember(&workshop->held, ENDING_SIGNALS[i]) == 1;
    return has_one;
}

bool workshop_has_ended(Workshop *workshop, Job *job)
{
    while (has_signal(workshop))
        await_signal(workshop);
    return has_ended(workshop, job);
}

void workshop_wait_for_either(Workshop *workshop, Job *one, Job *other)
{
    while (!has_ended(workshop, one) && !has_ended(workshop, other))
        await_signal(workshop);
}

int workshop_wait(Workshop *workshop, Job *job)
{
    while (!has_ended(workshop, job))
        await_signal(workshop);
    return job->status;
}

int workshop_run(Workshop *workshop, Strings command)
{
    return workshop_wait(workshop, workshop_start(workshop, command));
}

int workshop_capture(Workshop *workshop, Strings command, int stream, Buffer *output)
{
    const char *path = workshop_path(workshop, "captured");
    int status =
        workshop_wait(workshop, start(workshop, (Launch){.command = command, .stream = stream, .output = path}));
    (void)disk_read(path, output);
    (void)unlink(path);
    return status;
}
