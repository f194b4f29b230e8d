#include "picture.h"

#include "host/allocate.h"

#include <math.h>
#include <stdlib.h>

void ast_picture_clear(ast_picture *picture, ast_ivec2 size, ast_color background)
{
    picture->size = size;
    picture->background = background;
    picture->count = 0;
}

void ast_picture_free(ast_picture *picture)
{
    free(picture->quads);
}

ast_pixel ast_pixel_of(ast_color color)
{
    return (ast_pixel){(uint8_t)(color >> 24), (uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color};
}

double ast_snap(double coordinate)
{
    return floor(coordinate + 0.5);
}

/* As ast_snap, but from 0 to `limit`. */
static int16_t snap_inside(double coordinate, int32_t limit)
{
    if (coordinate >= limit)
        return (int16_t)limit;
    return (int16_t)(coordinate > 0 ? coordinate + 0.5 : 0);
}

static bool continues_downward(const ast_quad *last, const ast_quad *next)
{
    return last->left == next->left && last->right == next->right && last->bottom == next->top &&
           last->color == next->color && last->bitmap == NULL;
}

/* False if nothing of it would show. */
static bool clip(const ast_picture *picture, ast_area area, ast_color color, ast_quad *quad)
{
    *quad =
        (ast_quad){snap_inside(area.left, picture->size.x), snap_inside(area.top, picture->size.y),
                   snap_inside(area.right, picture->size.x), snap_inside(area.bottom, picture->size.y), .color = color};
    return area.left < area.right && area.top < area.bottom && (color & 0xFFU) != 0 && quad->left != quad->right &&
           quad->top != quad->bottom;
}

static void add_quad(ast_picture *picture, const ast_quad *quad)
{
    if (picture->count == picture->capacity)
        picture->quads = ast_grow(picture->quads, &picture->capacity, picture->count + 1, sizeof *quad);
    picture->quads[picture->count++] = *quad;
}

void ast_paint_rectangle(ast_picture *picture, ast_area area, ast_color color)
{
    ast_quad quad;
    if (!clip(picture, area, color, &quad))
        return;
    if (picture->count > 0 && continues_downward(&picture->quads[picture->count - 1], &quad))
        picture->quads[picture->count - 1].bottom = quad.bottom;
    else
        add_quad(picture, &quad);
}

/* The points of a bitmap's side that lie under two edges of a quad. They are nudged, so that no pixel's middle falls
 * on a border in the bitmap, where backends would differ. */
static ast_vec2 sampled(double start, double end, ast_ivec2 edges, int32_t side, bool is_flipped)
{
    start = ast_snap(start);
    double step = side / (ast_snap(end) - start), nudge = step < 1 ? step / 16 : 1.0 / 16;
    double from = (edges.x - start) * step + nudge, to = (edges.y - start) * step + nudge;
    return is_flipped ? (ast_vec2){(float)(side - from), (float)(side - to)} : (ast_vec2){(float)from, (float)to};
}

void ast_paint_bitmap(ast_picture *picture, ast_area area, ast_bitmap *bitmap, ast_look look)
{
    ast_quad quad;
    if (!clip(picture, area, look.tint, &quad) || !isfinite(area.left + area.top + area.right + area.bottom))
        return;
    ast_vec2 across = sampled(area.left, area.right, (ast_ivec2){quad.left, quad.right}, bitmap->size.x, look.flip_x);
    ast_vec2 down = sampled(area.top, area.bottom, (ast_ivec2){quad.top, quad.bottom}, bitmap->size.y, look.flip_y);
    quad.bitmap = bitmap;
    quad.from = (ast_vec2){across.x, down.x};
    quad.to = (ast_vec2){across.y, down.y};
    add_quad(picture, &quad);
}

void ast_paint_outline(ast_picture *picture, ast_area area, double width, ast_color color)
{
    if (!(width > 0))
        return;
    double border = fmax(1, ast_snap(width));
    ast_area hole = {ast_snap(area.left) + border, ast_snap(area.top) + border, ast_snap(area.right) - border,
                     ast_snap(area.bottom) - border};
    if (!(hole.left < hole.right && hole.top < hole.bottom)) {
        ast_paint_rectangle(picture, area, color);
        return;
    }
    ast_paint_rectangle(picture, (ast_area){area.left, area.top, area.right, hole.top}, color);
    ast_paint_rectangle(picture, (ast_area){area.left, hole.top, hole.left, hole.bottom}, color);
    ast_paint_rectangle(picture, (ast_area){hole.right, hole.top, area.right, hole.bottom}, color);
    ast_paint_rectangle(picture, (ast_area){area.left, hole.bottom, area.right, area.bottom}, color);
}

void ast_paint_circle(ast_picture *picture, ast_point center, double radius, ast_color color)
{
    if (!(radius > 0))
        return;
    /* With its box on whole pixels, a circle keeps its shape as it moves. */
    radius = fmax(1, ast_snap(2 * radius)) / 2;
    center = (ast_point){ast_snap(center.x - radius) + radius, ast_snap(center.y - radius) + radius};
    if (center.x + radius <= 0 || center.x - radius >= picture->size.x)
        return;
    int32_t end = snap_inside(center.y + radius, picture->size.y);
    for (int32_t row = snap_inside(center.y - radius, picture->size.y); row < end; row++) {
        double height = row + 0.5 - center.y;
        double reach = sqrt(fmax(0, radius * radius - height * height));
        ast_paint_rectangle(picture, (ast_area){center.x - reach, row, center.x + reach, row + 1}, color);
    }
}

static void paint_quadrilateral(ast_picture *picture, const ast_point corners[4], ast_color color)
{
    double top = fmin(fmin(corners[0].y, corners[1].y), fmin(corners[2].y, corners[3].y));
    double bottom = fmax(fmax(corners[0].y, corners[1].y), fmax(corners[2].y, corners[3].y));
    int32_t end = snap_inside(bottom, picture->size.y);
    for (int32_t row = snap_inside(top, picture->size.y); row < end; row++) {
        double middle = row + 0.5;
        ast_area span = {HUGE_VAL, row, -HUGE_VAL, row + 1};
        for (int i = 0; i < 4; i++) {
            ast_point from = corners[i], to = corners[(i + 1) % 4];
            if ((from.y < middle) == (to.y < middle))
                continue;
            double crossing = from.x + (middle - from.y) * (to.x - from.x) / (to.y - from.y);
            span.left = fmin(span.left, crossing);
            span.right = fmax(span.right, crossing);
        }
        ast_paint_rectangle(picture, span, color);
    }
}

/* Half of a line's thickness, at right angles to it. A thin line is instead one pixel for each step along its longer
 * axis, which leaves it without lumps or gaps. */
static ast_point line_side(ast_point along, double width)
{
    if (width < 1.5)
        return fabs(along.x) >= fabs(along.y) ? (ast_point){0, 0.5} : (ast_point){0.5, 0};
    double scale = width / 2 / sqrt(along.x * along.x + along.y * along.y);
    return (ast_point){-along.y * scale, along.x * scale};
}

void ast_paint_line(ast_picture *picture, ast_point from, ast_point to, double width, ast_color color)
{
    ast_point side = line_side((ast_point){to.x - from.x, to.y - from.y}, width);
    if (!(width > 0) || !isfinite(from.x + from.y + to.x + to.y + side.x + side.y))
        return;
    const ast_point corners[4] = {{from.x + side.x, from.y + side.y},
                                  {to.x + side.x, to.y + side.y},
                                  {to.x - side.x, to.y - side.y},
                                  {from.x - side.x, from.y - side.y}};
    paint_quadrilateral(picture, corners, color);
}
