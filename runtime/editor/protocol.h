/* What the editor and asterismc say to each other, over a socket. The editor asks, and waits for the answer.
 *
 * A message is a uint32_t, and then that many bytes of words, each ended by a NUL. An answer's first word is "ok", or
 * "no" and then the reason. An OWNER is a named entity, or "" for the vars. For `fields` it may be a kind.
 *
 *   read                             reads the source again
 *   build                            gives the NUMBER of the build that holds what is on disk, or that will
 *   fields OWNER                     gives PLACE, then for each field: NAME DOC OBSTACLE EXPRESSION CONSTANT PRIVATE
 *   maps                             gives GLYPHS, then for each map: TITLE OWNER TEXT
 *   set OWNER FIELD BEFORE AFTER     these six change a file, and give SUMMARY CAVEAT.
 *   write OWNER FIELD EXPRESSION     The summary is empty if there was nothing to change
 *   add KIND NAME, copy OWNER NAME, delete OWNER
 *   paint TITLE BEFORE AFTER
 *   undo, redo                       give SUMMARY CAVEAT too
 *
 * A value is written as in the language, but for what only the compiler can spell: an enum is its name as a text, and a
 * struct or an array is all its items in `[ ]`, with no labels. A float always has a point or an exponent. */
#ifndef ASTERISM_EDITOR_PROTOCOL_H
#define ASTERISM_EDITOR_PROTOCOL_H

#include <errno.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/socket.h>

/* The variable of the editor's environment that holds the socket's descriptor. */
#define AST_SOCKET_VARIABLE "ASTERISM_EDIT_SOCKET"

/* What stands for a byte in a text literal, or NULL if it stands for itself. */
static inline const char *ast_escape_of(char byte)
{
    static const char *const escapes[128] = {
        ['\n'] = "\\n", ['\t'] = "\\t", ['"'] = "\\\"", ['\\'] = "\\\\", ['{'] = "\\{", ['}'] = "\\}"};
    return (unsigned char)byte < 128 ? escapes[(unsigned char)byte] : NULL;
}

/* Sends `from`, or else fills `to`. */
static inline bool ast_message_move(int socket, const void *from, void *to, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t moved = from != NULL ? send(socket, (const char *)from + done, size - done, MSG_NOSIGNAL)
                                     : recv(socket, (char *)to + done, size - done, 0);
        if (moved == 0 || (moved < 0 && errno != EINTR))
            return false;
        done += moved > 0 ? (size_t)moved : 0;
    }
    return true;
}

static inline bool ast_message_send(int socket, const char *words, size_t size)
{
    uint32_t head = (uint32_t)size;
    return ast_message_move(socket, &head, NULL, sizeof head) && ast_message_move(socket, words, NULL, size);
}

/* The words, to be freed, or NULL once the other side has gone. */
static inline char *ast_message_receive(int socket, size_t *size)
{
    uint32_t head = 0;
    char *words = ast_message_move(socket, NULL, &head, sizeof head) ? calloc((size_t)head + 1, 1) : NULL;
    if (words != NULL && !ast_message_move(socket, NULL, words, head)) {
        free(words);
        return NULL;
    }
    *size = head;
    return words;
}

#endif
