/* Keeps one copy of each large part of a state, for all threads. A piece's number depends on their timing, so it may
 * be compared and nothing more. */
#ifndef ASTERISM_PLAYTEST_PIECES_H
#define ASTERISM_PLAYTEST_PIECES_H

#include "index.h"

typedef struct ast_piece {
    size_t size;
    uint32_t number;
    unsigned char bytes[];
} ast_piece;

typedef struct ast_pieces {
    pthread_mutex_t lock;
    ast_purse *purse;
    ast_pile all; /* of pointers */
    ast_number_index index;
} ast_pieces;

void ast_pieces_open(ast_pieces *pieces, ast_purse *purse);
void ast_pieces_free(ast_pieces *pieces);

/* NULL if it is new and there is no memory for it. */
const ast_piece *ast_pieces_find(ast_pieces *pieces, const void *bytes, size_t size);
const ast_piece *ast_pieces_at(ast_pieces *pieces, uint32_t number);

#endif
