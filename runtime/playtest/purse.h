/* Memory that counts against `--memory`. Running out is no error: the search that asked just stops growing. */
#ifndef ASTERISM_PLAYTEST_PURSE_H
#define ASTERISM_PLAYTEST_PURSE_H

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>

/* Any thread may use it. */
typedef struct ast_purse {
    pthread_mutex_t lock;
    size_t limit, spent;
} ast_purse;

/* Bytes that grow at one end, and may move when they do. */
typedef struct ast_pile {
    void *items;
    size_t size, capacity;
} ast_pile;

void ast_purse_open(ast_purse *purse, size_t limit);
bool ast_purse_spend(ast_purse *purse, size_t size);
void ast_purse_refund(ast_purse *purse, size_t size);

bool ast_pile_add(ast_purse *purse, ast_pile *pile, const void *bytes, size_t size);
/* A new pile of zeros, with no room to spare. Its `items` are NULL if there is no memory. */
ast_pile ast_pile_of_zeros(ast_purse *purse, size_t size);
void ast_pile_free(ast_purse *purse, ast_pile *pile);

#endif
