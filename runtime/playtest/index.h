/* A hash table of numbers. It keeps 32 bits of each hash, and the caller compares whatever the numbers stand for. */
#ifndef ASTERISM_PLAYTEST_INDEX_H
#define ASTERISM_PLAYTEST_INDEX_H

#include "purse.h"

#include <stdint.h>

#define AST_NO_NUMBER UINT32_MAX

typedef struct ast_index_slot {
    uint32_t hash, number; /* one more than the number, so that zeros are empty */
} ast_index_slot;

typedef struct ast_number_index {
    ast_pile slots;
    uint32_t mask, count;
} ast_number_index;

/* Each call gives another number with this hash, and then AST_NO_NUMBER. `probes` starts at 0. */
static inline uint32_t ast_index_next(const ast_number_index *index, uint32_t hash, uint32_t *probes)
{
    const ast_index_slot *slots = index->slots.items;
    while (slots != NULL) {
        ast_index_slot slot = slots[(hash + (*probes)++) & index->mask];
        if (slot.number == 0 || slot.hash == hash)
            return slot.number - 1;
    }
    return AST_NO_NUMBER;
}

bool ast_index_add(ast_purse *purse, ast_number_index *index, uint32_t hash, uint32_t number);
void ast_index_free(ast_purse *purse, ast_number_index *index);

uint64_t ast_hash_bytes(const void *bytes, size_t size);

#endif
