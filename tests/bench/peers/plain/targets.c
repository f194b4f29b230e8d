/* targets: one pass raises each threat and keeps the worst few in a small sorted array. */
#include "../common/numbers.h"
#include "../common/run.h"

#include <stdio.h>

enum { GUNS = 8, MOST_THREAT = 10000 };

typedef struct Raider {
    int threat, growth, damage;
} Raider;

typedef struct Target {
    int priority;
    Raider *raider;
} Target;

/* The target beats the last of the list, which it pushes off. */
static void insert(Target *worst, Target target)
{
    int rank = GUNS - 1;
    for (; rank > 0 && worst[rank - 1].priority < target.priority; rank--)
        worst[rank] = worst[rank - 1];
    worst[rank] = target;
}

static void tick(Raider *raiders, int count)
{
    Target worst[GUNS];
    for (int rank = 0; rank < GUNS; rank++)
        worst[rank] = (Target){-1, NULL};
    for (int number = 0; number < count; number++) {
        Raider *raider = &raiders[number];
        raider->threat += raider->growth;
        if (raider->threat >= MOST_THREAT)
            raider->threat -= MOST_THREAT;
        int priority = raider->threat * count + number;
        if (priority > worst[GUNS - 1].priority)
            insert(worst, (Target){priority, raider});
    }
    for (int rank = 0; rank < GUNS && worst[rank].raider; rank++) {
        worst[rank].raider->damage += GUNS - rank;
        worst[rank].raider->threat /= 2;
    }
}

double run_workload(Run run)
{
    random_state = run.seed;
    Raider *raiders = allocate(run.size, sizeof(Raider));
    for (int number = 0; number < run.size; number++) {
        raiders[number].threat = draw(MOST_THREAT);
        raiders[number].growth = 1 + draw(97);
    }
    double spent = TIME_TICKS(run, tick(raiders, run.size));
    int threat = 0;
    int damage = 0;
    for (int number = 0; number < run.size; number++) {
        fold(&threat, raiders[number].threat);
        fold(&damage, raiders[number].damage * (1 + number % 97));
    }
    printf("threat=%d damage=%d", threat, damage);
    return spent;
}
