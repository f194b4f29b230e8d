/* `lsp`. */
#include "cli/commands.h"
#include "cli/version.h"
#include "lsp/server.h"

Status command_lsp(const Invocation *invocation)
{
    CompileOptions options = invocation_options(invocation, NULL, PURPOSE_TEST);
    const char *trouble = serve_language(options.folders, invocation->home.engines, ASTERISM_VERSION);
    return trouble == NULL || complain("%s", trouble) ? STATUS_SUCCESS : STATUS_FAILURE;
}
