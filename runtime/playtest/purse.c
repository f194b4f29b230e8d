#include "purse.h"

#include <stdlib.h>
#include <string.h>

void ast_purse_open(ast_purse *purse, size_t limit)
{
    *purse = (ast_purse){.limit = limit};
    pthread_mutex_init(&purse->lock, NULL);
}

bool ast_purse_spend(ast_purse *purse, size_t size)
{
    pthread_mutex_lock(&purse->lock);
    bool can_afford = size <= purse->limit - purse->spent;
    purse->spent += can_afford ? size : 0;
    pthread_mutex_unlock(&purse->lock);
    return can_afford;
}

void ast_purse_refund(ast_purse *purse, size_t size)
{
    pthread_mutex_lock(&purse->lock);
    purse->spent -= size;
    pthread_mutex_unlock(&purse->lock);
}

/* By an eighth at a time, since spare capacity is paid for too. */
static bool grow(ast_purse *purse, ast_pile *pile, size_t needed)
{
    size_t capacity = needed + needed / 8 + 64;
    if (!ast_purse_spend(purse, capacity - pile->capacity))
        return false;
    void *items = realloc(pile->items, capacity);
    if (items == NULL) {
        ast_purse_refund(purse, capacity - pile->capacity);
        return false;
    }
    pile->items = items;
    pile->capacity = capacity;
    return true;
}

/* Where the new bytes begin, or NULL. They may hold anything. */
static void *extend(ast_purse *purse, ast_pile *pile, size_t size)
{
    if ((pile->items == NULL || size > pile->capacity - pile->size) && !grow(purse, pile, pile->size + size))
        return NULL;
    pile->size += size;
    return (char *)pile->items + pile->size - size;
}

bool ast_pile_add(ast_purse *purse, ast_pile *pile, const void *bytes, size_t size)
{
    void *room = extend(purse, pile, size);
    if (room != NULL && size > 0)
        memcpy(room, bytes, size);
    return room != NULL;
}

ast_pile ast_pile_of_zeros(ast_purse *purse, size_t size)
{
    if (!ast_purse_spend(purse, size))
        return (ast_pile){0};
    void *items = calloc(size + 1, 1);
    if (items != NULL)
        return (ast_pile){items, size, size};
    ast_purse_refund(purse, size);
    return (ast_pile){0};
}

void ast_pile_free(ast_purse *purse, ast_pile *pile)
{
    ast_purse_refund(purse, pile->capacity);
    free(pile->items);
    *pile = (ast_pile){0};
}
