/* The command line of every peer. It prints one line: the figures, then the time. */
#include "run.h"

#include <stdio.h>

int main(int count, char **arguments)
{
    if (count != 5) {
        (void)fprintf(stderr, "usage: %s WORKLOAD N TICKS SEED\n", arguments[0]);
        return 2;
    }
    Run run = {arguments[1], parse_count(arguments[2]), parse_count(arguments[3]), parse_count(arguments[4])};
    double spent = run_workload(run);
    printf(" ns_per_tick=%.2f\n", run.ticks ? spent / run.ticks : 0);
    return 0;
}
