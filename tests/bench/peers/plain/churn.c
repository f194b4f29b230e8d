/* churn: one array of structs, where the last particle takes the place of a dead one. */
#include "../scenes/churn.h"
#include "../common/run.h"

typedef struct World {
    Particle *particles;
    int alive, expired;
} World;

static inline void add_particles(World *world, int count)
{
    for (int i = 0; i < count; i++)
        world->particles[world->alive++] = draw_particle();
}

static void tick(World *world, int births)
{
    for (int i = world->alive - 1; i >= 0; i--) {
        Particle *particle = &world->particles[i];
        particle->vy += GRAVITY;
        particle->x += particle->vx;
        particle->y += particle->vy;
        if (--particle->life == 0) {
            *particle = world->particles[--world->alive];
            world->expired++;
        }
    }
    add_particles(world, births);
}

double run_workload(Run run)
{
    random_state = run.seed;
    World world = {.particles = allocate(3 * run.size, sizeof(Particle))};
    add_particles(&world, run.size);
    double spent = TIME_TICKS(run, tick(&world, run.size / 50));
    int pos = 0;
    for (int i = 0; i < world.alive; i++)
        fold(&pos, place(world.particles[i].x, world.particles[i].y));
    print_figures(world.alive, world.expired, pos);
    return spent;
}
