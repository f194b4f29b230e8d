/* bricks: the ball is tested against every wall and every brick that is left. */
#include "../scenes/bricks.h"
#include "../common/run.h"

typedef struct World {
    Body ball;
    Box paddle;
    int bricks_left;
    Figures figures;
} World;

static int fill(Brick *bricks)
{
    for (int i = 0; i < BRICKS; i++)
        bricks[i] = draw_brick(i);
    return BRICKS;
}

static void strike_court(World *world, Push *push)
{
    Body *ball = &world->ball;
    int before = comebacks(&world->figures);
    for (int i = 0; i < WALLS; i++)
        if (strike(ball->box, wall_boxes[i], push) && i == FLOOR)
            world->figures.misses++;
    if (ball->vy > 0 && overlap(ball->box, world->paddle)) {
        push->y--;
        world->figures.returns++;
    }
    if (comebacks(&world->figures) > before)
        vary(&ball->vx, &world->figures);
}

static void tick(World *world, Brick *bricks)
{
    Body *ball = &world->ball;
    advance(&world->paddle, &ball->box, ball->vx, ball->vy);
    Push push = {0, 0};
    strike_court(world, &push);
    for (int i = world->bricks_left - 1; i >= 0; i--) {
        if (strike(ball->box, bricks[i].box, &push)) {
            world->figures.score += bricks[i].points;
            bricks[i] = bricks[--world->bricks_left];
        }
    }
    rebound(&ball->vx, &ball->vy, push);
    if (world->bricks_left == 0) {
        world->bricks_left = fill(bricks);
        world->figures.refills++;
    }
}

double run_workload(Run run)
{
    random_state = run.seed;
    Brick bricks[BRICKS];
    World world = {.ball = draw_ball(), .paddle = first_paddle};
    world.bricks_left = fill(bricks);
    double spent = TIME_TICKS(run, tick(&world, bricks));
    print_figures(world.figures, world.ball.box);
    return spent;
}
