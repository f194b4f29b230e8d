/* `doc`. */
#include "cli/commands.h"
#include "doc/reference.h"
#include "parse/parse.h"

#include <stdio.h>

static void document(const Invocation *invocation, const char *path, Diagnostics *diagnostics, Buffer *output)
{
    CompileOptions options = invocation_options(invocation, path, PURPOSE_EMBED);
    const SyntaxFile *file = load_program(invocation->arena, path, options.folders, diagnostics);
    if (file == NULL)
        return;
    if (file->declarations.count == 0)
        report_error(diagnostics, (Span){0}, "`%s` declares no logic, engine or game", path);
    EACH (const SyntaxDeclaration *, layer, file->declarations) {
        buffer_add(output, output->size > 0 ? "\n" : "");
        Names undocumented = write_reference(layer, output);
        for (size_t index = 0; invocation->arguments.check && index < undocumented.count; index++) {
            Name name = undocumented.items[index];
            report_error(diagnostics, name.span, "`%s` has no doc comment", name.text);
            report_hint(diagnostics, "describe it on a `///` line above");
        }
    }
}

Status command_doc(const Invocation *invocation)
{
    Status status = STATUS_SUCCESS;
    Buffer output = {.arena = invocation->arena};
    EACH (const char *, path, invocation->arguments.files) {
        Diagnostics diagnostics = {.arena = invocation->arena};
        document(invocation, path, &diagnostics, &output);
        print_diagnostics(&diagnostics);
        status = diagnostics.error_count > 0 ? STATUS_FAILURE : status;
    }
    if (status == STATUS_SUCCESS && !invocation->arguments.check)
        (void)fputs(buffer_text(&output), stdout);
    return status;
}
