/* Where the replay of a fault goes. */
#ifndef ASTERISM_HOST_EVIDENCE_H
#define ASTERISM_HOST_EVIDENCE_H

#include <stddef.h>

/* Writes GAME-fault-N.replay under the first N that is free: in the current folder, or else the home folder, or else
 * the temporary one. Returns its whole path, to be freed, or NULL with the reason in `*problem`. */
char *ast_leave_evidence(const char *game, const void *bytes, size_t size, const char **problem);

#endif
