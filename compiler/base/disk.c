#include "base/disk.h"

#include "asterism_disk.h"
#include "base/path.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool disk_has_content(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size > 0 && access(path, R_OK) == 0;
}

bool disk_is_same_file(const char *left, const char *right)
{
    struct stat first, second;
    return stat(left, &first) == 0 && stat(right, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool disk_read(const char *path, Buffer *content)
{
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    char block[1 << 16];
    ssize_t size;
    while ((size = read(file, block, sizeof block)) > 0)
        buffer_add_bytes(content, block, (size_t)size);
    return close(file) == 0 && size == 0;
}

static bool make_folders(Arena *arena, const char *folder)
{
    if (mkdir(folder, 0777) == 0 || errno == EEXIST)
        return true;
    const char *parent = path_parent(arena, folder);
    return errno == ENOENT && !string_equal(parent, folder) && make_folders(arena, parent) &&
           (mkdir(folder, 0777) == 0 || errno == EEXIST);
}

/* Only the superuser may give a file away, so failing at that is no error. */
static bool copy_permissions(const char *from, const char *to)
{
    struct stat status;
    if (stat(from, &status) != 0)
        return false;
    if (chown(to, status.st_uid, status.st_gid) != 0 && chown(to, (uid_t)-1, status.st_gid) != 0)
        errno = 0;
    return chmod(to, status.st_mode & 07777U) == 0;
}

/* Removes a file that could not be finished, and keeps the reason in errno. Always false. */
static bool discard(const char *path)
{
    int reason = errno;
    (void)unlink(path);
    errno = reason;
    return false;
}

/* What replaces a user's own file must be on the disk first, or a power cut could leave neither. */
static bool write_by_renaming(const char *path, const char *bytes, size_t size, Permission permission)
{
    char draft[AST_PATH_SIZE];
    int file = ast_open_draft(path, draft, (int)permission);
    if (file < 0)
        return false;
    bool is_users = permission == PERMISSION_KEPT;
    if (ast_write_and_close(file, bytes, size, is_users) && (!is_users || copy_permissions(path, draft)) &&
        rename(draft, path) == 0)
        return true;
    return discard(draft);
}

bool disk_write(Arena *arena, const char *path, const char *bytes, size_t size, Permission permission)
{
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        int file = open(path, O_WRONLY | O_CLOEXEC);
        return file >= 0 && ast_write_and_close(file, bytes, size, false);
    }
    if (!make_folders(arena, path_parent(arena, path)))
        return false;

    /* No signal may end the process while the draft exists. */
    sigset_t all, before;
    (void)sigfillset(&all);
    (void)sigprocmask(SIG_BLOCK, &all, &before);
    bool written = write_by_renaming(path_resolve(arena, path), bytes, size, permission);
    (void)sigprocmask(SIG_SETMASK, &before, NULL);
    return written;
}

bool disk_create(Arena *arena, const char *path, const char *text)
{
    if (!make_folders(arena, path_parent(arena, path)))
        return false;
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, (mode_t)PERMISSION_PLAIN);
    if (file < 0)
        return false;
    return ast_write_and_close(file, text, strlen(text), false) || discard(path);
}

bool disk_copy(Arena *arena, const char *from, const char *to, Permission permission)
{
    Buffer content = {.arena = arena};
    return disk_read(from, &content) && disk_write(arena, to, buffer_text(&content), content.size, permission);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)type, (void)place;
    (void)remove(path);
    return 0;
}

void disk_remove_tree(const char *folder)
{
    (void)nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}
