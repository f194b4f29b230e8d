#include "pieces.h"

#include <stdlib.h>
#include <string.h>

void ast_pieces_open(ast_pieces *pieces, ast_purse *purse)
{
    *pieces = (ast_pieces){.purse = purse};
    pthread_mutex_init(&pieces->lock, NULL);
}

static void free_piece(const ast_pieces *pieces, ast_piece *piece)
{
    ast_purse_refund(pieces->purse, sizeof *piece + piece->size);
    free(piece);
}

void ast_pieces_free(ast_pieces *pieces)
{
    ast_piece **all = pieces->all.items;
    for (size_t at = 0; at < pieces->all.size / sizeof *all; at++)
        free_piece(pieces, all[at]);
    ast_pile_free(pieces->purse, &pieces->all);
    ast_index_free(pieces->purse, &pieces->index);
}

static const ast_piece *find_or_add(ast_pieces *pieces, const void *bytes, size_t size, uint32_t hash)
{
    ast_piece **all = pieces->all.items;
    for (uint32_t probes = 0, at; (at = ast_index_next(&pieces->index, hash, &probes)) != AST_NO_NUMBER;)
        if (all[at]->size == size && memcmp(all[at]->bytes, bytes, size) == 0)
            return all[at];
    ast_piece *piece = ast_pile_of_zeros(pieces->purse, sizeof *piece + size).items;
    if (piece == NULL)
        return NULL;
    piece->size = size;
    piece->number = (uint32_t)(pieces->all.size / sizeof *all);
    memcpy(piece->bytes, bytes, size);
    if (ast_pile_add(pieces->purse, &pieces->all, &piece, sizeof *all))
        return ast_index_add(pieces->purse, &pieces->index, hash, piece->number) ? piece : NULL;
    free_piece(pieces, piece);
    return NULL;
}

const ast_piece *ast_pieces_find(ast_pieces *pieces, const void *bytes, size_t size)
{
    uint32_t hash = (uint32_t)ast_hash_bytes(bytes, size);
    pthread_mutex_lock(&pieces->lock);
    const ast_piece *piece = find_or_add(pieces, bytes, size, hash);
    pthread_mutex_unlock(&pieces->lock);
    return piece;
}

const ast_piece *ast_pieces_at(ast_pieces *pieces, uint32_t number)
{
    pthread_mutex_lock(&pieces->lock);
    const ast_piece *piece = ((ast_piece **)pieces->all.items)[number];
    pthread_mutex_unlock(&pieces->lock);
    return piece;
}
