#include "fit.h"

#include <math.h>

/* A whole multiple keeps all pixels alike. It is used unless it is this much smaller than what would fit. */
static const double LEAST_FILL = 0.8;

double ast_largest_scale(ast_ivec2 picture, ast_ivec2 area)
{
    return fmin((double)area.x / picture.x, (double)area.y / picture.y);
}

ast_ivec2 ast_scale_size(ast_ivec2 size, double scale)
{
    return (ast_ivec2){(int32_t)fmax(1, ast_snap(size.x * scale)), (int32_t)fmax(1, ast_snap(size.y * scale))};
}

ast_fit ast_fit_picture(ast_ivec2 picture, ast_ivec2 area)
{
    double scale = ast_largest_scale(picture, area);
    ast_ivec2 size = ast_scale_size(picture, floor(scale) >= LEAST_FILL * scale ? floor(scale) : scale);
    return (ast_fit){{(area.x - size.x) / 2, (area.y - size.y) / 2}, size};
}

static float nearest(double share, int32_t count)
{
    return (float)fmax(0, fmin(floor(share * count), count - 1));
}

ast_vec2 ast_nearest_pixel(ast_ivec2 picture, ast_ivec2 area, ast_point point)
{
    ast_fit fit = ast_fit_picture(picture, area);
    return (ast_vec2){nearest((point.x - fit.corner.x) / fit.size.x, picture.x),
                      nearest((point.y - fit.corner.y) / fit.size.y, picture.y)};
}
