/* The inputs that the search tries in every state: for each seat, one action or none. Choice 0 is none for all. */
#ifndef ASTERISM_PLAYTEST_CHOICES_H
#define ASTERISM_PLAYTEST_CHOICES_H

#include "route.h"

typedef struct ast_choices {
    ast_route inputs;
    uint32_t count;     /* 0 if there would be too many */
    bool covers_inputs; /* no pointer or stick has values that these leave out */
} ast_choices;

ast_choices ast_choices_of(const ast_game *game);
bool ast_choice_uses(const ast_choices *choices, uint32_t choice, const ast_action *action);

/* Whether it can stand between its ends and its middle. */
bool ast_is_analog(const ast_action *action);
/* For a button or an axis. */
void ast_set_action(const ast_action *action, void *input, float value);

#endif
