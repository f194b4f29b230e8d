/* Dependency files, in the form that make, Ninja and CMake read. */
#ifndef CLI_DEPFILE_H
#define CLI_DEPFILE_H

#include "base/buffer.h"

/* One rule, and an empty one for each input, so that a deleted file does not stop the build.
 * Returns a path that cannot be written in a rule, or NULL. */
const char *depfile_format(Strings targets, Strings inputs, Buffer *output);

#endif
