/* Stands in for libFuzzer: gives a target each file on the command line. */
#include "fuzzer.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

static void replay(const char *path)
{
    struct stat status;
    FILE *stream = fopen(path, "rb");
    if (stream == NULL || stat(path, &status) != 0) {
        perror(path);
        exit(1);
    }
    size_t size = (size_t)status.st_size;
    uint8_t *bytes = malloc(size > 0 ? size : 1);
    require(bytes != NULL && fread(bytes, 1, size, stream) == size && fclose(stream) == 0, "the input can be read");
    (void)fprintf(stderr, "%s\n", path);
    (void)LLVMFuzzerTestOneInput(bytes, size);
    free(bytes);
}

int main(int count, char **arguments)
{
    for (int index = 1; index < count; index++)
        replay(arguments[index]);
    return 0;
}
