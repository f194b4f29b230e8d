/* `fmt`. */
#include "base/disk.h"
#include "cli/commands.h"
#include "format/format.h"
#include "parse/files.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static void report_difference(Diagnostics *diagnostics, const Source *source, const char *formatted)
{
    uint32_t at = 0;
    while (at < source->size && source->text[at] == formatted[at])
        at++;
    const char *cause = "this is not in the standard layout";
    if (source->text[at] == '\r')
        cause = "this line ends with CR, and the standard layout has LF alone";
    else if (string_equal(source->text, formatted))
        cause = "this file starts with a byte-order mark, and the standard layout has none";
    uint32_t offset = source->base + (string_equal(source->text, formatted) ? 0 : at);
    report_error(diagnostics, (Span){offset, offset}, "%s", cause);
    report_hint(diagnostics, "`asterismc fmt` mends it");
}

static void format_file(const char *path, bool only_checks, Diagnostics *diagnostics)
{
    Arena *arena = diagnostics->arena;
    bool is_filter = string_equal(path, "-");
    struct stat status = {0};
    if (!is_filter && stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        report_error(diagnostics, (Span){0}, "`%s` is %s", path, S_ISDIR(status.st_mode) ? "a folder" : "not a file");
        report_hint(diagnostics, "name each `.ast` file, or `-` for standard input");
        return;
    }
    Files files = {.arena = arena, .diagnostics = diagnostics};
    const Source *source = read_source(&files, is_filter ? "/dev/stdin" : path, (Span){0});
    const char *formatted = source != NULL ? format_source(arena, source, diagnostics) : NULL;
    if (formatted == NULL)
        return;
    /* The source has lost its byte-order mark, which only the size still shows. */
    bool is_standard = string_equal(source->text, formatted) && (is_filter || status.st_size == source->size);
    if (is_filter && !only_checks)
        (void)fputs(formatted, stdout);
    else if (!is_standard && only_checks)
        report_difference(diagnostics, source, formatted);
    else if (!is_standard &&
             (access(path, W_OK) != 0 || !disk_write(arena, path, formatted, strlen(formatted), PERMISSION_KEPT)))
        report_error(diagnostics, (Span){0}, "cannot write `%s`: %s", path, strerror(errno));
}

Status command_fmt(const Invocation *invocation)
{
    Status status = STATUS_SUCCESS;
    EACH (const char *, path, invocation->arguments.files) {
        Arena arena = {0};
        Diagnostics diagnostics = {.arena = &arena};
        format_file(path, invocation->arguments.check, &diagnostics);
        print_diagnostics(&diagnostics);
        status = diagnostics.error_count > 0 ? STATUS_FAILURE : status;
        arena_free(&arena);
    }
    return status;
}
