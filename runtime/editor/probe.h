/* Finding where an entity is drawn, with no knowledge of its engine: change one of its numbers in a copy of the state,
 * run the shows again, and see which shapes moved. Shapes are compared before the camera is applied to them. */
#ifndef ASTERISM_EDITOR_PROBE_H
#define ASTERISM_EDITOR_PROBE_H

#include "stage/scene.h"
#include "values.h"

/* One number that moves an entity. */
typedef struct ast_axis {
    const ast_field *field;
    int32_t component;
    ast_point pixels; /* how far, for each 1 that is added */
} ast_axis;

typedef struct ast_handle {
    int32_t axis_count; /* 0 if nothing in the picture moves with the entity */
    ast_axis axes[3];   /* the first two span the picture */
    ast_area area;
    double smallest; /* the size of the least shape in it */
} ast_handle;

/* `scene` has painted `state` on a picture of this size. The others are for the probe's own use. */
typedef struct ast_probe {
    const ast_game *game;
    const void *state;
    ast_scene *scene;
    ast_ivec2 size;
    void *trial;
    ast_scene *trial_scene;
} ast_probe;

ast_handle ast_probe_locate(const ast_probe *probe, ast_row row);

/* The entity that is drawn at a point of the picture, or AST_NOTHING. */
ast_row ast_probe_pick(const ast_probe *probe, ast_point point);

bool ast_area_holds(ast_area area, ast_point point);
double ast_area_size(ast_area area);

#endif
