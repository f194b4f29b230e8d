#include "grid.h"

#include "host/allocate.h"
#include "writing.h"

#include <stdlib.h>
#include <utf8proc.h>

const char *ast_glyph_text(uint32_t glyph)
{
    utf8proc_uint8_t bytes[5] = {0};
    (void)utf8proc_encode_char((utf8proc_int32_t)glyph, bytes);
    return ast_phrase("%s", (const char *)bytes);
}

uint32_t ast_next_glyph(const char **text)
{
    utf8proc_int32_t glyph = '?';
    utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)*text, -1, &glyph);
    *text += size > 0 ? size : 1;
    return (uint32_t)glyph;
}

ast_ivec2 ast_grid_measure(const char *text)
{
    ast_ivec2 size = {0, *text != '\0'};
    for (int32_t column = 0; *text != '\0';) {
        bool ends_line = ast_next_glyph(&text) == '\n';
        column = ends_line ? 0 : column + 1;
        size = (ast_ivec2){column > size.x ? column : size.x, size.y + ends_line};
    }
    return size;
}

uint32_t *ast_grid_cell(const ast_grid *grid, ast_ivec2 at)
{
    bool is_inside = at.x >= 0 && at.y >= 0 && at.x < grid->size.x && at.y < grid->size.y;
    return is_inside ? &grid->cells[(size_t)at.y * (size_t)grid->size.x + (size_t)at.x] : NULL;
}

ast_grid ast_grid_read(const char *text, ast_ivec2 size)
{
    ast_grid grid = {ast_allocate((size_t)size.x * (size_t)size.y + 1, sizeof(uint32_t)), size,
                     ast_grid_measure(text).y};
    for (ast_ivec2 at = {0, 0}; *text != '\0';) {
        uint32_t glyph = ast_next_glyph(&text), *cell = ast_grid_cell(&grid, at);
        if (glyph != '\n' && cell != NULL)
            *cell = glyph;
        at = glyph == '\n' ? (ast_ivec2){0, at.y + 1} : (ast_ivec2){at.x + 1, at.y};
    }
    return grid;
}

static int32_t line_length(const ast_grid *grid, int32_t line)
{
    int32_t length = grid->size.x;
    while (length > 0 && *ast_grid_cell(grid, (ast_ivec2){length - 1, line}) == 0)
        length--;
    return length;
}

const char *ast_grid_text(const ast_grid *grid)
{
    int32_t lines = grid->size.y;
    while (lines > grid->line_count && line_length(grid, lines - 1) == 0)
        lines--;
    ast_writing text = {0};
    ast_add(&text, "");
    for (ast_ivec2 at = {0, 0}; at.y < lines; at.y++) {
        ast_add(&text, at.y > 0 ? "\n" : "");
        int32_t length = line_length(grid, at.y);
        for (at.x = 0; at.x < length; at.x++) {
            utf8proc_uint8_t bytes[4];
            uint32_t glyph = *ast_grid_cell(grid, at);
            utf8proc_ssize_t size = utf8proc_encode_char(glyph != 0 ? (utf8proc_int32_t)glyph : ' ', bytes);
            ast_add_bytes(&text, (const char *)bytes, (size_t)size);
        }
    }
    return ast_adopt_phrase(text.chars);
}

/* A space past the end of a line would add nothing. */
static void paint(ast_grid *grid, ast_ivec2 at, uint32_t glyph)
{
    uint32_t *cell = ast_grid_cell(grid, at);
    if (cell != NULL && (*cell != 0 || glyph != ' '))
        *cell = glyph;
}

void ast_grid_line(ast_grid *grid, ast_ivec2 from, ast_ivec2 to, uint32_t glyph)
{
    int32_t across = abs(to.x - from.x), down = abs(to.y - from.y), steps = across > down ? across : down;
    paint(grid, to, glyph);
    for (int32_t step = 0; step < steps; step++)
        paint(grid, (ast_ivec2){from.x + (to.x - from.x) * step / steps, from.y + (to.y - from.y) * step / steps},
              glyph);
}

void ast_grid_box(ast_grid *grid, ast_ivec2 from, ast_ivec2 to, uint32_t glyph)
{
    for (int32_t y = from.y < to.y ? from.y : to.y; y <= from.y || y <= to.y; y++)
        ast_grid_line(grid, (ast_ivec2){from.x, y}, (ast_ivec2){to.x, y}, glyph);
}

static bool is_alike(const ast_grid *grid, ast_ivec2 at, ast_ivec2 limit, uint32_t glyph)
{
    const uint32_t *cell = at.x < limit.x && at.y < limit.y ? ast_grid_cell(grid, at) : NULL;
    return cell != NULL && (*cell != 0 ? *cell : ' ') == glyph;
}

void ast_grid_fill(ast_grid *grid, ast_ivec2 from, ast_ivec2 limit, uint32_t glyph)
{
    const uint32_t *first = ast_grid_cell(grid, from);
    uint32_t old = first != NULL && *first != 0 ? *first : ' ';
    if (old == glyph || !is_alike(grid, from, limit, old))
        return;
    ast_ivec2 *waiting = ast_allocate((size_t)grid->size.x * (size_t)grid->size.y, sizeof *waiting);
    size_t count = 0;
    paint(grid, waiting[count++] = from, glyph);
    while (count > 0) {
        ast_ivec2 at = waiting[--count];
        const ast_ivec2 sides[] = {{at.x - 1, at.y}, {at.x + 1, at.y}, {at.x, at.y - 1}, {at.x, at.y + 1}};
        for (size_t side = 0; side < sizeof sides / sizeof *sides; side++)
            if (is_alike(grid, sides[side], limit, old))
                paint(grid, waiting[count++] = sides[side], glyph);
    }
    free(waiting);
}
