/* The states that exploration can return to: one for each feature that it has seen.
 *
 * A fact's depth is how often its field had changed on the way to where it was first seen, and a situation's rank is
 * the sum of those of its facts. Each rank gets about the same effort, however many situations it has, so the few that
 * are furthest on are not lost among the many ways to be halfway. */
#ifndef ASTERISM_PLAYTEST_ARCHIVE_H
#define ASTERISM_PLAYTEST_ARCHIVE_H

#include "machine.h"
#include "route.h"
#include "senses.h"

/* A state, and how to reach it. */
typedef struct ast_camp {
    uint32_t parent;
    uint32_t ticks, entered; /* when it is reached, and when its situation began */
    uint64_t situation;
    size_t start, key_size; /* of its key, which the input since its parent follows */
} ast_camp;

typedef struct ast_archive {
    ast_purse *purse;
    size_t input_size;
    ast_pile camps, bytes;
    ast_pile cells;  /* a camp for each feature */
    ast_pile groups; /* of cells: first one for each sense, then one for each situation */
    ast_number_index cell_index, situation_index;
    ast_pile depths; /* of each situation's facts */
    ast_pile ranks, rank_odds, sense_odds;
    uint32_t sense_count;
    bool is_full;
} ast_archive;

/* Where a camp was picked from: a place in each list on the way to it. */
typedef struct ast_pick {
    uint32_t camp;
    uint32_t rank; /* AST_NO_NUMBER if it was picked by a sense */
    uint32_t group, group_place, cell_place;
} ast_pick;

ast_archive ast_archive_open(ast_purse *purse, size_t input_size, size_t sense_count);
void ast_archive_close(ast_archive *archive);
/* The camps stay, to be offered again. */
void ast_archive_forget_features(ast_archive *archive);

static inline uint32_t ast_camp_count(const ast_archive *archive)
{
    return (uint32_t)(archive->camps.size / sizeof(ast_camp));
}

static inline ast_camp *ast_camp_at(const ast_archive *archive, uint32_t camp)
{
    return (ast_camp *)archive->camps.items + camp;
}

ast_key ast_camp_key(const ast_archive *archive, uint32_t camp);
void ast_camp_route(const ast_archive *archive, uint32_t camp, ast_route *route);

/* Whether the feature is new, or has not been reached nearly as soon. */
bool ast_archive_wants(const ast_archive *archive, ast_feature feature, uint32_t ticks);
/* AST_NO_NUMBER if it is full. `inputs` are those since the parent. */
uint32_t ast_archive_add(ast_archive *archive, ast_camp camp, ast_key key, const void *inputs);
bool ast_archive_knows(const ast_archive *archive, uint64_t situation);
/* A camp's situation must be known before its features are offered. */
void ast_archive_add_situation(ast_archive *archive, uint32_t camp, const uint64_t *facts);
/* Returns whether the feature is new. */
bool ast_archive_offer(ast_archive *archive, ast_feature feature, uint32_t camp);

ast_pick ast_archive_pick(ast_archive *archive, uint64_t *random);
/* Something new was found from there. */
void ast_archive_reward(ast_archive *archive, const ast_pick *pick);

#endif
