/* Rebuilding a game whenever its files are saved, for a program that is playing it. runtime/reload is the other end. */
#ifndef CLI_WATCHER_H
#define CLI_WATCHER_H

#include "cli/invocation.h"
#include "driver/native.h"

typedef struct Watcher Watcher;

/* Open it after `native_build` has made `program` from `game`, and before that starts: it sets the environment. */
Watcher *watcher_open(const Invocation *invocation, Workshop *workshop, const NativeBuild *build, Purpose purpose,
                      const CompiledGame *game, const char *program);
void watcher_close(Watcher *watcher);

/* Looks at the files, and moves the build on. It runs the front end if they have changed, but waits for nothing.
 * Returns the number of the build that holds what is on disk, or that will. Call it some fifty times a second. */
unsigned watcher_turn(Watcher *watcher);

/* `run --watch`. The first waits for a game with errors to have none, and is false if its file cannot be read. The
 * second returns the program's status. */
bool watch_until_mended(const Invocation *invocation, CompiledGame *game);
Status watch_run(const Invocation *invocation, Workshop *workshop, const NativeBuild *build, const CompiledGame *game,
                 const char *program);

#endif
