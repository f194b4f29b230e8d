#include "index.h"

#include "asterism_random.h"

#include <string.h>

static void place(ast_number_index *index, ast_index_slot slot)
{
    ast_index_slot *slots = index->slots.items;
    uint32_t at = slot.hash & index->mask;
    while (slots[at].number != 0)
        at = (at + 1) & index->mask;
    slots[at] = slot;
}

static bool grow(ast_purse *purse, ast_number_index *index)
{
    if (index->mask >= UINT32_MAX / 2)
        return false;
    ast_number_index larger = {.mask = index->mask * 2 + 1 > 63 ? index->mask * 2 + 1 : 63, .count = index->count};
    larger.slots = ast_pile_of_zeros(purse, ((size_t)larger.mask + 1) * sizeof(ast_index_slot));
    if (larger.slots.items == NULL)
        return false;
    const ast_index_slot *slots = index->slots.items;
    for (size_t at = 0; at < index->slots.size / sizeof *slots; at++)
        if (slots[at].number != 0)
            place(&larger, slots[at]);
    ast_index_free(purse, index);
    *index = larger;
    return true;
}

bool ast_index_add(ast_purse *purse, ast_number_index *index, uint32_t hash, uint32_t number)
{
    if (index->count >= index->mask / 4 * 3 && !grow(purse, index))
        return false;
    place(index, (ast_index_slot){hash, number + 1});
    index->count++;
    return true;
}

void ast_index_free(ast_purse *purse, ast_number_index *index)
{
    ast_pile_free(purse, &index->slots);
    *index = (ast_number_index){0};
}

uint64_t ast_hash_bytes(const void *bytes, size_t size)
{
    const unsigned char *at = bytes;
    uint64_t hash = size, word = 0;
    /* Four chains, so that a map is not hashed one multiplication after another. */
    uint64_t lanes[3] = {1, 2, 3}, block[4];
    for (; size >= sizeof block; size -= sizeof block, at += sizeof block) {
        memcpy(block, at, sizeof block);
        hash = ast_hash_bits(hash, block[0]);
        lanes[0] = ast_hash_bits(lanes[0], block[1]);
        lanes[1] = ast_hash_bits(lanes[1], block[2]);
        lanes[2] = ast_hash_bits(lanes[2], block[3]);
    }
    hash = ast_hash_bits(ast_hash_bits(ast_hash_bits(hash, lanes[0]), lanes[1]), lanes[2]);
    for (; size >= sizeof word; size -= sizeof word, at += sizeof word) {
        memcpy(&word, at, sizeof word);
        hash = ast_hash_bits(hash, word);
    }
    for (word = 0; size > 0; size--)
        word = word << 8 | *at++;
    return ast_mix(hash ^ word);
}
