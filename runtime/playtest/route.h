/* The input of a play, tick by tick. */
#ifndef ASTERISM_PLAYTEST_ROUTE_H
#define ASTERISM_PLAYTEST_ROUTE_H

#include "asterism_reflect.h"

typedef struct ast_route {
    size_t input_size;
    char *inputs;
    size_t ticks, capacity;
} ast_route;

static inline void *ast_route_input(const ast_route *route, size_t tick)
{
    return route->inputs + tick * route->input_size;
}

/* Returns the first of the new ticks, which may hold anything. */
void *ast_route_extend(ast_route *route, size_t ticks);
void ast_route_add(ast_route *route, const void *inputs, size_t ticks);
void ast_route_free(ast_route *route);

#endif
