/* What each command does. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "cli/invocation.h"

/* `build` and `run`. */
Status command_build(const Invocation *invocation);
Status command_emit(const Invocation *invocation);
Status command_test(const Invocation *invocation);
/* `check`, `explain` and `dump`, which only read and print. */
Status command_inspect(const Invocation *invocation);
Status command_playtest(const Invocation *invocation);
Status command_edit(const Invocation *invocation);
Status command_fmt(const Invocation *invocation);
Status command_doc(const Invocation *invocation);
Status command_lsp(const Invocation *invocation);
Status command_new(const Invocation *invocation);

#endif
