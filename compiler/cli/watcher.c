#include "cli/watcher.h"

#include "base/disk.h"
#include "base/path.h"
#include "cli/stamps.h"
#include "reload/arrivals.h"

#include <stdio.h>
#include <stdlib.h>

/* What the front end made of the files at one time. */
typedef struct Reading {
    Arena arena;
    Stamps stamps;
    Diagnostics diagnostics;
    const char *errors; /* NULL if there is a game */
    Generated game;
} Reading;

struct Watcher {
    const Invocation *invocation;
    Workshop *workshop;
    NativeBuild build; /* of the latest reading */
    Purpose purpose;
    Reading *reading;
    unsigned announced; /* the last build's number */
    Job *job;           /* or NULL */
    bool is_optimising; /* otherwise the job makes the next build */
    const char *draft, *target;
    const char *faster; /* the last optimised library, or NULL */
};

static Reading *reading_new(void)
{
    Arena arena = {0};
    Reading *reading = NEW(&arena, Reading);
    *reading = (Reading){.arena = arena, .stamps = stamps_begin()};
    return reading;
}

static void reading_free(Reading *reading)
{
    Arena arena = reading->arena;
    arena_free(&arena);
}

static Reading *read_files(const Invocation *invocation, Purpose purpose)
{
    Reading *reading = reading_new();
    Invocation own = *invocation;
    own.arena = reading->diagnostics.arena = &reading->arena;
    const char *path = invocation->arguments.files.items[0];
    CompileOptions options = invocation_options(&own, path, purpose);
    if (!compile_generate(own.arena, &options, &reading->diagnostics, &reading->game)) {
        Buffer errors = {.arena = own.arena};
        diagnostics_render(&reading->diagnostics, false, &errors);
        reading->errors = buffer_text(&errors);
    }
    Strings paths = {0};
    PUSH(own.arena, paths, path);
    EACH (const Source *, source, reading->diagnostics.sources)
        PUSH(own.arena, paths, source->path);
    stamps_take(own.arena, &reading->stamps, paths);
    return reading;
}

static bool say_the_same(const Reading *one, const Reading *other)
{
    if (one->errors != NULL || other->errors != NULL)
        return one->errors != NULL && other->errors != NULL && string_equal(one->errors, other->errors);
    return string_equal(one->game.header, other->game.header) && string_equal(one->game.source, other->game.source) &&
           string_equal(one->game.reflection, other->game.reflection);
}

/* Reads the files again if need be. Returns whether they now give another game, or other errors, which it prints. */
static bool read_again(const Invocation *invocation, Purpose purpose, Reading **reading)
{
    if (!stamps_call_for_compiling(&(*reading)->stamps, (*reading)->errors != NULL))
        return false;
    Reading *next = read_files(invocation, purpose);
    /* What was read while an editor was writing it may be half a file. */
    while (next->stamps.is_doubtful) {
        reading_free(next);
        stamps_pause();
        next = read_files(invocation, purpose);
    }
    bool is_news = !say_the_same(*reading, next);
    reading_free(*reading);
    *reading = next;
    if (is_news)
        print_diagnostics(&next->diagnostics);
    return is_news;
}

/* Where the C of the latest build lies. */
static Workshop place_of(const Watcher *watcher)
{
    Workshop place = *watcher->workshop;
    place.arena = &watcher->reading->arena;
    place.folder = path_in(place.arena, place.folder, "rebuilt");
    return place;
}

static void start_optimising(Watcher *watcher, const Workshop *place, const char *slow)
{
    watcher->target = string_format(watcher->workshop->arena, "%s" AST_RELOAD_FASTER, slow);
    watcher->job = native_start_optimiser(watcher->workshop, place, &watcher->build, watcher->draft);
    watcher->is_optimising = true;
}

static void stop_job(Watcher *watcher)
{
    if (watcher->job != NULL)
        workshop_stop(watcher->workshop, watcher->job);
    watcher->job = NULL;
}

static void announce_errors(Watcher *watcher, const char *errors)
{
    Arena *arena = &watcher->reading->arena;
    const char *path = string_format(arena, AST_RELOAD_ERRORS, watcher->workshop->folder, watcher->announced + 1);
    if (disk_write(arena, path, errors, strlen(errors), PERMISSION_PLAIN))
        watcher->announced++;
}

static void announce_failure(Watcher *watcher)
{
    announce_errors(watcher, "The C compiler could not build the game. The terminal says why.");
}

static void start_build(Watcher *watcher)
{
    const Reading *reading = watcher->reading;
    /* The game that goes on playing still gains from being optimised. */
    if (reading->errors == NULL || !watcher->is_optimising)
        stop_job(watcher);
    if (reading->errors != NULL) {
        announce_errors(watcher, reading->errors);
        return;
    }
    Workshop place = place_of(watcher);
    watcher->is_optimising = false;
    watcher->target =
        string_format(watcher->workshop->arena, AST_RELOAD_LIBRARY, watcher->workshop->folder, watcher->announced + 1);
    watcher->job = native_start_library(watcher->workshop, &place, &watcher->build, watcher->draft);
    if (watcher->job == NULL)
        announce_failure(watcher);
}

static void finish_job(Watcher *watcher)
{
    bool is_made = watcher->job->status == 0 && rename(watcher->draft, watcher->target) == 0;
    watcher->job = NULL;
    if (watcher->is_optimising) {
        if (watcher->faster != NULL)
            (void)unlink(watcher->faster);
        watcher->faster = watcher->target;
    } else if (is_made) {
        Workshop place = place_of(watcher);
        watcher->announced++;
        start_optimising(watcher, &place, watcher->target);
    } else if (watcher->workshop->interruption == 0) {
        announce_failure(watcher);
    }
}

unsigned watcher_turn(Watcher *watcher)
{
    /* The files are looked at first, so that a build which they have overtaken is never announced. */
    bool is_news = read_again(watcher->invocation, watcher->purpose, &watcher->reading);
    watcher->build.game = &watcher->reading->game;
    if (is_news)
        start_build(watcher);
    if (watcher->job != NULL && workshop_has_ended(watcher->workshop, watcher->job))
        finish_job(watcher);
    return watcher->announced + (watcher->job != NULL && !watcher->is_optimising);
}

Watcher *watcher_open(const Invocation *invocation, Workshop *workshop, const NativeBuild *build, Purpose purpose,
                      const CompiledGame *game, const char *program)
{
    Watcher *watcher = NEW(workshop->arena, Watcher);
    *watcher =
        (Watcher){invocation, workshop, *build, purpose, reading_new(), .draft = workshop_path(workshop, "draft.so")};
    watcher->reading->game = game->generated;
    /* A file may have been saved while the program was being built. */
    watcher->reading->stamps.is_doubtful = true;
    (void)setenv(AST_RELOAD_FOLDER, workshop->folder, 1);
    start_optimising(watcher, workshop, program);
    return watcher;
}

void watcher_close(Watcher *watcher)
{
    stop_job(watcher);
    reading_free(watcher->reading);
}

bool watch_until_mended(const Invocation *invocation, CompiledGame *game)
{
    const char *path = invocation->arguments.files.items[0];
    if (access(path, R_OK) != 0)
        return false;
    (void)fputs("asterismc: the game will start once that is corrected\n", stderr);
    Reading *reading = read_files(invocation, PURPOSE_PLAY);
    for (; reading->errors != NULL; stamps_pause())
        (void)read_again(invocation, PURPOSE_PLAY, &reading);
    reading_free(reading);
    return invocation_compile(invocation, path, PURPOSE_PLAY, game);
}

Status watch_run(const Invocation *invocation, Workshop *workshop, const NativeBuild *build, const CompiledGame *game,
                 const char *program)
{
    Watcher *watcher = watcher_open(invocation, workshop, build, PURPOSE_PLAY, game, program);
    Job *player = workshop_start_program(workshop, program, invocation->arguments.player_words);
    for (; !workshop_has_ended(workshop, player); stamps_pause())
        (void)watcher_turn(watcher);
    watcher_close(watcher);
    return status_of_program(player->status);
}
