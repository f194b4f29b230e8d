#include "scene.h"

#include "asterism_text.h"
#include "font.h"
#include "host/allocate.h"
#include "sprite.h"

#include <stdlib.h>

/* A shape's place in the order of painting. */
typedef struct turn {
    int32_t layer;
    int32_t shape;
} turn;

struct ast_scene {
    const ast_game *game;
    char *frame;
    ast_art art;
    ast_match *channels;
    size_t *cursors; /* for each channel, where its next row lies in the frame */

    ast_shape screen, camera;
    ast_shape *shapes;
    turn *turns;
    size_t count, shape_capacity, turn_capacity;
    bool is_in_order;
    char complaint[128];
};

/* From the game's coordinates to the picture's. */
typedef struct projection {
    ast_point shift;
    double zoom;
} projection;

ast_scene *ast_scene_create(const ast_game *game)
{
    ast_scene *scene = ast_allocate(1, sizeof *scene);
    scene->game = game;
    scene->art = ast_art_open(game->assets);
    scene->frame = ast_reserve_pages(game->frame_size);
    scene->channels = ast_allocate((size_t)game->channel_count, sizeof *scene->channels);
    scene->cursors = ast_allocate((size_t)game->channel_count, sizeof *scene->cursors);
    for (int32_t i = 0; i < game->channel_count; i++)
        scene->channels[i] = ast_channel_match(&game->channels[i]);
    return scene;
}

void ast_scene_destroy(ast_scene *scene)
{
    ast_release_pages(scene->frame, scene->game->frame_size);
    ast_art_close(&scene->art);
    free(scene->channels);
    free(scene->cursors);
    free(scene->shapes);
    free(scene->turns);
    free(scene);
}

static void add_shape(ast_scene *scene, const ast_shape *shape)
{
    size_t place = scene->count++;
    scene->shapes = ast_grow(scene->shapes, &scene->shape_capacity, scene->count, sizeof *scene->shapes);
    scene->turns = ast_grow(scene->turns, &scene->turn_capacity, scene->count, sizeof *scene->turns);
    scene->shapes[place] = *shape;
    scene->turns[place] = (turn){shape->layer, (int32_t)place};
    if (place > 0 && shape->layer < scene->turns[place - 1].layer)
        scene->is_in_order = false;
}

static void take_row(ast_scene *scene, const ast_shape *row)
{
    if (row->primitive == AST_PRIMITIVE_SCREEN) {
        if (row->extent.x != 0 || row->extent.y != 0)
            scene->screen.extent = row->extent;
        if (row->color != 0)
            scene->screen.color = row->color;
    } else if (row->primitive == AST_PRIMITIVE_CAMERA) {
        scene->camera = *row;
    } else if (row->primitive != AST_PRIMITIVE_NONE) {
        add_shape(scene, row);
    }
}

static void read_frame(ast_scene *scene)
{
    const ast_game *game = scene->game;
    scene->screen = (ast_shape){.extent = {256, 256}, .color = 0x000000FF};
    scene->camera = (ast_shape){.primitive = AST_PRIMITIVE_NONE};
    scene->count = 0;
    scene->is_in_order = true;
    if (game->channel_count == 0)
        return;
    for (int32_t i = 0; i < game->channel_count; i++)
        scene->cursors[i] = game->channels[i].rows_offset;
    const int32_t *count = (const void *)(scene->frame + game->order_count_offset);
    const uint16_t *order = (const void *)(scene->frame + game->order_offset);
    for (int32_t i = 0; i < *count; i++) {
        ast_shape row = ast_channel_read(&scene->channels[order[i]], game, scene->frame + scene->cursors[order[i]]);
        scene->cursors[order[i]] += game->channels[order[i]].row->size;
        take_row(scene, &row);
    }
}

static int compare_turns(const void *left_turn, const void *right_turn)
{
    const turn *left = left_turn, *right = right_turn;
    if (left->layer != right->layer)
        return left->layer < right->layer ? -1 : 1;
    return left->shape - right->shape;
}

/* The shift is in whole pixels, so that things which stand still do not shake against each other as the camera moves.
 */
static projection camera_projection(const ast_shape *camera, ast_ivec2 size)
{
    if (camera->primitive == AST_PRIMITIVE_NONE)
        return (projection){.zoom = 1};
    double zoom = camera->measure;
    ast_point shift = {ast_snap(size.x / 2.0 - camera->at.x * zoom), ast_snap(size.y / 2.0 - camera->at.y * zoom)};
    return (projection){shift, zoom};
}

static ast_point project(projection view, ast_vec2 point)
{
    return (ast_point){point.x * view.zoom + view.shift.x, point.y * view.zoom + view.shift.y};
}

static void paint_shape(ast_picture *picture, ast_art *art, const ast_shape *shape, projection view)
{
    ast_point at = project(view, shape->at);
    ast_area area = {at.x, at.y, at.x + shape->extent.x * view.zoom, at.y + shape->extent.y * view.zoom};
    double measure = shape->measure * view.zoom;
    switch (shape->primitive) {
    case AST_PRIMITIVE_RECTANGLE:
        ast_paint_rectangle(picture, area, shape->color);
        break;
    case AST_PRIMITIVE_OUTLINE:
        ast_paint_outline(picture, area, measure, shape->color);
        break;
    case AST_PRIMITIVE_CIRCLE:
        ast_paint_circle(picture, at, measure, shape->color);
        break;
    case AST_PRIMITIVE_LINE:
        ast_paint_line(picture, at, project(view, shape->extent), measure, shape->color);
        break;
    case AST_PRIMITIVE_LABEL:
        ast_paint_text(picture, at, shape->text,
                       (ast_text_style){measure, shape->color, (ast_align)shape->align, shape->width * view.zoom, art,
                                        shape->asset});
        break;
    case AST_PRIMITIVE_SPRITE:
        ast_paint_sprite(
            picture, art, at,
            &(ast_sprite){
                shape->asset, shape->time, measure, {shape->color, shape->flip_x, shape->flip_y}, shape->tiles});
        break;
    default:
        break;
    }
}

static bool is_drawable(float side)
{
    return side >= 1 && side <= AST_PICTURE_LIMIT;
}

/* Without printf, which would be a tenth of a small game's web page. */
static const char *complain_of_size(ast_scene *scene, ast_vec2 size)
{
    ast_writer text = ast_write_to(scene->complaint, sizeof scene->complaint - 1);
    ast_write_chars(&text, "the size of `screen` is (");
    ast_write_float(&text, size.x);
    ast_write_chars(&text, ", ");
    ast_write_float(&text, size.y);
    ast_write_chars(&text, "), but each side must be from 1 to ");
    ast_write_int(&text, AST_PICTURE_LIMIT);
    return scene->complaint;
}

bool ast_scene_read(ast_scene *scene, void *state)
{
    if (scene->game->fault(state) != NULL || !scene->game->draw(state, scene->frame))
        return false;
    read_frame(scene);
    return true;
}

const ast_shape *ast_scene_shapes(const ast_scene *scene, size_t *count)
{
    *count = scene->count;
    return scene->shapes;
}

double ast_scene_zoom(const ast_scene *scene, const ast_shape *shape)
{
    return shape->fixed ? 1 : camera_projection(&scene->camera, (ast_ivec2){0, 0}).zoom;
}

void ast_scene_paint_shape(ast_scene *scene, const ast_shape *shape, ast_picture *picture)
{
    paint_shape(picture, &scene->art, shape,
                shape->fixed ? (projection){.zoom = 1} : camera_projection(&scene->camera, picture->size));
}

const char *ast_scene_paint(ast_scene *scene, void *state, ast_picture *picture)
{
    if (!ast_scene_read(scene, state))
        return scene->game->fault(state);
    ast_vec2 size = scene->screen.extent;
    if (!is_drawable(size.x) || !is_drawable(size.y))
        return complain_of_size(scene, size);
    ast_picture_clear(picture, (ast_ivec2){(int32_t)ast_snap(size.x), (int32_t)ast_snap(size.y)}, scene->screen.color);
    if (!scene->is_in_order)
        qsort(scene->turns, scene->count, sizeof *scene->turns, compare_turns);
    projection camera = camera_projection(&scene->camera, picture->size);
    for (size_t i = 0; i < scene->count; i++) {
        const ast_shape *shape = &scene->shapes[scene->turns[i].shape];
        paint_shape(picture, &scene->art, shape, shape->fixed ? (projection){.zoom = 1} : camera);
    }
    return NULL;
}

void ast_paint_fault(ast_picture *picture, const char *message)
{
    const ast_ivec2 size = {320, 256};
    const double margin = 12;
    ast_picture_clear(picture, size, 0x2A1218FF);
    ast_paint_text(picture, (ast_point){margin, margin}, "The game has stopped",
                   (ast_text_style){.size = 2 * AST_FONT_SIZE, .color = 0xFF7A7AFF});
    ast_paint_text(picture, (ast_point){margin, margin + 3 * AST_LINE_HEIGHT}, message,
                   (ast_text_style){.size = AST_FONT_SIZE, .color = 0xFFFFFFFF, .wrap_width = size.x - 2 * margin});
    ast_paint_text(picture, (ast_point){margin, size.y - margin - AST_FONT_SIZE}, "Press Escape to close",
                   (ast_text_style){.size = AST_FONT_SIZE, .color = 0xB8949AFF});
}
