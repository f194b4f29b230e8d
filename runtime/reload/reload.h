/* Taking each new build of a game from the asterismc that started this program: see compiler/cli/watcher.h. */
#ifndef ASTERISM_RELOAD_H
#define ASTERISM_RELOAD_H

#include "asterism_reflect.h"

typedef struct ast_reloader {
    const char *folder; /* NULL if nothing serves this program */
    unsigned number;    /* of the last build taken */
} ast_reloader;

typedef struct ast_rebuild {
    unsigned number;
    char *errors;  /* as the compiler prints them; NULL if there is a game */
    ast_game game; /* all that it points to is good until it is released */
    char *path;    /* for `ast_upgrade_when_ready` */
    void *library;
} ast_rebuild;

ast_reloader ast_reloader_open(void);

/* The newest build that has not been taken, or NULL. It does not wait, and is cheap enough for every frame. */
ast_rebuild *ast_reloader_take(ast_reloader *reloader);
/* Does nothing to NULL. */
void ast_rebuild_release(ast_rebuild *rebuild);

#endif
