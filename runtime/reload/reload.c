#include "reload.h"

#include "arrivals.h"
#include "host/allocate.h"
#include "library.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* No window could show more. */
enum { MOST_ERROR_BYTES = 1 << 16 };

ast_reloader ast_reloader_open(void)
{
    return (ast_reloader){.folder = getenv(AST_RELOAD_FOLDER)};
}

static bool has_arrived(const char *folder, unsigned number)
{
    char library[PATH_MAX], errors[PATH_MAX];
    return snprintf(library, sizeof library, AST_RELOAD_LIBRARY, folder, number) < PATH_MAX &&
           snprintf(errors, sizeof errors, AST_RELOAD_ERRORS, folder, number) < PATH_MAX &&
           (access(library, F_OK) == 0 || access(errors, F_OK) == 0);
}

static char *read_errors(FILE *file)
{
    char *text = ast_allocate(MOST_ERROR_BYTES + 1, 1);
    text[fread(text, 1, MOST_ERROR_BYTES, file)] = '\0';
    (void)fclose(file);
    return text;
}

static void load_game(ast_rebuild *rebuild)
{
    static const char *const names[] = {AST_RELOAD_GAME};
    void *game = NULL;
    const char *problem = NULL;
    rebuild->library = ast_library_open(rebuild->path, names, &game, 1, &problem);
    if (rebuild->library != NULL)
        rebuild->game = **(const ast_game *const *)game;
    else
        rebuild->errors = memcpy(ast_allocate(strlen(problem) + 1, 1), problem, strlen(problem) + 1);
}

static void remove_build(const char *folder, unsigned number)
{
    char path[PATH_MAX];
    (void)snprintf(path, sizeof path, AST_RELOAD_LIBRARY, folder, number);
    (void)unlink(path);
}

ast_rebuild *ast_reloader_take(ast_reloader *reloader)
{
    if (reloader->folder == NULL || !has_arrived(reloader->folder, reloader->number + 1))
        return NULL;
    for (reloader->number++; has_arrived(reloader->folder, reloader->number + 1); reloader->number++)
        remove_build(reloader->folder, reloader->number);
    ast_rebuild *rebuild = ast_allocate(1, sizeof *rebuild);
    *rebuild = (ast_rebuild){.number = reloader->number, .path = ast_allocate(PATH_MAX, 1)};
    (void)snprintf(rebuild->path, PATH_MAX, AST_RELOAD_ERRORS, reloader->folder, rebuild->number);
    FILE *errors = fopen(rebuild->path, "rb");
    (void)snprintf(rebuild->path, PATH_MAX, AST_RELOAD_LIBRARY, reloader->folder, rebuild->number);
    if (errors != NULL)
        rebuild->errors = read_errors(errors);
    else
        load_game(rebuild);
    return rebuild;
}

/* Each library holds all the assets, so a long session would otherwise fill the disk. */
void ast_rebuild_release(ast_rebuild *rebuild)
{
    if (rebuild == NULL)
        return;
    if (rebuild->library != NULL)
        (void)dlclose(rebuild->library);
    (void)unlink(rebuild->path);
    free(rebuild->errors);
    free(rebuild->path);
    free(rebuild);
}
