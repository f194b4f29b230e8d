#include "parse/files.h"

#include "base/editing.h"
#include "base/limits.h"
#include "base/path.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

enum { MEBIBYTE = 1024 * 1024 };

/* Stops just past the limit, so that an endless file is refused too. Returns 0 or an `errno`. */
static int read_bytes(const char *path, Buffer *bytes)
{
    FILE *stream = fopen(path, "rb");
    if (stream == NULL)
        return errno;
    char chunk[16384];
    size_t size = 0;
    while (bytes->size <= LIMIT_FILE_BYTES && (size = fread(chunk, 1, sizeof chunk, stream)) > 0)
        buffer_add_bytes(bytes, chunk, size);
    int error = ferror(stream) ? errno : 0;
    (void)fclose(stream);
    return error;
}

Source *read_source(Files *files, const char *path, Span wanted_at)
{
    Buffer bytes = {.arena = files->arena};
    const Draft *draft = find_draft(files->diagnostics, path);
    if (draft != NULL)
        buffer_add_bytes(&bytes, draft->text, draft->size);
    int error = draft != NULL ? 0 : read_bytes(path, &bytes);
    files->total_size += bytes.size + 1;
    if (error != 0)
        report_error(files->diagnostics, wanted_at, "cannot read `%s`: %s", path, strerror(error));
    else if (bytes.size > LIMIT_FILE_BYTES)
        report_error(files->diagnostics, wanted_at, "`%s` is larger than %d MiB, the limit for one source file", path,
                     LIMIT_FILE_BYTES / MEBIBYTE);
    else if (files->total_size > LIMIT_PROGRAM_BYTES)
        report_error(files->diagnostics, wanted_at, "`%s` takes the program past %d MiB, the limit for all its sources",
                     path, LIMIT_PROGRAM_BYTES / MEBIBYTE);
    else
        return source_add(files->arena, &files->diagnostics->sources, path, buffer_text(&bytes), bytes.size);
    return NULL;
}

static void parse_file(Files *files, File *file, const Source *source)
{
    size_t errors_before = files->diagnostics->error_count;
    SyntaxFile *syntax = parse_source(files->arena, source, files->diagnostics);
    /* What a broken file seems to lack may be in the part that was skipped, so nothing is concluded from it. */
    if (files->diagnostics->error_count > errors_before)
        return;
    file->syntax = syntax;
    EACH (SyntaxDeclaration *, declaration, syntax->declarations)
        if (syntax_is_layer(declaration) && map_get(&file->layers, declaration->name.text) == NULL)
            map_put(files->arena, &file->layers, declaration->name.text, declaration);
}

File *open_file(Files *files, const char *path, Span wanted_at)
{
    struct stat status;
    bool is_known = stat(path, &status) == 0;
    if (!is_known && (errno == ENOENT || errno == ENOTDIR || errno == ENAMETOOLONG) &&
        find_draft(files->diagnostics, path) == NULL)
        return NULL;
    const char *identity =
        is_known ? string_format(files->arena, "%jx:%jx", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino) : path;
    File *file = map_get(&files->by_identity, identity);
    if (file != NULL)
        return file;

    file = NEW(files->arena, File);
    file->path = path;
    file->folder = path_folder(files->arena, path);
    map_put(files->arena, &files->by_identity, identity, file);
    /* Only the main file may be a pipe: one that a program names could keep the compiler waiting for ever. */
    if (is_known && wanted_at.start != 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode))
        report_error(files->diagnostics, wanted_at, "`%s` is not a plain file", path);
    else
        file->source = read_source(files, path, wanted_at);
    if (file->source != NULL)
        parse_file(files, file, file->source);
    return file;
}
