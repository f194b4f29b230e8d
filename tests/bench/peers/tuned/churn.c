/* churn: the vector loop leaves a mask of the dead for each 32 rows, and lists the masks that are not zero. */
#include "../scenes/churn.h"
#include "columns.h"

#define FOUR_BITS(first) 1U << (first), 2U << (first), 4U << (first), 8U << (first)

/* A table, since baseline x86-64 cannot shift each lane by its own amount. */
static const uint32_t bits[32] = {FOUR_BITS(0),  FOUR_BITS(4),  FOUR_BITS(8),  FOUR_BITS(12),
                                  FOUR_BITS(16), FOUR_BITS(20), FOUR_BITS(24), FOUR_BITS(28)};

typedef struct DeadRows {
    uint32_t mask;
    int first;
} DeadRows;

typedef struct World {
    Movers particles;
    int *life;
    DeadRows *dead;
    int expired;
} World;

KERNEL int fall(int count, float *restrict x, float *restrict y, const float *restrict vx, float *restrict vy,
                int *restrict life, DeadRows *restrict dead)
{
    int listed = 0;
    for (int first = 0; first < count; first += 32, x += 32, y += 32, vx += 32, vy += 32, life += 32) {
        uint32_t mask = 0;
#pragma GCC unroll 8
        for (int i = 0; i < 32; i++) {
            vy[i] += GRAVITY;
            x[i] += vx[i];
            y[i] += vy[i];
            life[i]--;
            mask |= bits[i] & -(uint32_t)(life[i] == 0);
        }
        if (count - first < 32)
            mask &= bits[count - first] - 1;
        dead[listed] = (DeadRows){mask, first};
        listed += mask != 0;
    }
    return listed;
}

INLINE void add_particles(World *world, int count)
{
    for (int i = 0; i < count; i++) {
        Particle particle = draw_particle();
        int row = add_row(&world->particles, (Motion){particle.x, particle.y, particle.vx, particle.vy});
        world->life[row] = particle.life;
    }
}

static void tick(World *world, int births)
{
    int before = world->particles.count;
    int last = fall(MOVER_ARGUMENTS(world->particles), world->life, world->dead) - 1;
    while (last >= 0) {
        DeadRows *dead = &world->dead[last];
        int bit = 31 - __builtin_clz(dead->mask);
        int row = dead->first + bit;
        remove_row(&world->particles, row);
        world->life[row] = world->life[world->particles.count];
        dead->mask ^= 1U << bit;
        last -= dead->mask == 0;
    }
    world->expired += before - world->particles.count;
    add_particles(world, births);
}

double run_workload(Run run)
{
    random_state = run.seed;
    int capacity = 3 * run.size;
    World world = {.particles = create_movers(capacity)};
    world.dead = create_column(capacity / 32, sizeof(DeadRows));
    world.life = create_ints(capacity);
    add_particles(&world, run.size);
    double spent = TIME_TICKS(run, tick(&world, run.size / 50));
    int pos = 0;
    for (int i = 0; i < world.particles.count; i++)
        fold(&pos, place(world.particles.x[i], world.particles.y[i]));
    print_figures(world.particles.count, world.expired, pos);
    return spent;
}
