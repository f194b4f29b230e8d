#ifndef ASTERISM_PLAYTEST_DEAD_ENDS_H
#define ASTERISM_PLAYTEST_DEAD_ENDS_H

#include "search.h"

/* Adds the dead ends of a complete search to the findings. What only follows a goal, such as the credits, is none. */
void ast_find_dead_ends(ast_search *search);

#endif
