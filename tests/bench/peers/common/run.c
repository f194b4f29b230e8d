/* The clock, memory and errors of every timed program. */
#include "run.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

void fail(const char *reason)
{
    (void)fprintf(stderr, "%s\n", reason);
    exit(EXIT_FAILURE);
}

int parse_count(const char *text)
{
    char *end = NULL;
    long value = strtol(text, &end, 10);
    if (end == text || *end != '\0' || value < 0 || value > INT_MAX)
        fail("sizes, ticks and seeds are whole numbers from 0 to 2147483647");
    return (int)value;
}

void *allocate(int count, size_t size)
{
    void *memory = calloc(count > 0 ? (size_t)count : 1, size);
    if (!memory)
        fail("out of memory");
    return memory;
}
