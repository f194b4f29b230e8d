/* Times a game through its C API, as a program that embeds it would call it. */
#include "peers/common/run.h"

#include <inttypes.h>
#include <stdio.h>

/* The harness names another game with -DGAME=NAME and -include NAME.h. */
#ifndef GAME
#define GAME crowd
#include "crowd.h"
#endif

#define JOIN(prefix, name) prefix##_##name
#define EXPAND_AND_JOIN(prefix, name) JOIN(prefix, name)
#define API(name) EXPAND_AND_JOIN(GAME, name)

static API(state) game, snapshot;

static double time_step(int ticks)
{
    static const API(input) idle;
    double began = now();
    for (int i = 0; i < ticks; i++)
        if (!API(step)(&game, &idle))
            fail(API(fault)(&game));
    return (now() - began) / ticks;
}

static double time_copy(int repeats)
{
    /* The first copy pays for the snapshot's pages. */
    API(copy)(&snapshot, &game);
    double began = now();
    for (int i = 0; i < repeats; i++)
        API(copy)(&snapshot, &game);
    return (now() - began) / repeats;
}

static double time_hash(int repeats, uint64_t expected)
{
    double began = now();
    for (int i = 0; i < repeats; i++)
        if (API(hash)(&snapshot) != expected)
            fail("a copy has another hash than its original");
    return (now() - began) / repeats;
}

int main(int count, char **arguments)
{
    if (count != 3) {
        (void)fprintf(stderr, "usage: %s TICKS SNAPSHOTS\n", arguments[0]);
        return 2;
    }
    int ticks = parse_count(arguments[1]);
    int snapshots = parse_count(arguments[2]);
    API(init)(&game, 1);
    printf("ns_per_tick=%.2f", time_step(ticks));
    uint64_t hash = API(hash)(&game);
    printf(" hash=%016" PRIx64, hash);
    if (snapshots > 0) {
        printf(" ns_per_copy=%.2f", time_copy(snapshots));
        printf(" ns_per_hash=%.2f", time_hash(snapshots, hash));
    }
    printf("\n");
    return 0;
}
