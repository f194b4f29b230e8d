/* flock: boids are sorted into cells as wide as their sight, and one walk of nine cells gathers all of a boid's sums.
 */
#include "../common/cells.h"
#include "../common/run.h"

#include <stdio.h>
#include <string.h>

enum { SIGHT = CELL_SIZE, ELBOW_ROOM = 12 };

typedef struct Boid {
    Motion motion;
    float steer_x, steer_y;
    int seen;
} Boid;

/* Cell c holds sorted[start[c]] up to, and without, sorted[start[c + 1]]. A rim of empty cells saves clamping. */
typedef struct World {
    int count, side, columns;
    Boid *boids;
    int *start, *sorted;
} World;

typedef struct Neighbours {
    int count;
    Motion offset; /* the sum of their positions and velocities, less the boid's own */
    float away_x, away_y;
} Neighbours;

static int cell_of_boid(const World *world, const Boid *boid)
{
    return (cell_of(boid->motion.y) + 1) * world->columns + cell_of(boid->motion.x) + 1;
}

static void sort_into_cells(const World *world)
{
    int cells = world->columns * world->columns;
    memset(world->start, 0, (size_t)(cells + 1) * sizeof(int));
    for (int i = 0; i < world->count; i++)
        world->start[cell_of_boid(world, &world->boids[i])]++;
    for (int cell = 0; cell < cells; cell++)
        world->start[cell + 1] += world->start[cell];
    for (int i = 0; i < world->count; i++)
        world->sorted[--world->start[cell_of_boid(world, &world->boids[i])]] = i;
}

static void notice(Neighbours *near, const Motion *own, const Motion *other)
{
    float across = other->x - own->x;
    float down = other->y - own->y;
    float squared = across * across + down * down;
    if (squared > SIGHT * SIGHT || other == own)
        return;
    near->count++;
    near->offset.x += across;
    near->offset.y += down;
    near->offset.vx += other->vx - own->vx;
    near->offset.vy += other->vy - own->vy;
    if (squared <= ELBOW_ROOM * ELBOW_ROOM) {
        near->away_x -= across;
        near->away_y -= down;
    }
}

static float steer(float centre, float heading, float away, int count)
{
    float wish = (centre / 16 + heading) / (float)count + away;
    return (float)((wish > 0) - (wish < 0)) / 8;
}

static void look(const World *world, Boid *boid)
{
    Neighbours near = {0};
    int home = cell_of_boid(world, boid);
    for (int middle = home - world->columns; middle <= home + world->columns; middle += world->columns)
        for (int i = world->start[middle - 1], end = world->start[middle + 2]; i < end; i++)
            notice(&near, &boid->motion, &world->boids[world->sorted[i]].motion);
    boid->seen += near.count;
    boid->steer_x = near.count ? steer(near.offset.x, near.offset.vx, near.away_x, near.count) : 0;
    boid->steer_y = near.count ? steer(near.offset.y, near.offset.vy, near.away_y, near.count) : 0;
}

static void tick(const World *world)
{
    for (Boid *boid = world->boids; boid < world->boids + world->count; boid++) {
        boid->motion.vx = clamp(boid->motion.vx + boid->steer_x, -2, 2);
        boid->motion.vy = clamp(boid->motion.vy + boid->steer_y, -2, 2);
        move_point(&boid->motion, (float)world->side);
    }
    sort_into_cells(world);
    for (int i = 0; i < world->count; i++)
        look(world, &world->boids[i]);
}

double run_workload(Run run)
{
    random_state = run.seed;
    World world = {.count = run.size, .side = side_of(512 * run.size)};
    world.columns = columns_of(world.side) + 2;
    world.boids = allocate(run.size, sizeof(Boid));
    world.start = allocate(world.columns * world.columns + 1, sizeof(int));
    world.sorted = allocate(run.size, sizeof(int));
    for (int i = 0; i < run.size; i++)
        world.boids[i].motion = draw_motion(world.side);
    double spent = TIME_TICKS(run, tick(&world));
    int seen = 0;
    int pos = 0;
    for (int i = 0; i < run.size; i++) {
        seen += world.boids[i].seen;
        fold(&pos, place(world.boids[i].motion.x, world.boids[i].motion.y));
    }
    printf("seen=%d pos=%d", seen, pos);
    return spent;
}
