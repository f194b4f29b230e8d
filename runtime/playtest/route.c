#include "route.h"

#include "host/allocate.h"

#include <stdlib.h>
#include <string.h>

void *ast_route_extend(ast_route *route, size_t ticks)
{
    route->inputs = ast_grow(route->inputs, &route->capacity, route->ticks + ticks + 1, route->input_size);
    route->ticks += ticks;
    return ast_route_input(route, route->ticks - ticks);
}

void ast_route_add(ast_route *route, const void *inputs, size_t ticks)
{
    if (ticks > 0)
        memcpy(ast_route_extend(route, ticks), inputs, ticks * route->input_size);
}

void ast_route_free(ast_route *route)
{
    free(route->inputs);
    *route = (ast_route){.input_size = route->input_size};
}
