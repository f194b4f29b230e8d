/* Prints the hash that `asterismc run counter.ast --headless --ticks 10 --hash` does. */
#include "counter.h"

#include <inttypes.h>
#include <stdio.h>

static counter_state game;
static counter_input input;

int main(void)
{
    counter_init(&game, 1);
    for (int i = 0; i < 10; i++)
        if (!counter_step(&game, &input))
            return 1;
    printf("%016" PRIx64 "\n", counter_hash(&game));
    return 0;
}
