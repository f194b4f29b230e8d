#include "search.h"

#include "host/allocate.h"

#include <stdlib.h>
#include <string.h>

enum { PARCEL_TICKS = 128, MOST_PARCELS = 256, TICKS_BETWEEN_CLOCKS = 16, DEAD_END_BYTES = 16 };

/* A tick's news: a state that was unknown when the batch began, whose key follows, or else a sighting. */
typedef struct news {
    uint32_t tick; /* in the parcel */
    uint32_t hash;
    size_t key_size;
    ast_sighting sighting;
} news;

/* One job's share of a batch. */
typedef struct ast_parcel {
    ast_pile news;
    uint32_t targets[PARCEL_TICKS];
    bool is_goal[PARCEL_TICKS];
    uint32_t played;
    bool is_full;
} ast_parcel;

static ast_key key_of(const ast_search *search, uint32_t state)
{
    const ast_node *nodes = search->nodes.items;
    size_t start = state > 0 ? nodes[state - 1].key_end : 0;
    return (ast_key){(const uint8_t *)search->keys.items + start, nodes[state].key_end - start};
}

static bool is_key_of(const ast_search *search, uint32_t state, ast_key key)
{
    ast_key known = key_of(search, state);
    return known.size == key.size && memcmp(known.bytes, key.bytes, key.size) == 0;
}

static uint32_t find_state(const ast_search *search, ast_key key, uint32_t hash)
{
    uint32_t probes = 0, state;
    do
        state = ast_index_next(&search->index, hash, &probes);
    while (state != AST_NO_NUMBER && !is_key_of(search, state, key));
    return state;
}

static uint32_t add_state(ast_search *search, ast_key key, uint32_t hash, uint32_t parent, uint32_t choice)
{
    uint32_t state = (uint32_t)search->effort.states;
    ast_node node = {search->keys.size + key.size, parent, (uint16_t)choice, false};
    if (!ast_pile_add(&search->purse, &search->keys, key.bytes, key.size) ||
        !ast_pile_add(&search->purse, &search->nodes, &node, sizeof node) ||
        !ast_index_add(&search->purse, &search->index, hash, state))
        return AST_NO_NUMBER;
    search->longest_key = key.size > search->longest_key ? key.size : search->longest_key;
    search->effort.states++;
    return state;
}

void ast_search_route(const ast_search *search, uint32_t state, ast_route *route)
{
    const ast_node *nodes = search->nodes.items;
    size_t ticks = 0;
    for (uint32_t at = state; at != 0; at = nodes[at].parent)
        ticks++;
    route->ticks = 0;
    ast_route_extend(route, ticks);
    for (uint32_t at = state; at != 0; at = nodes[at].parent)
        memcpy(ast_route_input(route, --ticks), ast_route_input(&search->choices.inputs, nodes[at].choice),
               route->input_size);
}

bool ast_search_confirm(ast_search *search, uint32_t state, const ast_route *route)
{
    ast_machine *machine = search->machines[0];
    ast_machine_reset(machine);
    for (size_t tick = 0; tick < route->ticks; tick++)
        if (ast_machine_step(machine, ast_route_input(route, tick)) != AST_STEPPED)
            return false;
    ast_key key = ast_machine_key(machine);
    return key.bytes != NULL && is_key_of(search, state, key);
}

/* In the threads */

static void bring(ast_search *search, ast_parcel *parcel, const news *item, const uint8_t *key)
{
    parcel->is_full |= !ast_pile_add(&search->purse, &parcel->news, item, sizeof *item) ||
                       !ast_pile_add(&search->purse, &parcel->news, key, item->key_size);
}

static void bring_sighting(ast_search *search, ast_parcel *parcel, ast_sighting sighting)
{
    if (ast_findings_want(&search->trial->findings, &sighting, AST_BY_SEARCHING))
        bring(search, parcel, &(news){.tick = parcel->played, .sighting = sighting}, NULL);
}

/* After every tick, and not only in new states, since a condition may ask for the tick's events. */
static void look_around(ast_search *search, ast_parcel *parcel, const ast_machine *machine)
{
    for (int32_t at = 0; at < search->trial->findings.condition_count; at++) {
        ast_sighting sighting;
        if (!ast_look_at(machine->game, machine->state, at, &sighting, NULL))
            continue;
        parcel->is_goal[parcel->played] |= sighting.sight == AST_SIGHT_GOAL;
        bring_sighting(search, parcel, sighting);
    }
}

static uint32_t play(ast_search *search, ast_parcel *parcel, ast_machine *machine, uint32_t state, uint32_t choice)
{
    const void *input = ast_route_input(&search->choices.inputs, choice);
    ast_machine_set(machine, key_of(search, state).bytes);
    ast_outcome outcome = ast_machine_step(machine, input);
    /* A count that nothing reads adds up over all the states that the machine has been, and may overflow. */
    if (outcome == AST_FAULTED) {
        ast_machine_reset(machine);
        ast_machine_set(machine, key_of(search, state).bytes);
        outcome = ast_machine_step(machine, input);
    }
    if (outcome == AST_FAULTED) {
        bring_sighting(search, parcel,
                       ast_fault_sighting(AST_SIGHT_STEP_FAULT, 0, machine->game->fault(machine->state)));
        ast_machine_reset(machine);
        return AST_EDGE_FAULT;
    }
    if (outcome == AST_UNDONE)
        return AST_EDGE_UNDO;
    look_around(search, parcel, machine);
    ast_key key = ast_machine_key(machine);
    if (key.bytes == NULL) {
        parcel->is_full = true;
        return AST_NO_NUMBER;
    }
    uint32_t hash = (uint32_t)ast_hash_bytes(key.bytes, key.size);
    uint32_t target = find_state(search, key, hash);
    if (target == AST_NO_NUMBER)
        bring(search, parcel, &(news){.tick = parcel->played, .hash = hash, .key_size = key.size}, key.bytes);
    return target;
}

static void play_parcel(void *context, size_t worker, size_t job)
{
    ast_search *search = context;
    ast_parcel *parcel = &search->parcels[job];
    uint64_t edge = search->effort.ticks + job * PARCEL_TICKS;
    uint32_t state = (uint32_t)(edge / search->choices.count), choice = (uint32_t)(edge % search->choices.count);
    parcel->news.size = 0;
    for (parcel->played = 0; parcel->played < PARCEL_TICKS && edge < search->batch_end; parcel->played++, edge++) {
        if (parcel->is_full || (parcel->played % TICKS_BETWEEN_CLOCKS == 0 && ast_is_time_up(search->trial->settings)))
            return;
        parcel->is_goal[parcel->played] = false;
        parcel->targets[parcel->played] = play(search, parcel, search->machines[worker], state, choice);
        choice = choice + 1 < search->choices.count ? choice + 1 : 0;
        state += choice == 0;
    }
}

/* Between batches */

static void take_sighting(ast_search *search, const ast_sighting *sighting, uint32_t state, uint32_t choice)
{
    if (!ast_findings_want(&search->trial->findings, sighting, AST_BY_SEARCHING))
        return;
    ast_route route = {.input_size = search->trial->game->input_size};
    ast_search_route(search, state, &route);
    ast_route_add(&route, ast_route_input(&search->choices.inputs, choice), 1);
    ast_findings_add(&search->trial->findings, sighting, AST_BY_SEARCHING, &route);
    ast_route_free(&route);
}

static bool take_news(ast_search *search, ast_parcel *parcel)
{
    for (size_t at = 0; at < parcel->news.size;) {
        news item;
        memcpy(&item, (const char *)parcel->news.items + at, sizeof item);
        ast_key key = {(const uint8_t *)parcel->news.items + at + sizeof item, item.key_size};
        at += sizeof item + key.size;
        uint64_t edge = search->effort.ticks + item.tick;
        uint32_t state = (uint32_t)(edge / search->choices.count), choice = (uint32_t)(edge % search->choices.count);
        if (key.size == 0) {
            take_sighting(search, &item.sighting, state, choice);
            continue;
        }
        uint32_t target = find_state(search, key, item.hash);
        target = target != AST_NO_NUMBER ? target : add_state(search, key, item.hash, state, choice);
        if (target == AST_NO_NUMBER)
            return false;
        parcel->targets[item.tick] = target;
    }
    return true;
}

static bool take_edges(ast_search *search, const ast_parcel *parcel)
{
    ast_node *nodes = search->nodes.items;
    for (uint32_t tick = 0; tick < parcel->played; tick++) {
        search->has_met_undo |= parcel->targets[tick] == AST_EDGE_UNDO;
        if (parcel->is_goal[tick])
            nodes[parcel->targets[tick]].is_goal = true;
    }
    search->effort.ticks += parcel->played;
    if (search->trial->game->goal_count == 0)
        return true;
    size_t needed = search->effort.ticks * sizeof(uint32_t) + search->effort.states * DEAD_END_BYTES;
    if (search->effort.ticks >= UINT32_MAX || !ast_purse_spend(&search->purse, needed - search->set_aside))
        return false;
    search->set_aside = needed;
    return ast_pile_add(&search->purse, &search->edges, parcel->targets, parcel->played * sizeof(uint32_t));
}

void ast_search_advance(ast_search *search, uint64_t most_ticks)
{
    uint64_t ticks = search->effort.states * search->choices.count - search->effort.ticks;
    uint64_t affordable = search->purse.limit / 16 / (search->longest_key + sizeof(news)) + 1;
    ticks = ticks < most_ticks ? ticks : most_ticks;
    ticks = ticks < affordable ? ticks : affordable;
    ticks = ticks < PARCEL_TICKS * MOST_PARCELS ? ticks : PARCEL_TICKS * MOST_PARCELS;
    size_t jobs = (size_t)(ticks + PARCEL_TICKS - 1) / PARCEL_TICKS;
    search->batch_end = search->effort.ticks + ticks;
    ast_crew_run(search->trial->crew, play_parcel, search, jobs);
    for (ast_parcel *parcel = search->parcels; parcel < search->parcels + jobs; parcel++) {
        if (parcel->is_full || !take_news(search, parcel) || !take_edges(search, parcel)) {
            search->status = AST_SEARCH_FULL;
            return;
        }
        /* The clock cut it short, so those after it would leave a gap. */
        if (parcel->played < PARCEL_TICKS)
            break;
    }
    if (search->effort.ticks == search->effort.states * search->choices.count)
        search->status = AST_SEARCH_COMPLETE;
}

/* Undo returns to a world that the search has been in. That is nothing new, unless something else has changed. */
bool ast_search_proves(const ast_search *search)
{
    return search->choices.covers_inputs && !search->trial->findings.has_drifted &&
           !(search->has_met_undo && search->trial->layout.outlasts_undo);
}

static void look_at_start(ast_search *search)
{
    const ast_game *game = search->trial->game;
    for (int32_t at = 0; at < game->goal_count; at++) {
        ast_sighting sighting;
        if (!ast_look_at(game, search->machines[0]->state, at, &sighting, NULL))
            continue;
        ((ast_node *)search->nodes.items)->is_goal |= sighting.sight == AST_SIGHT_GOAL;
        ast_findings_add(&search->trial->findings, &sighting, AST_BY_SEARCHING,
                         &(ast_route){.input_size = game->input_size});
    }
}

void ast_search_open(ast_search *search, ast_trial *trial, size_t memory)
{
    *search = (ast_search){
        .trial = trial,
        .choices = ast_choices_of(trial->game),
        .machines = ast_allocate(trial->settings->threads, sizeof *search->machines),
        .parcels = ast_allocate(MOST_PARCELS, sizeof *search->parcels),
    };
    ast_purse_open(&search->purse, memory);
    ast_pieces_open(&search->pieces, &search->purse);
    for (size_t at = 0; at < trial->settings->threads; at++)
        search->machines[at] = ast_machine_open(&trial->layout, &search->pieces, trial->first_state);
    ast_key key = ast_machine_key(search->machines[0]);
    bool has_start =
        key.bytes != NULL && add_state(search, key, (uint32_t)ast_hash_bytes(key.bytes, key.size), 0, 0) == 0;
    if (has_start)
        look_at_start(search);
    if (!has_start || search->choices.count == 0)
        search->status = AST_SEARCH_FULL;
}

void ast_search_close(ast_search *search)
{
    if (search->machines == NULL)
        return;
    for (size_t at = 0; at < search->trial->settings->threads; at++)
        ast_machine_close(search->machines[at], search->trial->findings.fired);
    for (size_t at = 0; at < MOST_PARCELS; at++)
        ast_pile_free(&search->purse, &search->parcels[at].news);
    free(search->machines);
    free(search->parcels);
    search->machines = NULL;
    ast_pile_free(&search->purse, &search->nodes);
    ast_pile_free(&search->purse, &search->keys);
    ast_pile_free(&search->purse, &search->edges);
    ast_index_free(&search->purse, &search->index);
    ast_pieces_free(&search->pieces);
    ast_route_free(&search->choices.inputs);
}
