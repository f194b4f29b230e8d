#include "archive.h"

#include "chance.h"

#include <string.h>

/* A field that never runs out of values would otherwise take all the memory. */
enum { MOST_CELLS_OF_A_SENSE = 1 << 16 };

typedef struct cell {
    uint64_t hash;
    uint32_t camp, ticks;
} cell;

/* An item of a list to pick from. */
typedef struct odds {
    uint32_t item, picks;
} odds;

typedef struct group {
    ast_pile cells; /* of odds */
    uint64_t situation;
} group;

static uint32_t count_of(const ast_pile *pile, size_t item_size)
{
    return (uint32_t)(pile->size / item_size);
}

static bool add(ast_archive *archive, ast_pile *pile, const void *item, size_t size)
{
    archive->is_full = archive->is_full || !ast_pile_add(archive->purse, pile, item, size);
    return !archive->is_full;
}

static bool add_odds(ast_archive *archive, ast_pile *list, uint32_t item)
{
    return add(archive, list, &(odds){item, 0}, sizeof(odds));
}

static group *group_at(const ast_archive *archive, uint32_t number)
{
    return (group *)archive->groups.items + number;
}

static void free_features(ast_archive *archive)
{
    for (uint32_t at = 0; at < count_of(&archive->groups, sizeof(group)); at++)
        ast_pile_free(archive->purse, &group_at(archive, at)->cells);
    for (uint32_t at = 0; at < count_of(&archive->ranks, sizeof(ast_pile)); at++)
        ast_pile_free(archive->purse, (ast_pile *)archive->ranks.items + at);
    ast_pile *piles[] = {&archive->cells, &archive->depths,    &archive->groups,
                         &archive->ranks, &archive->rank_odds, &archive->sense_odds};
    for (size_t at = 0; at < sizeof piles / sizeof *piles; at++)
        ast_pile_free(archive->purse, piles[at]);
    ast_index_free(archive->purse, &archive->cell_index);
    ast_index_free(archive->purse, &archive->situation_index);
}

void ast_archive_forget_features(ast_archive *archive)
{
    free_features(archive);
    for (uint32_t at = 0; at < archive->sense_count; at++)
        add(archive, &archive->groups, &(group){.situation = 0}, sizeof(group));
}

ast_archive ast_archive_open(ast_purse *purse, size_t input_size, size_t sense_count)
{
    ast_archive archive = {.purse = purse, .input_size = input_size, .sense_count = (uint32_t)sense_count + 1};
    ast_archive_forget_features(&archive);
    return archive;
}

void ast_archive_close(ast_archive *archive)
{
    free_features(archive);
    ast_pile_free(archive->purse, &archive->camps);
    ast_pile_free(archive->purse, &archive->bytes);
}

ast_key ast_camp_key(const ast_archive *archive, uint32_t camp)
{
    const ast_camp *found = ast_camp_at(archive, camp);
    return (ast_key){(const uint8_t *)archive->bytes.items + found->start, found->key_size};
}

void ast_camp_route(const ast_archive *archive, uint32_t camp, ast_route *route)
{
    route->ticks = 0;
    ast_route_extend(route, ast_camp_at(archive, camp)->ticks);
    for (; camp != 0; camp = ast_camp_at(archive, camp)->parent) {
        const ast_camp *to = ast_camp_at(archive, camp), *from = ast_camp_at(archive, to->parent);
        memcpy(ast_route_input(route, from->ticks), (const char *)archive->bytes.items + to->start + to->key_size,
               (to->ticks - from->ticks) * route->input_size);
    }
}

uint32_t ast_archive_add(ast_archive *archive, ast_camp camp, ast_key key, const void *inputs)
{
    uint32_t number = ast_camp_count(archive);
    size_t ticks = number > 0 ? camp.ticks - ast_camp_at(archive, camp.parent)->ticks : 0;
    camp.start = archive->bytes.size;
    camp.key_size = key.size;
    archive->is_full |= key.bytes == NULL || number == AST_NO_NUMBER;
    return add(archive, &archive->bytes, key.bytes, key.size) &&
                   add(archive, &archive->bytes, inputs, ticks * archive->input_size) &&
                   add(archive, &archive->camps, &camp, sizeof camp)
               ? number
               : AST_NO_NUMBER;
}

static cell *find_cell(const ast_archive *archive, uint64_t hash)
{
    cell *cells = archive->cells.items;
    for (uint32_t probes = 0, at;
         (at = ast_index_next(&archive->cell_index, (uint32_t)hash, &probes)) != AST_NO_NUMBER;)
        if (cells[at].hash == hash)
            return &cells[at];
    return NULL;
}

static uint32_t find_situation(const ast_archive *archive, uint64_t situation)
{
    uint32_t probes = 0, at;
    do
        at = ast_index_next(&archive->situation_index, (uint32_t)situation, &probes);
    while (at != AST_NO_NUMBER && group_at(archive, at)->situation != situation);
    return at;
}

static bool add_cell(ast_archive *archive, cell made)
{
    uint32_t number = count_of(&archive->cells, sizeof made);
    archive->is_full = !add(archive, &archive->cells, &made, sizeof made) ||
                       !ast_index_add(archive->purse, &archive->cell_index, (uint32_t)made.hash, number);
    return !archive->is_full;
}

/* The number that was first given for this. It is kept in a cell that no group lists. */
static uint32_t first_given(ast_archive *archive, uint64_t kind, uint64_t value, uint32_t number)
{
    uint64_t hash = ast_mix(ast_mix(~kind) ^ value);
    const cell *known = find_cell(archive, hash);
    if (known == NULL)
        add_cell(archive, (cell){hash, number, 0});
    return known != NULL ? known->camp : number;
}

bool ast_archive_knows(const ast_archive *archive, uint64_t situation)
{
    return find_situation(archive, situation) != AST_NO_NUMBER;
}

static uint32_t add_depths(ast_archive *archive, const ast_camp *camp, const uint64_t *facts)
{
    uint32_t earlier = find_situation(archive, ast_camp_at(archive, camp->parent)->situation);
    uint32_t fact_count = archive->sense_count - 1, sum = 0;
    for (uint32_t at = 0; at < fact_count && !archive->is_full; at++) {
        const uint32_t *depths = archive->depths.items;
        uint32_t depth =
            earlier != AST_NO_NUMBER ? depths[(size_t)(earlier - archive->sense_count) * fact_count + at] + 1 : 0;
        depth = first_given(archive, at, facts[at], depth);
        add(archive, &archive->depths, &depth, sizeof depth);
        sum += depth;
    }
    return sum;
}

void ast_archive_add_situation(ast_archive *archive, uint32_t camp, const uint64_t *facts)
{
    group made = {.situation = ast_camp_at(archive, camp)->situation};
    uint32_t number = count_of(&archive->groups, sizeof made), rank_count = count_of(&archive->ranks, sizeof(ast_pile));
    uint32_t rank =
        first_given(archive, archive->sense_count, add_depths(archive, ast_camp_at(archive, camp), facts), rank_count);
    if (rank == rank_count && add(archive, &archive->ranks, &(ast_pile){0}, sizeof(ast_pile)))
        add_odds(archive, &archive->rank_odds, rank);
    archive->is_full = !add(archive, &archive->groups, &made, sizeof made) ||
                       !add_odds(archive, (ast_pile *)archive->ranks.items + rank, number) ||
                       !ast_index_add(archive->purse, &archive->situation_index, (uint32_t)made.situation, number);
}

bool ast_archive_wants(const ast_archive *archive, ast_feature feature, uint32_t ticks)
{
    const cell *known = find_cell(archive, feature.hash);
    if (known != NULL)
        return ticks + 8 < known->ticks - known->ticks / 8;
    return feature.group == AST_OF_SITUATION ||
           count_of(&group_at(archive, feature.group)->cells, sizeof(odds)) < MOST_CELLS_OF_A_SENSE;
}

bool ast_archive_offer(ast_archive *archive, ast_feature feature, uint32_t camp)
{
    cell made = {feature.hash, camp, ast_camp_at(archive, camp)->ticks};
    if (archive->is_full || !ast_archive_wants(archive, feature, made.ticks))
        return false;
    cell *known = find_cell(archive, feature.hash);
    if (known != NULL) {
        *known = made;
        return false;
    }
    bool is_of_sense = feature.group != AST_OF_SITUATION;
    uint32_t owner = is_of_sense ? feature.group : find_situation(archive, ast_camp_at(archive, camp)->situation);
    uint32_t number = count_of(&archive->cells, sizeof made);
    if (is_of_sense && group_at(archive, owner)->cells.size == 0)
        add_odds(archive, &archive->sense_odds, owner);
    if (add_cell(archive, made))
        add_odds(archive, &group_at(archive, owner)->cells, number);
    return true;
}

/* The least picked of a few, half of which are among the newest. Returns its item. */
static uint32_t pick_from(const ast_pile *list, uint64_t *random, uint32_t *place)
{
    odds *items = list->items;
    uint32_t count = count_of(list, sizeof *items);
    for (int draw = 0; draw < 4; draw++) {
        uint32_t at = draw % 2 == 0 ? count - ast_chance_scale(random, count) : ast_chance_below(random, count);
        if (draw == 0 || items[at].picks < items[*place].picks)
            *place = at;
    }
    items[*place].picks++;
    return items[*place].item;
}

ast_pick ast_archive_pick(ast_archive *archive, uint64_t *random)
{
    ast_pick pick = {.rank = AST_NO_NUMBER};
    const ast_pile *groups = &archive->sense_odds;
    if (groups->size == 0 || !ast_one_in(random, 4))
        groups = (ast_pile *)archive->ranks.items + pick_from(&archive->rank_odds, random, &pick.rank);
    pick.group = pick_from(groups, random, &pick.group_place);
    uint32_t number = pick_from(&group_at(archive, pick.group)->cells, random, &pick.cell_place);
    pick.camp = ((const cell *)archive->cells.items)[number].camp;
    return pick;
}

static void refund(const ast_pile *list, uint32_t place)
{
    odds *item = (odds *)list->items + place;
    item->picks -= item->picks > 0;
}

void ast_archive_reward(ast_archive *archive, const ast_pick *pick)
{
    refund(&group_at(archive, pick->group)->cells, pick->cell_place);
    refund(pick->rank != AST_NO_NUMBER ? (ast_pile *)archive->ranks.items + pick->rank : &archive->sense_odds,
           pick->group_place);
}
