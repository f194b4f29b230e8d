/* Breadth-first search of every state. States are numbered in the order that one thread would meet them, however many
 * there are: threads only play the ticks, in batches, and what they bring back is taken in order. */
#ifndef ASTERISM_PLAYTEST_SEARCH_H
#define ASTERISM_PLAYTEST_SEARCH_H

#include "choices.h"
#include "machine.h"
#include "trial.h"

/* Where a tick leads, if not to a state. */
#define AST_EDGE_FAULT (UINT32_MAX - 1)
#define AST_EDGE_UNDO (UINT32_MAX - 2)

typedef struct ast_node {
    size_t key_end; /* it begins where the last node's ends */
    uint32_t parent;
    uint16_t choice;
    bool is_goal;
} ast_node;

typedef enum ast_search_status { AST_SEARCH_GOES_ON, AST_SEARCH_COMPLETE, AST_SEARCH_FULL } ast_search_status;

typedef struct ast_search {
    ast_trial *trial;
    ast_choices choices;
    ast_search_status status;
    bool has_met_undo;
    ast_effort effort; /* each tick is one edge, numbered `state * choices.count + choice` */

    ast_purse purse;
    ast_pieces pieces;
    ast_pile nodes, keys;
    ast_pile edges; /* of uint32_t: where each leads */
    ast_number_index index;
    size_t set_aside; /* for finding dead ends */
    size_t longest_key;
    ast_machine **machines;
    struct ast_parcel *parcels;
    uint64_t batch_end;
} ast_search;

void ast_search_open(ast_search *search, ast_trial *trial, size_t memory);
/* Leaves the status and the effort. It may be called twice. */
void ast_search_close(ast_search *search);

/* Plays one batch, of at most so many ticks. */
void ast_search_advance(ast_search *search, uint64_t most_ticks);

/* Whether the order of the search shows what is shortest, and its end what is unreachable. */
bool ast_search_proves(const ast_search *search);

void ast_search_route(const ast_search *search, uint32_t state, ast_route *route);
/* Whether a fresh game that plays the route comes to that state. */
bool ast_search_confirm(ast_search *search, uint32_t state, const ast_route *route);

#endif
