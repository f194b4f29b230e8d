/* bricks: they never move, so each band of x and of y has a mask of those that a ball there could touch. */
#include "../scenes/bricks.h"
#include "columns.h"

enum { BANDS = 128, BAND_SHIFT = 2, MARGIN = 32 };

typedef struct Wall {
    Brick bricks[BRICKS];
    uint64_t across[BANDS], down[BANDS];
} Wall;

typedef struct World {
    Body ball;
    Box paddle;
    uint64_t standing;
    Figures figures;
} World;

INLINE int band_of(float position)
{
    return (int)(position + MARGIN) >> BAND_SHIFT & (BANDS - 1);
}

/* Returns the mask of all bricks. */
INLINE uint64_t fill(Wall *wall, Box ball)
{
    for (int i = 0; i < BRICKS; i++) {
        wall->bricks[i] = draw_brick(i);
        Box box = wall->bricks[i].box;
        for (int band = band_of(box.x - ball.width); band <= band_of(box.x + box.width); band++)
            wall->across[band] |= 1ULL << i;
        for (int band = band_of(box.y - ball.height); band <= band_of(box.y + box.height); band++)
            wall->down[band] |= 1ULL << i;
    }
    return (1ULL << BRICKS) - 1;
}

/* The walls are constants, so one comparison rules out each. */
INLINE void strike_court(World *world, Push *push)
{
    Box ball = world->ball.box;
    int before = comebacks(&world->figures);
    if (ball.x < 0)
        strike(ball, wall_boxes[LEFT_WALL], push);
    if (ball.x + ball.width > wall_boxes[RIGHT_WALL].x)
        strike(ball, wall_boxes[RIGHT_WALL], push);
    if (ball.y < 0)
        strike(ball, wall_boxes[CEILING], push);
    if (ball.y + ball.height > wall_boxes[FLOOR].y)
        world->figures.misses += strike(ball, wall_boxes[FLOOR], push);
    if (ball.y + ball.height > first_paddle.y && world->ball.vy > 0 && overlap(ball, world->paddle)) {
        push->y--;
        world->figures.returns++;
    }
    if (comebacks(&world->figures) > before)
        vary(&world->ball.vx, &world->figures);
}

INLINE void strike_bricks(World *world, const Wall *wall, Push *push)
{
    Box ball = world->ball.box;
    uint64_t near = world->standing & wall->across[band_of(ball.x)] & wall->down[band_of(ball.y)];
    for (; near; near &= near - 1) {
        int i = __builtin_ctzll(near);
        if (strike(ball, wall->bricks[i].box, push)) {
            world->figures.score += wall->bricks[i].points;
            world->standing ^= 1ULL << i;
        }
    }
}

INLINE void tick(World *world, Wall *wall)
{
    Push push = {0, 0};
    advance(&world->paddle, &world->ball.box, world->ball.vx, world->ball.vy);
    strike_court(world, &push);
    strike_bricks(world, wall, &push);
    rebound(&world->ball.vx, &world->ball.vy, push);
    if (!world->standing) {
        world->standing = fill(wall, world->ball.box);
        world->figures.refills++;
    }
}

double run_workload(Run run)
{
    random_state = run.seed;
    Wall wall = {0};
    World world = {.ball = draw_ball(), .paddle = first_paddle};
    world.standing = fill(&wall, world.ball.box);
    double spent = TIME_TICKS(run, tick(&world, &wall));
    print_figures(world.figures, world.ball.box);
    return spent;
}
