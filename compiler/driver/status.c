#include "driver/status.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

Status status_of_program(int exit_status)
{
    return exit_status == STATUS_SUCCESS || exit_status == STATUS_USAGE ? (Status)exit_status : STATUS_FAILURE;
}

static bool wants_colour(void)
{
    const char *refusal = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    return isatty(STDERR_FILENO) && (refusal == NULL || *refusal == '\0') && terminal != NULL &&
           !string_equal(terminal, "dumb");
}

bool complain(const char *format, ...)
{
    (void)fflush(stdout);
    (void)fputs(wants_colour() ? "\033[1masterismc: \033[31merror:\033[0m " : "asterismc: error: ", stderr);
    va_list arguments;
    va_start(arguments, format);
    (void)vfprintf(stderr, format, arguments);
    va_end(arguments);
    (void)fputc('\n', stderr);
    return false;
}

void print_diagnostics(const Diagnostics *diagnostics)
{
    Buffer text = {.arena = diagnostics->arena};
    diagnostics_render(diagnostics, wants_colour(), &text);
    (void)fflush(stdout);
    (void)fwrite(buffer_text(&text), 1, text.size, stderr);
}
