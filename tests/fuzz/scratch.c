#include "fuzzer.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

void require(bool holds, const char *promise)
{
    if (holds)
        return;
    (void)fprintf(stderr, "broken promise: %s\n", promise);
    abort();
}

/* The folder is left for whoever set TMPDIR to remove, since a fuzzer never ends by returning. */
const char *write_scratch_file(const char *name, const void *bytes, size_t size)
{
    static char folder[PATH_MAX / 2], path[PATH_MAX];
    if (*folder == '\0') {
        const char *parent = getenv("TMPDIR");
        (void)snprintf(folder, sizeof folder, "%s/fuzz-XXXXXX", parent != NULL ? parent : "/tmp");
        require(mkdtemp(folder) != NULL, "a scratch folder can be made");
    }
    (void)snprintf(path, sizeof path, "%s/%s", folder, name);
    /* A file that is cut short and written again is flushed to the disk each time. */
    (void)remove(path);
    FILE *stream = fopen(path, "wb");
    require(stream != NULL && fwrite(bytes, 1, size, stream) == size && fclose(stream) == 0, "a file can be written");
    return path;
}
