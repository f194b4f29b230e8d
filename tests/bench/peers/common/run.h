/* What a peer gets from main.c, and the one function that it gives back. */
#ifndef PEERS_RUN_H
#define PEERS_RUN_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct Run {
    const char *workload; /* picks the variant, where one program serves several */
    int size, ticks, seed;
} Run;

/* Sets up, runs the ticks and prints the figures with no line end. Returns the nanoseconds that the ticks took. */
double run_workload(Run run);

/* In nanoseconds. */
double now(void);

/* Runs a statement once for each tick, and gives the nanoseconds taken. A macro, so that the tick is inlined. */
#define TIME_TICKS(run, statement)                                                                                     \
    __extension__({                                                                                                    \
        double began = now();                                                                                          \
        for (int ticks_left = (run).ticks; ticks_left > 0; ticks_left--)                                               \
            (statement);                                                                                               \
        now() - began;                                                                                                 \
    })

__attribute__((noreturn)) void fail(const char *reason);

/* A whole number that is not negative, or a failure. */
int parse_count(const char *text);

/* Zeroed memory that lasts until exit. */
__attribute__((malloc, returns_nonnull)) void *allocate(int count, size_t size);

#ifdef __cplusplus
}
#endif

#endif
