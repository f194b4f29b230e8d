#include "evidence.h"

#include "allocate.h"
#include "asterism_disk.h"

/* Making the file is what takes the name, even if another process wants it at the same moment. */
static const char *take_name(const char *folder, const char *game, char *path)
{
    const char *slash = folder[strlen(folder) - 1] == '/' ? "" : "/";
    for (unsigned number = 1;; number++) {
        if (snprintf(path, AST_PATH_SIZE, "%s%s%.200s-fault-%u.replay", folder, slash, game, number) >= AST_PATH_SIZE)
            return strerror(ENAMETOOLONG);
        int file = open(path, O_WRONLY | O_CREAT | O_EXCL, 0666);
        if (file >= 0 && close(file) == 0)
            return NULL;
        if (errno != EEXIST)
            return strerror(errno);
    }
}

char *ast_leave_evidence(const char *game, const void *bytes, size_t size, const char **problem)
{
    char current[AST_PATH_SIZE];
    const char *const folders[] = {getcwd(current, sizeof current), getenv("HOME"), getenv("TMPDIR"), "/tmp"};
    char *path = ast_allocate(AST_PATH_SIZE, 1);
    for (size_t at = 0; at < sizeof folders / sizeof *folders; at++) {
        if (folders[at] == NULL || folders[at][0] == '\0' || (*problem = take_name(folders[at], game, path)) != NULL)
            continue;
        *problem = ast_write_whole(path, bytes, size);
        if (*problem == NULL)
            return path;
        (void)remove(path);
    }
    free(path);
    return NULL;
}
