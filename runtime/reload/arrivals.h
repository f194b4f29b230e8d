/* How asterismc hands builds to a program that it started: as files in a folder, each named only once it is whole.
 *
 * Builds are numbered from 1; the game inside the program is build 0. Each number gets a library or a text of errors.
 */
#ifndef ASTERISM_RELOAD_ARRIVALS_H
#define ASTERISM_RELOAD_ARRIVALS_H

/* The environment variable that names the folder. */
#define AST_RELOAD_FOLDER "ASTERISM_RELOAD"

/* Formats of a folder and an unsigned number. */
#define AST_RELOAD_LIBRARY "%s/%u.so"
#define AST_RELOAD_ERRORS "%s/%u.txt"
/* The library's `const ast_game *const`. */
#define AST_RELOAD_GAME "ast_reloaded_game"

/* Added to the path of a program or a library, this is its optimised code, which may come later. */
#define AST_RELOAD_FASTER ".fast"

#endif
