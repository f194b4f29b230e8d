/* The court and the rules of bricks, apart from how a peer stores and finds its boxes. */
#ifndef PEERS_SCENES_BRICKS_H
#define PEERS_SCENES_BRICKS_H

#include "../common/geometry.h"

#include <stdio.h>

enum { BRICKS = 40 };
enum { LEFT_WALL, RIGHT_WALL, CEILING, FLOOR, WALLS };

static const Box wall_boxes[WALLS] = {
    {-32, -32, 32, 320}, {256, -32, 32, 320}, {-32, -32, 320, 32}, {-32, 256, 320, 32}};
static const Box first_paddle = {108, 232, 40, 8};

typedef struct Brick {
    Box box;
    int points;
} Brick;

typedef struct Push {
    int x, y;
} Push;

typedef struct Figures {
    int score, returns, misses, refills;
} Figures;

static inline Body draw_ball(void)
{
    Body ball = {{draw_coordinate(250), 160, 6, 6}, 0, -2.5F, 0};
    ball.vx = (float)(4 + draw(17)) / 8;
    return ball;
}

static inline Brick draw_brick(int number)
{
    int column = number % 8;
    int line = number / 8;
    Brick brick = {{(float)(32 * column), (float)(32 + 12 * line), 32, 12}, 1 + draw(9)};
    return brick;
}

/* The paddle follows the ball, and then the ball flies on. */
static inline void advance(Box *paddle, Box *ball, float vx, float vy)
{
    paddle->x = clamp(paddle->x + clamp(ball->x - 17 - paddle->x, -2, 2), 0, 216);
    ball->x += vx;
    ball->y += vy;
}

/* Nearly every test fails on the height alone, so here branches are faster than `overlap`. */
static inline bool touch(Box a, Box b)
{
    return a.y < b.y + b.height && b.y < a.y + a.height && a.x < b.x + b.width && b.x < a.x + a.width;
}

/* Whether the solid touches the ball, and so has added to the push. */
static inline bool strike(Box ball, Box solid, Push *push)
{
    if (!touch(ball, solid))
        return false;
    float across = lesser(ball.x + ball.width, solid.x + solid.width) - greater(ball.x, solid.x);
    float down = lesser(ball.y + ball.height, solid.y + solid.height) - greater(ball.y, solid.y);
    if (across <= down)
        push->x += 2 * ball.x + ball.width < 2 * solid.x + solid.width ? -1 : 1;
    if (down <= across)
        push->y += 2 * ball.y + ball.height < 2 * solid.y + solid.height ? -1 : 1;
    return true;
}

static inline int comebacks(const Figures *figures)
{
    return figures->returns + figures->misses;
}

static inline void vary(float *vx, const Figures *figures)
{
    *vx = copysignf((float)(4 + comebacks(figures) % 1009 % 17) / 8, *vx);
}

static inline void rebound(float *vx, float *vy, Push push)
{
    if (push.x != 0)
        *vx = copysignf(*vx, (float)push.x);
    if (push.y != 0)
        *vy = copysignf(*vy, (float)push.y);
}

static inline void print_figures(Figures figures, Box ball)
{
    printf("score=%d returns=%d misses=%d refills=%d pos=%d", figures.score, figures.returns, figures.misses,
           figures.refills, place(ball.x + 32, ball.y + 32));
}

#endif
