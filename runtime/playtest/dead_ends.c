#include "dead_ends.h"

#include "host/allocate.h"

#include <stdlib.h>
#include <string.h>

/* A step merges few states: a walk, a push and a bump may end alike. A restart merges all that a level has. */
enum { RESTART_MERGES = 4 };

typedef enum mark { LIVE = 1, CAN_UNDO = 2, IS_LOST = 4, IS_SOURCE = 8, IS_TARGET = 16 } mark;

/* Its memory is what the search set aside. */
typedef struct graph {
    ast_search *search;
    const ast_node *nodes;
    const uint32_t *edges;
    uint32_t states, choices;
    bool *is_left_out; /* by choice */
    uint8_t *marks;
    uint32_t *starts, *sources; /* the edges, backwards */
    uint32_t *queue;
} graph;

static uint32_t target_of(const graph *map, uint32_t state, uint32_t choice)
{
    return map->edges[(size_t)state * map->choices + choice];
}

static bool leads_on(const graph *map, uint32_t state, uint32_t choice)
{
    uint32_t target = target_of(map, state, choice);
    return target < map->states && target != state && !map->is_left_out[choice];
}

static void reverse_edges(graph *map)
{
    memset(map->starts, 0, ((size_t)map->states + 1) * sizeof *map->starts);
    for (uint32_t state = 0; state < map->states; state++)
        for (uint32_t choice = 0; choice < map->choices; choice++)
            if (leads_on(map, state, choice))
                map->starts[target_of(map, state, choice)]++;
    for (uint32_t state = 0; state < map->states; state++)
        map->starts[state + 1] += map->starts[state];
    for (uint32_t state = 0; state < map->states; state++)
        for (uint32_t choice = 0; choice < map->choices; choice++)
            if (leads_on(map, state, choice))
                map->sources[--map->starts[target_of(map, state, choice)]] = state;
}

static void visit(graph *map, uint32_t state, mark wanted, uint32_t *queued)
{
    if (map->marks[state] & wanted)
        return;
    map->marks[state] |= (uint8_t)wanted;
    map->queue[(*queued)++] = state;
}

static bool undoes(const graph *map, uint32_t state)
{
    for (uint32_t choice = 0; choice < map->choices; choice++)
        if (target_of(map, state, choice) == AST_EDGE_UNDO)
            return true;
    return false;
}

/* Marks each state that leads to a goal, or to an undo. */
static void spread_back(graph *map, mark wanted)
{
    uint32_t queued = 0;
    for (uint32_t state = 0; state < map->states; state++)
        if (wanted == LIVE ? map->nodes[state].is_goal : undoes(map, state))
            visit(map, state, wanted, &queued);
    for (uint32_t done = 0; done < queued; done++)
        for (uint32_t at = map->starts[map->queue[done]]; at < map->starts[map->queue[done] + 1]; at++)
            visit(map, map->sources[at], wanted, &queued);
}

static void mark_living(graph *map)
{
    memset(map->marks, 0, map->states);
    reverse_edges(map);
    spread_back(map, LIVE);
}

static void visit_lost(graph *map, uint32_t state, uint32_t *queued)
{
    for (uint32_t choice = 0; choice < map->choices; choice++)
        if (leads_on(map, state, choice) && !(map->marks[target_of(map, state, choice)] & LIVE))
            visit(map, target_of(map, state, choice), IS_LOST, queued);
}

/* Counts the states that a player who still had a goal ahead can be lost in, but for those with an `excuse`. */
static uint64_t report_lost(graph *map, uint8_t excuse, ast_finding *finding)
{
    uint32_t queued = 0, nearest = AST_NO_NUMBER;
    for (uint32_t state = 0; state < map->states; state++)
        if ((map->marks[state] & LIVE) && !map->nodes[state].is_goal)
            visit_lost(map, state, &queued);
    uint64_t count = 0;
    for (uint32_t done = 0; done < queued; done++) {
        uint32_t state = map->queue[done];
        visit_lost(map, state, &queued);
        if (map->marks[state] & excuse)
            continue;
        count++;
        nearest = state < nearest ? state : nearest;
    }
    if (count == 0)
        return 0;
    ast_search_route(map->search, nearest, &finding->route);
    if (!ast_search_confirm(map->search, nearest, &finding->route)) {
        map->search->trial->findings.has_drifted = true;
        return 0;
    }
    finding->method = AST_BY_SEARCHING;
    return count;
}

/* The state after a tick with no input, in which it no longer matters what was held. */
static uint32_t at_rest(const graph *map, uint32_t state)
{
    return state < map->states && target_of(map, state, 0) < map->states ? target_of(map, state, 0) : state;
}

static uint32_t mark_once(graph *map, uint32_t state, mark wanted)
{
    bool is_new = !(map->marks[state] & wanted);
    map->marks[state] |= (uint8_t)wanted;
    return is_new;
}

/* Whether the choice takes many states back to a few. */
static bool is_restart(graph *map, uint32_t choice)
{
    uint64_t sources = 0, targets = 0;
    memset(map->marks, 0, map->states);
    for (uint32_t state = 0; state < map->states; state++) {
        uint32_t source = at_rest(map, state), target = at_rest(map, target_of(map, state, choice));
        if (target >= map->states || target == source || target == at_rest(map, source))
            continue;
        sources += mark_once(map, source, IS_SOURCE);
        targets += mark_once(map, target, IS_TARGET);
    }
    return sources > 0 && sources >= RESTART_MERGES * targets;
}

static bool is_on_route(const ast_findings *findings, const ast_action *button)
{
    for (int32_t goal = 0; goal < findings->referee.game->goal_count; goal++) {
        const ast_route *route = &findings->items[goal].route;
        for (size_t tick = 0; tick < route->ticks; tick++)
            if (((const bool *)ast_route_input(route, tick))[button->offset])
                return true;
    }
    return false;
}

/* A button on the shortest way to a goal is part of the play, however much it merges. */
static bool leave_out_restarts(graph *map)
{
    const ast_game *game = map->search->trial->game;
    const ast_choices *choices = &map->search->choices;
    ast_findings *findings = &map->search->trial->findings;
    bool has_any = false;
    for (int32_t at = 0; at < game->action_count; at++) {
        const ast_action *action = &game->actions[at];
        if (action->kind != AST_ACTION_BUTTON || is_on_route(findings, action))
            continue;
        uint32_t alone = 0;
        while (!ast_choice_uses(choices, alone, action))
            alone++;
        findings->restarts[at] = is_restart(map, alone);
        for (uint32_t choice = 0; findings->restarts[at] && choice < map->choices; choice++)
            map->is_left_out[choice] |= ast_choice_uses(choices, choice, action);
        has_any |= findings->restarts[at];
    }
    return has_any;
}

void ast_find_dead_ends(ast_search *search)
{
    ast_findings *findings = &search->trial->findings;
    if (ast_reached_goals(findings) == 0)
        return;
    size_t states = (size_t)search->effort.states;
    graph map = {
        .search = search,
        .nodes = search->nodes.items,
        .edges = search->edges.items,
        .states = (uint32_t)states,
        .choices = search->choices.count,
        .is_left_out = ast_allocate(search->choices.count, sizeof(bool)),
        .marks = ast_allocate(states, 1),
        .starts = ast_allocate(states + 1, sizeof(uint32_t)),
        .sources = ast_allocate((size_t)search->effort.ticks, sizeof(uint32_t)),
        .queue = ast_allocate(states, sizeof(uint32_t)),
    };
    mark_living(&map);
    spread_back(&map, CAN_UNDO);
    findings->dead_end_count = report_lost(&map, CAN_UNDO, &findings->dead_end);
    if (leave_out_restarts(&map) || search->has_met_undo) {
        mark_living(&map);
        findings->setback_count = report_lost(&map, 0, &findings->setback);
    }
    free(map.is_left_out);
    free(map.marks);
    free(map.starts);
    free(map.sources);
    free(map.queue);
}
