/* Files and folders. Nothing here prints: after a failure, errno says why. */
#ifndef BASE_DISK_H
#define BASE_DISK_H

#include "base/buffer.h"

typedef enum Permission {
    PERMISSION_PLAIN = 0666,
    PERMISSION_EXECUTABLE = 0777,
    PERMISSION_KEPT = 0600, /* those of the file that is replaced, and its owner; until then, private */
} Permission;

bool disk_has_content(const char *path);
bool disk_is_same_file(const char *left, const char *right);
bool disk_read(const char *path, Buffer *content);

/* Creates the folders above it, and writes whole or not at all. A link is followed, and a device is written to. */
bool disk_write(Arena *arena, const char *path, const char *bytes, size_t size, Permission permission);
/* As `disk_write`, but fails with EEXIST if anything has that name, even a link that leads nowhere. */
bool disk_create(Arena *arena, const char *path, const char *text);
bool disk_copy(Arena *arena, const char *from, const char *to, Permission permission);
void disk_remove_tree(const char *folder);

#endif
