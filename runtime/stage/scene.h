/* From a game's state to a picture: runs its shows, and paints their rows by layer, through the camera. */
#ifndef ASTERISM_STAGE_SCENE_H
#define ASTERISM_STAGE_SCENE_H

#include "asterism_reflect.h"
#include "channels.h"
#include "picture.h"

typedef struct ast_scene ast_scene;

ast_scene *ast_scene_create(const ast_game *game);
void ast_scene_destroy(ast_scene *scene);

/* NULL if the picture was painted. Otherwise the game's fault, or why its frame cannot be drawn; then the picture is as
 * it was, and the message is good until the next call. The picture's bitmaps are the scene's. */
const char *ast_scene_paint(ast_scene *scene, void *state, ast_picture *picture);

/* For tools that ask what is drawn where. This runs the shows and paints nothing, and is false after a fault. */
bool ast_scene_read(ast_scene *scene, void *state);
/* These three are about the frame that was last read or painted. Its shapes are in the order emitted. */
const ast_shape *ast_scene_shapes(const ast_scene *scene, size_t *count);
double ast_scene_zoom(const ast_scene *scene, const ast_shape *shape);
/* Adds any shape to a picture, through that frame's camera. */
void ast_scene_paint_shape(ast_scene *scene, const ast_shape *shape, ast_picture *picture);

/* Paints a fault's message in place of the game. */
void ast_paint_fault(ast_picture *picture, const char *message);

#endif
