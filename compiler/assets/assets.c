/* Reading an asset's file, and numbering the values that come of it. */
#include "assets/assets.h"

#include "base/path.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

Assets *assets_new(Arena *arena, Diagnostics *diagnostics)
{
    Assets *assets = NEW(arena, Assets);
    *assets = (Assets){.arena = arena, .diagnostics = diagnostics, .coverage = {.arena = arena}};
    for (int kind = 0; kind < ASSET_KIND_COUNT; kind++)
        name_asset(assets, (AssetKind)kind, "none");
    Sheet *empty = NEW(arena, Sheet);
    empty->name = "none";
    PUSH(arena, assets->sheets, empty);
    PUSH(arena, assets->images, (Image){.loops = true});
    PUSH(arena, assets->fonts, (Font){0});
    PUSH(arena, assets->sounds, (ast_bytes){0});
    return assets;
}

bool refuse(const Request *request, const char *format, ...)
{
    Buffer reason = {.arena = request->assets->arena};
    va_list arguments;
    va_start(arguments, format);
    buffer_format_list(&reason, format, arguments);
    va_end(arguments);
    report_error(request->assets->diagnostics, request->span, "`%s` %s", request->path, buffer_text(&reason));
    return false;
}

const char *asset_stem(const Request *request)
{
    const char *name = path_last_name(request->path), *dot = strrchr(name, '.');
    return dot == NULL || dot == name ? name : string_format(request->assets->arena, "%.*s", (int)(dot - name), name);
}

static bool refuse_unreadable(const Request *request, int error)
{
    Arena *arena = request->assets->arena;
    refuse(request, "cannot be read: %s", strerror(error));
    if (error == ENOENT)
        report_near_name(request->assets->diagnostics, path_last_name(request->path),
                         path_list(arena, path_folder(arena, request->path), ""));
    return false;
}

static bool read_whole(const Request *request, ast_bytes *file)
{
    struct stat status;
    if (stat(request->path, &status) != 0)
        return refuse_unreadable(request, errno);
    if (!S_ISREG(status.st_mode))
        return refuse(request, "is not a plain file");
    if (status.st_size > LIMIT_ASSET_BYTES)
        return refuse(request, "is larger than %d MiB, the limit for one asset", LIMIT_ASSET_BYTES >> 20);
    FILE *stream = fopen(request->path, "rb");
    if (stream == NULL)
        return refuse_unreadable(request, errno);
    char *bytes = arena_allocate(request->assets->arena, (size_t)status.st_size + 1);
    *file = (ast_bytes){bytes, fread(bytes, 1, (size_t)status.st_size, stream)};
    int error = ferror(stream) ? errno : 0;
    (void)fclose(stream);
    if (error != 0)
        return refuse_unreadable(request, error);
    if (string_starts_with(bytes, "version https://git-lfs"))
        return refuse(request, "is only a Git LFS pointer. Fetch the file with `git lfs pull`");
    return file->size > 0 || refuse(request, "is empty");
}

const ast_bytes *read_asset(const Request *request)
{
    Assets *assets = request->assets;
    ast_bytes *file = map_get(&assets->files, request->path);
    if (file != NULL)
        return file;
    source_add(assets->arena, &assets->diagnostics->sources, request->path, "", 0);
    file = NEW(assets->arena, ast_bytes);
    if (!read_whole(request, file))
        return NULL;
    map_put(assets->arena, &assets->files, request->path, file);
    return file;
}

int32_t name_asset(Assets *assets, AssetKind kind, const char *name)
{
    const char *key = string_format(assets->arena, "%d %s", kind, name);
    int32_t *uses = map_get(&assets->taken_names, key);
    if (uses == NULL)
        map_put(assets->arena, &assets->taken_names, key, uses = NEW(assets->arena, int32_t));
    if (++*uses > 1)
        name = string_format(assets->arena, "%s (%d)", name, *uses);
    PUSH(assets->arena, assets->names[kind], name);
    return (int32_t)assets->names[kind].count - 1;
}
