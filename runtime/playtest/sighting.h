/* Looking at a state for goals, broken `always` conditions and faults. */
#ifndef ASTERISM_PLAYTEST_SIGHTING_H
#define ASTERISM_PLAYTEST_SIGHTING_H

#include "asterism_reflect.h"

typedef enum ast_sight {
    AST_SIGHT_GOAL,
    AST_SIGHT_BROKEN,
    AST_SIGHT_STEP_FAULT,
    AST_SIGHT_GOAL_FAULT,
    AST_SIGHT_DRAW_FAULT
} ast_sight;

typedef struct ast_sighting {
    ast_sight sight;
    int32_t number;    /* of the goal or the `always` */
    uint64_t identity; /* of a fault: the same whatever the tick and the values in its message */
} ast_sighting;

bool ast_same_sighting(const ast_sighting *one, const ast_sighting *other);
ast_sighting ast_fault_sighting(ast_sight sight, int32_t number, const char *message);

/* Conditions are numbered with the goals first. This is whether that one has something to report. If that left a
 * fault, it goes to `message` unless that is NULL, and the game can go on as if nobody had looked. */
bool ast_look_at(const ast_game *game, void *state, int32_t condition, ast_sighting *sighting, char *message);

#endif
