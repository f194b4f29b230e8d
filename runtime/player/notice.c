#include "notice.h"

#include "asterism_text.h"
#include "render.h"
#include "stage/font.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* In the font's dots. A window gets at least so many across, if it has the pixels. */
enum { MARGIN = 4, COLUMN = 6, WIDTH_FOR_NEWS = 240, WIDTH_FOR_ERRORS = 380 };
enum { LEAST_MILLISECONDS = 1500, MILLISECONDS_A_BYTE = 40, MOST_MILLISECONDS = 10000 };

static void drop_texture(ast_notice *notice)
{
    if (notice->texture != NULL)
        SDL_DestroyTexture(notice->texture);
    notice->texture = NULL;
}

void ast_notice_set(ast_notice *notice, ast_notice_kind kind, const char *text)
{
    drop_texture(notice);
    free(notice->text);
    *notice = (ast_notice){.kind = kind, .text = text != NULL ? strdup(text) : NULL};
    if (text != NULL)
        notice->end =
            SDL_GetTicks64() + SDL_min(LEAST_MILLISECONDS + MILLISECONDS_A_BYTE * strlen(text), MOST_MILLISECONDS);
}

void ast_announce(ast_notice *notice, ast_notice_kind kind, const char *headline, const ast_report *report)
{
    char text[AST_REPORT_SIZE + AST_REPORT_LINE_SIZE];
    (void)snprintf(text, sizeof text, "%s%s%s", headline, report->count > 0 ? "\n" : "", report->text);
    ast_notice_set(notice, kind, text);
}

static void paint_in_columns(ast_picture *picture, const char *text, ast_text_style style)
{
    int32_t columns = SDL_max(1, (picture->size.x - 2 * MARGIN) / COLUMN), column = 0, line = 0, source_line = 0;
    style.align = AST_ALIGN_CENTER;
    ast_text_cells cells = ast_text_cells_begin(ast_view_of(text));
    for (; ast_text_cells_next(&cells) && line * AST_LINE_HEIGHT < picture->size.y; column++) {
        if (cells.y > source_line || column == columns) {
            line += SDL_max(1, cells.y - source_line);
            column = 0;
            source_line = cells.y;
        }
        char character[5] = "";
        memcpy(character, cells.character.bytes, (size_t)SDL_min(cells.character.size, 4));
        ast_paint_text(picture, (ast_point){MARGIN + (column + 0.5) * COLUMN, MARGIN + line * AST_LINE_HEIGHT},
                       character, style);
    }
}

/* The picture is then cut down to its text. */
static void paint(ast_picture *picture, const ast_notice *notice)
{
    ast_text_style style = {.size = AST_FONT_SIZE, .color = 0xFFFFFFFF};
    ast_picture_clear(picture, notice->room, notice->kind == AST_NOTICE_NEWS ? 0x141A2EFF : 0x4A1018FF);
    if (notice->kind == AST_NOTICE_ERRORS) {
        paint_in_columns(picture, notice->text, style);
    } else {
        style.wrap_width = notice->room.x - 2 * MARGIN;
        ast_paint_text(picture, (ast_point){MARGIN, MARGIN}, notice->text, style);
    }
    ast_ivec2 size = {0, 0};
    for (size_t i = 0; i < picture->count; i++)
        size = (ast_ivec2){SDL_max(size.x, picture->quads[i].right), SDL_max(size.y, picture->quads[i].bottom)};
    picture->size = (ast_ivec2){SDL_min(size.x + MARGIN, notice->room.x), SDL_min(size.y + MARGIN, notice->room.y)};
}

static void make_texture(ast_notice *notice, SDL_Renderer *renderer)
{
    ast_picture picture = {0};
    paint(&picture, notice);
    SDL_Surface *surface = ast_render_to_surface(&picture);
    drop_texture(notice);
    if (surface != NULL)
        notice->texture = SDL_CreateTextureFromSurface(renderer, surface);
    SDL_SetTextureBlendMode(notice->texture, SDL_BLENDMODE_BLEND);
    SDL_SetTextureScaleMode(notice->texture, SDL_ScaleModeNearest);
    SDL_SetTextureAlphaMod(notice->texture, 232);
    SDL_FreeSurface(surface);
    ast_picture_free(&picture);
}

void ast_notice_draw(ast_notice *notice, SDL_Renderer *renderer, ast_ivec2 window_size)
{
    if (notice->text != NULL && notice->kind != AST_NOTICE_ERRORS && SDL_GetTicks64() > notice->end)
        ast_notice_set(notice, notice->kind, NULL);
    if (notice->text == NULL)
        return;
    int scale = SDL_max(1, window_size.x / (notice->kind == AST_NOTICE_ERRORS ? WIDTH_FOR_ERRORS : WIDTH_FOR_NEWS));
    /* Half of the game stays in view. */
    ast_ivec2 room = {SDL_max(1, window_size.x / scale), SDL_clamp(window_size.y / scale / 2, 1, AST_PICTURE_LIMIT)};
    if (notice->texture == NULL || room.x != notice->room.x || room.y != notice->room.y) {
        notice->room = room;
        make_texture(notice, renderer);
    }
    int width = 0, height = 0;
    if (SDL_QueryTexture(notice->texture, NULL, NULL, &width, &height) == 0)
        SDL_RenderCopy(renderer, notice->texture, NULL,
                       &(SDL_Rect){0, window_size.y - height * scale, width * scale, height * scale});
}
