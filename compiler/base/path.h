/* The names of files and folders. */
#ifndef BASE_PATH_H
#define BASE_PATH_H

#include "base/buffer.h"

/* The name alone if it is absolute, or if the folder is "" or ".". The folder need not end with `/`. */
const char *path_in(Arena *arena, const char *folder, const char *name);
/* What stands before the last name: it ends with `/`, or is empty. */
const char *path_folder(Arena *arena, const char *path);
/* The same folder as a path of its own: without that `/`, and "." for a bare name. */
const char *path_parent(Arena *arena, const char *path);
const char *path_last_name(const char *path);
/* Both must be resolved. */
bool path_lies_in(const char *path, const char *folder);

/* Absolute and free of links, or a copy of the path if it leads nowhere. */
const char *path_resolve(Arena *arena, const char *path);
/* The names in a folder that end with `suffix`, sorted, without the hidden ones; nothing if it cannot be read. */
Strings path_list(Arena *arena, const char *folder, const char *suffix);
/* The first program of that name in the folders of PATH, or NULL. */
const char *path_of_program(Arena *arena, const char *name);

#endif
