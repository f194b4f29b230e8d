#include "base/path.h"

#include <dirent.h>
#include <stdlib.h>
#include <unistd.h>

const char *path_in(Arena *arena, const char *folder, const char *name)
{
    if (*folder == '\0' || string_equal(folder, ".") || *name == '/')
        return name;
    return string_format(arena, "%s%s%s", folder, string_ends_with(folder, "/") ? "" : "/", name);
}

const char *path_folder(Arena *arena, const char *path)
{
    return string_format(arena, "%.*s", (int)(path_last_name(path) - path), path);
}

const char *path_parent(Arena *arena, const char *path)
{
    int size = (int)(path_last_name(path) - path);
    return size == 0 ? "." : string_format(arena, "%.*s", size > 1 ? size - 1 : size, path);
}

const char *path_last_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash != NULL ? slash + 1 : path;
}

bool path_lies_in(const char *path, const char *folder)
{
    return string_starts_with(path, folder) && path[strlen(folder)] == '/';
}

const char *path_resolve(Arena *arena, const char *path)
{
    char *resolved = realpath(path, NULL);
    const char *copy = string_format(arena, "%s", resolved != NULL ? resolved : path);
    free(resolved);
    return copy;
}

Strings path_list(Arena *arena, const char *folder, const char *suffix)
{
    Strings names = {0};
    struct dirent **entries = NULL;
    int count = scandir(*folder == '\0' ? "." : folder, &entries, NULL, alphasort);
    for (int index = 0; index < count; index++) {
        const char *name = entries[index]->d_name;
        if (name[0] != '.' && string_ends_with(name, suffix))
            PUSH(arena, names, string_format(arena, "%s", name));
        free(entries[index]);
    }
    free(entries);
    return names;
}

const char *path_of_program(Arena *arena, const char *name)
{
    for (const char *folders = getenv("PATH"); folders != NULL && *folders != '\0';) {
        size_t size = strcspn(folders, ":");
        const char *candidate = string_format(arena, "%.*s/%s", (int)size, folders, name);
        if (access(candidate, X_OK) == 0)
            return candidate;
        folders += size + (folders[size] == ':');
    }
    return NULL;
}
