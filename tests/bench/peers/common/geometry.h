/* Points and boxes that fly inside a square. */
#ifndef PEERS_GEOMETRY_H
#define PEERS_GEOMETRY_H

#include "numbers.h"

#include <stdbool.h>

typedef struct Motion {
    float x, y, vx, vy;
} Motion;

typedef struct Box {
    float x, y, width, height;
} Box;

typedef struct Body {
    Box box;
    float vx, vy;
    int count; /* of hits taken, or of hit points left */
} Body;

static inline float lesser(float a, float b)
{
    return a < b ? a : b;
}

static inline float greater(float a, float b)
{
    return a > b ? a : b;
}

static inline float clamp(float value, float low, float high)
{
    return lesser(greater(value, low), high);
}

static inline void bounce(float *position, float *velocity, float edge)
{
    *position += *velocity;
    if (*position < 0) {
        *position = -*position;
        *velocity = -*velocity;
    } else if (*position > edge) {
        *position = 2 * edge - *position;
        *velocity = -*velocity;
    }
}

static inline void move_point(Motion *point, float world)
{
    bounce(&point->x, &point->vx, world);
    bounce(&point->y, &point->vy, world);
}

static inline void move_box(Box *box, float *vx, float *vy, float world)
{
    bounce(&box->x, vx, world - box->width);
    bounce(&box->y, vy, world - box->height);
}

/* Without branches, which suits candidates from a grid: their outcome is hard to predict. */
static inline bool overlap(Box a, Box b)
{
    return (bool)((int)(a.x < b.x + b.width) & (int)(b.x < a.x + a.width) & (int)(a.y < b.y + b.height) &
                  (int)(b.y < a.y + a.height));
}

static inline Motion draw_motion(int world)
{
    Motion point;
    point.x = draw_coordinate(world);
    point.y = draw_coordinate(world);
    point.vx = draw_speed(16);
    point.vy = draw_speed(16);
    return point;
}

/* A body at rest, anywhere in the world. */
static inline Body scatter(int width, int height, int world)
{
    Body body = {{0, 0, (float)width, (float)height}, 0, 0, 0};
    body.box.x = draw_coordinate(world - width);
    body.box.y = draw_coordinate(world - height);
    return body;
}

static inline void draw_velocity(Body *body, int most)
{
    body->vx = draw_speed(most);
    body->vy = draw_speed(most);
}

#endif
