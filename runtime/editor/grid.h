/* A text as cells to paint on. */
#ifndef ASTERISM_EDITOR_GRID_H
#define ASTERISM_EDITOR_GRID_H

#include "asterism.h"

typedef struct ast_grid {
    uint32_t *cells; /* code points, and 0 past the end of a line; to be freed */
    ast_ivec2 size;
    int32_t line_count; /* that the text had, blank ones too */
} ast_grid;

/* A phrase: see writing.h. */
const char *ast_glyph_text(uint32_t glyph);
/* Moves `text` past its first character. */
uint32_t ast_next_glyph(const char **text);

ast_ivec2 ast_grid_measure(const char *text);
/* What does not fit the size is left out. */
ast_grid ast_grid_read(const char *text, ast_ivec2 size);
/* A phrase. */
const char *ast_grid_text(const ast_grid *grid);
/* NULL outside it. */
uint32_t *ast_grid_cell(const ast_grid *grid, ast_ivec2 at);

void ast_grid_line(ast_grid *grid, ast_ivec2 from, ast_ivec2 to, uint32_t glyph);
void ast_grid_box(ast_grid *grid, ast_ivec2 from, ast_ivec2 to, uint32_t glyph);
/* Paints the cells that are joined to this one and like it, before `limit`. */
void ast_grid_fill(ast_grid *grid, ast_ivec2 from, ast_ivec2 limit, uint32_t glyph);

#endif
