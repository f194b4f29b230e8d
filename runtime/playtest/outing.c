#include "outing.h"

#include "chance.h"

#include <string.h>

enum {
    TICKS_BETWEEN_LOOKS = 4,
    SHORTEST = 32,
    LONGEST = 512,
    SWAY_TICKS = 6,
    OUTINGS_FOR_A_SWAY = 4,
    LONGEST_ROUTE = 1 << 24,
};

typedef struct walk {
    ast_outing *outing;
    ast_scout *scout;
    ast_spots *drawn;
    ast_whim whim;
    ast_camp here;
    size_t length;
} walk;

static void bring(const walk *on, const void *bytes, size_t size)
{
    on->outing->is_full |= !ast_pile_add(on->scout->archive->purse, &on->outing->souvenirs, bytes, size);
}

static void bring_sighting(const walk *on, ast_sighting sighting)
{
    if (ast_findings_want(&on->scout->trial->findings, &sighting, AST_BY_EXPLORING))
        bring(on, &(ast_souvenir){.camp.ticks = on->here.ticks, .sighting = sighting}, sizeof(ast_souvenir));
}

static void bring_fault(const walk *on, ast_sight sight)
{
    const ast_machine *machine = on->scout->machine;
    bring_sighting(on, ast_fault_sighting(sight, 0, machine->game->fault(machine->state)));
}

/* Each of these returns whether the outing can go on. */

static bool step(walk *on, const void *input)
{
    ast_machine *machine = on->scout->machine;
    const ast_findings *findings = &on->scout->trial->findings;
    on->outing->ticks++;
    on->here.ticks++;
    ast_outcome outcome = ast_machine_step(machine, input);
    if (outcome == AST_FAULTED)
        bring_fault(on, AST_SIGHT_STEP_FAULT);
    for (int32_t at = 0; outcome == AST_STEPPED && at < findings->condition_count; at++) {
        ast_sighting sighting;
        if (findings->items[at].method == AST_NOT_FOUND &&
            ast_look_at(machine->game, machine->state, at, &sighting, NULL))
            bring_sighting(on, sighting);
    }
    return outcome == AST_STEPPED && (on->outing->ticks % 16 != 1 || !ast_is_time_up(on->scout->trial->settings));
}

static bool draw(walk *on)
{
    const ast_machine *machine = on->scout->machine;
    if (!on->outing->is_true)
        return true;
    if (!machine->game->draw(machine->state, on->scout->frame)) {
        bring_fault(on, AST_SIGHT_DRAW_FAULT);
        return false;
    }
    uint64_t random = on->outing->seed + on->here.ticks;
    if (on->drawn != NULL && on->outing->trail.ticks == 0)
        ast_spots_add_frame(on->drawn, machine->game, on->scout->frame, &random);
    return true;
}

static bool look(walk *on)
{
    ast_observer *observer = &on->scout->observer;
    ast_observe(observer, on->scout->machine->state, true);
    if (observer->situation != on->here.situation)
        on->here.entered = on->here.ticks;
    on->here.situation = observer->situation;
    ast_observe_age(observer, on->here.ticks - on->here.entered);
    ast_souvenir souvenir = {.camp = on->here};
    for (size_t at = 0; at < observer->feature_count; at++)
        if (ast_archive_wants(on->scout->archive, observer->features[at], on->here.ticks))
            observer->features[souvenir.feature_count++] = observer->features[at];
    if (souvenir.feature_count > 0) {
        ast_key key = ast_machine_key(on->scout->machine);
        souvenir.camp.key_size = key.size;
        on->outing->is_full |= key.bytes == NULL;
        bring(on, &souvenir, sizeof souvenir);
        bring(on, observer->features, souvenir.feature_count * sizeof(ast_feature));
        bring(on, key.bytes, key.size);
    }
    return !on->outing->is_full && draw(on);
}

static bool retrace(walk *on)
{
    ast_route *route = &on->outing->trail;
    ast_machine *machine = on->scout->machine;
    ast_camp_route(on->scout->archive, on->outing->pick.camp, route);
    size_t ticks = route->ticks;
    route->ticks = 0;
    for (size_t tick = 0; tick < ticks; tick++) {
        on->outing->ticks++;
        if (tick % 16 == 0 && ast_is_time_up(on->scout->trial->settings))
            return false;
        /* A count that nothing reads can overflow here alone. */
        if (ast_machine_step(machine, ast_route_input(route, tick)) != AST_STEPPED) {
            bring_fault(on, AST_SIGHT_STEP_FAULT);
            return false;
        }
    }
    ast_key key = ast_machine_key(machine), known = ast_camp_key(on->scout->archive, on->outing->pick.camp);
    on->outing->has_drifted =
        key.bytes != NULL && (key.size != known.size || memcmp(key.bytes, known.bytes, key.size) != 0);
    return !on->outing->has_drifted && draw(on);
}

static void return_to_camp(const walk *on)
{
    ast_machine_reset(on->scout->machine);
    ast_machine_set(on->scout->machine, ast_camp_key(on->scout->archive, on->outing->pick.camp).bytes);
}

static void try_sway(walk *on, void *input)
{
    ast_machine *machine = on->scout->machine;
    for (int turn = 0; turn < 3; turn++) {
        return_to_camp(on);
        if (turn == 2)
            (void)ast_whim_next(&on->whim, input);
        for (int tick = 0; turn > 0 && tick < SWAY_TICKS; tick++, on->outing->ticks++)
            if (ast_machine_step(machine, input) != AST_STEPPED)
                return;
        ast_observe_sway(&on->scout->observer, machine->state, turn);
    }
}

/* The input is kept one past the end of the trail. */
static void *next_input(ast_route *trail)
{
    void *input = ast_route_extend(trail, 1);
    trail->ticks--;
    return input;
}

static void wander(walk *on)
{
    ast_route *trail = &on->outing->trail;
    ast_observe(&on->scout->observer, on->scout->machine->state, false);
    memset(next_input(trail), 0, trail->input_size);
    while (trail->ticks < on->length) {
        uint32_t ticks = ast_whim_next(&on->whim, next_input(trail));
        for (uint32_t tick = 1; tick <= ticks; tick++) {
            trail->ticks++;
            void *next = next_input(trail);
            memcpy(next, ast_route_input(trail, trail->ticks - 1), trail->input_size);
            if (!step(on, next) || ((tick == ticks || tick % TICKS_BETWEEN_LOOKS == 0) && !look(on)))
                return;
        }
    }
}

void ast_outing_play(ast_outing *outing, ast_scout *scout, ast_spots *drawn)
{
    walk on = {outing,
               scout,
               drawn,
               ast_whim_of(scout->trial->game, scout->spots, outing->seed),
               *ast_camp_at(scout->archive, outing->pick.camp),
               0};
    on.length = SHORTEST + ast_chance_scale(&on.whim.random, LONGEST);
    outing->trail.ticks = outing->souvenirs.size = 0;
    outing->ticks = 0;
    outing->is_full = outing->has_drifted = false;
    if (on.here.ticks > LONGEST_ROUTE || ast_is_time_up(scout->trial->settings))
        return;
    if (ast_one_in(&on.whim.random, OUTINGS_FOR_A_SWAY))
        try_sway(&on, memset(next_input(&outing->trail), 0, outing->trail.input_size));
    if (outing->is_true)
        ast_machine_reset(scout->machine);
    else
        return_to_camp(&on);
    if (!outing->is_true || retrace(&on))
        wander(&on);
}
