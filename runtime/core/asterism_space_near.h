/* Hands out the boxes that meet each probe, in order.
 *
 * Pairs arrive ordered by probe. A chunk of them is cut into one list for each probe that meets anything, and the
 * lists are sorted together. Asking for a probe is then a comparison, and two reads if it has a list. */
#ifndef ASTERISM_SPACE_NEAR_H
#define ASTERISM_SPACE_NEAR_H

#include "asterism_space_search.h"

/* A chunk takes batches until it has this many pairs and one whole list. */
#define AST_NEAR_CHUNK 1024
#define AST_NEAR_PLACES(boxes) ((ptrdiff_t)(boxes) + AST_NEAR_CHUNK + AST_PAIR_ROOM + AST_MOST_NETWORKED)
#define AST_NEAR_LISTS(probes) (AST_SMALLER(probes, AST_NEAR_CHUNK + AST_PAIR_ROOM) + 2 * AST_MOST_LANES)
#define AST_NEAR_INTS(probes, boxes) (2 * (AST_NEAR_PLACES(boxes) + AST_NEAR_LISTS(probes)))

typedef struct ast_near {
    int32_t next; /* no probe before this one, of those still to be asked for, meets anything */

    /* The rest is private. */
    int32_t list, list_count; /* the list of `next`, and how many are whole */
    int32_t open_count;       /* places of a further list, which the next batch may go on with */
    bool scans;               /* each probe is answered by a scan */
    int32_t *sorted, *unsorted;
    int32_t *owners, *begins; /* each list's probe, and where its places begin */
    ast_pairs pairs;
} ast_near;

AST_OUTLINE void ast_near_begin(ast_near *search, int32_t *ints, ast_box_set probes, ast_space space)
{
    search->next = search->list = search->list_count = search->open_count = 0;
    search->owners = ints;
    search->begins = search->owners + AST_NEAR_LISTS(probes.count);
    search->sorted = search->begins + AST_NEAR_LISTS(probes.count);
    search->unsorted = search->sorted + AST_NEAR_PLACES(space.grid.boxes.count);
    search->owners[0] = search->begins[0] = 0;
    search->scans = ast_space_puts_off_sorting(space.head, probes.count);
    if (search->scans) {
        search->pairs.space = space;
        search->pairs.probes = probes;
    } else {
        ast_pairs_probe(&search->pairs, AST_PAIRING_PROBES, &space, probes);
    }
}

/* Adds the batch to a chunk of `lists` lists and `total` places, and returns the new count of lists. */
AST_INLINE int32_t ast_near_add_batch(ast_near *search, int32_t lists, int32_t total)
{
    int32_t *probes = search->pairs.a;
    int32_t *owners = search->owners, *begins = search->begins, count = search->pairs.count;
    ast_memcpy(search->unsorted + total, search->pairs.b, (size_t)count * sizeof *search->unsorted);
    if (lists == 0 || owners[lists - 1] != probes[0]) {
        owners[lists] = probes[0];
        begins[lists++] = total;
    }
    ast_ints_store(probes + count, ast_ints_of(0));
    ast_ints positions = ast_ints_from(total + 1);
    for (ptrdiff_t at = 1; at < count; at += AST_LANES, positions += AST_LANES) {
        ast_ints some = ast_ints_load(probes + at);
        uint32_t bits = ast_lane_bits(AST_LANES_BELOW(ast_ints_load(probes + at - 1), some));
        ast_ints_pack(owners + lists, some, bits);
        ast_ints_pack(begins + lists, positions, bits);
        lists += ast_lane_count(bits);
    }
    return lists;
}

/* Makes the next chunk, which begins with the list that the last one left open. */
AST_INLINE void ast_near_refill(ast_near *search)
{
    int32_t *owners = search->owners, *begins = search->begins;
    int32_t total = search->open_count, lists = total > 0;
    bool more = true;
    ast_memmove(search->unsorted, search->unsorted + begins[search->list_count], (size_t)total * sizeof *begins);
    owners[0] = owners[search->list_count];
    begins[0] = 0;
    while (more && (total < AST_NEAR_CHUNK || lists < 2)) {
        more = ast_pairs_next(&search->pairs);
        lists = more ? ast_near_add_batch(search, lists, total) : lists;
        total += search->pairs.count;
    }
    if (more) {
        lists--;
    } else {
        owners[lists] = INT32_MAX;
        begins[lists] = total;
    }
    search->list = 0;
    search->list_count = lists;
    search->open_count = total - begins[lists];
    ast_ints_store(begins + lists + 1, ast_ints_of(begins[lists]));
    ast_sort_lists(search->sorted, search->unsorted, begins, lists);
}

/* Moves on to the first whole list of `probe` or a later one. Skipped probes that are not yet picked never will be. */
AST_OUTLINE void ast_near_seek(ast_near *search, int32_t probe)
{
    for (;;) {
        while (search->list < search->list_count && search->owners[search->list] < probe)
            search->list++;
        search->next = search->owners[search->list];
        if (search->list < search->list_count || search->next > probe)
            return;
        if (search->pairs.next_probe < probe)
            search->pairs.next_probe = probe;
        ast_near_refill(search);
    }
}

AST_OUTLINE int32_t ast_near_scan(ast_near *search, int32_t probe)
{
    return ast_space_scan(search->sorted, search->pairs.space.grid.boxes, ast_box_at(&search->pairs.probes, probe));
}

/* The places that meet a probe, ascending; valid until the next call. Each call names a later probe than the last. */
AST_INLINE const int32_t *ast_near_find(ast_near *search, int32_t probe_place, int32_t *count)
{
    *count = 0;
    if (probe_place < search->next)
        return search->sorted;
    if (AST_RARELY(probe_place > search->next || search->list == search->list_count)) {
        if (search->scans)
            *count = ast_near_scan(search, probe_place);
        else
            ast_near_seek(search, probe_place);
        if (search->scans || probe_place < search->next)
            return search->sorted;
    }
    int32_t list = search->list++, begin = search->begins[list];
    search->next = search->owners[list + 1];
    *count = search->begins[list + 1] - begin;
    return search->sorted + begin;
}

#endif
