#include "explore.h"

#include "asterism_random.h"
#include "host/allocate.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_OUTINGS = 96, TYPICAL_OUTING = 128, TICKS_FOR_DRAWING = 500, FIRST_LESSON = 4000 };

static void observe_camp(ast_explorer *explorer, uint32_t number)
{
    ast_scout *scout = &explorer->scouts[0];
    ast_machine_set(scout->machine, ast_camp_key(&explorer->archive, number).bytes);
    ast_observe(&scout->observer, scout->machine->state, false);
    ast_camp_at(&explorer->archive, number)->situation = scout->observer.situation;
    if (!ast_archive_knows(&explorer->archive, scout->observer.situation))
        ast_archive_add_situation(&explorer->archive, number, scout->observer.facts);
}

static void offer_features(ast_explorer *explorer, uint32_t number)
{
    ast_archive *archive = &explorer->archive;
    ast_scout *scout = &explorer->scouts[0];
    observe_camp(explorer, number);
    ast_camp *camp = ast_camp_at(archive, number), *parent = ast_camp_at(archive, camp->parent);
    camp->entered = camp->situation == parent->situation ? parent->entered : camp->ticks;
    ast_observe_age(&scout->observer, camp->ticks - camp->entered);
    for (size_t at = 0; at < scout->observer.feature_count; at++)
        ast_archive_offer(archive, scout->observer.features[at], number);
}

static void begin(ast_explorer *explorer)
{
    ast_trial *trial = explorer->trial;
    ast_pieces_open(&explorer->pieces, &explorer->purse);
    explorer->archive = ast_archive_open(&explorer->purse, trial->game->input_size, explorer->senses.count);
    for (size_t at = 0; at < trial->settings->threads; at++)
        explorer->scouts[at].machine = ast_machine_open(&trial->layout, &explorer->pieces, trial->first_state);
    if (ast_archive_add(&explorer->archive, (ast_camp){0}, ast_machine_key(explorer->scouts[0].machine), NULL) == 0)
        offer_features(explorer, 0);
    explorer->is_stuck = explorer->archive.is_full;
}

static void end(ast_explorer *explorer)
{
    for (size_t at = 0; at < explorer->trial->settings->threads; at++)
        ast_machine_close(explorer->scouts[at].machine, explorer->trial->findings.fired);
    for (size_t at = 0; at < MOST_OUTINGS; at++)
        ast_pile_free(&explorer->purse, &explorer->outings[at].souvenirs);
    ast_archive_close(&explorer->archive);
    ast_pieces_free(&explorer->pieces);
}

void ast_explorer_open(ast_explorer *explorer, ast_trial *trial, size_t memory)
{
    const ast_settings *settings = trial->settings;
    *explorer = (ast_explorer){
        .trial = trial,
        .senses = ast_senses_of(trial->game),
        .scouts = ast_allocate(settings->threads, sizeof(ast_scout)),
        .outings = ast_allocate(MOST_OUTINGS, sizeof(ast_outing)),
        .random = ast_mix(ast_mix(settings->options.seed) + settings->shard),
        .next_lesson = FIRST_LESSON,
    };
    ast_purse_open(&explorer->purse, memory);
    for (size_t at = 0; at < settings->threads; at++)
        explorer->scouts[at] = (ast_scout){trial,
                                           &explorer->archive,
                                           &explorer->spots,
                                           NULL,
                                           ast_observer_open(&explorer->senses),
                                           ast_reserve_pages(trial->game->frame_size)};
    for (size_t at = 0; at < MOST_OUTINGS; at++)
        explorer->outings[at].trail.input_size = trial->game->input_size;
    begin(explorer);
}

void ast_explorer_close(ast_explorer *explorer)
{
    end(explorer);
    for (size_t at = 0; at < explorer->trial->settings->threads; at++) {
        ast_observer_close(&explorer->scouts[at].observer);
        ast_release_pages(explorer->scouts[at].frame, explorer->trial->game->frame_size);
    }
    for (size_t at = 0; at < MOST_OUTINGS; at++)
        ast_route_free(&explorer->outings[at].trail);
    free(explorer->scouts);
    free(explorer->outings);
    ast_senses_free(&explorer->senses);
}

/* Leaves out each stretch that ends in the state in which it began. A hash may mislead, so the referee has a say. */
static void cut_loops(ast_explorer *explorer, const ast_sighting *sighting, ast_route *route)
{
    ast_machine *machine = explorer->scouts[0].machine;
    uint64_t *hashes = ast_allocate(route->ticks + 1, sizeof *hashes);
    ast_number_index visits = {0};
    ast_machine_reset(machine);
    for (uint32_t tick = 0; tick < route->ticks; tick++) {
        ast_key key = ast_machine_key(machine);
        hashes[tick] = ast_hash_bytes(key.bytes, key.size);
        uint32_t probes = 0;
        if (ast_index_next(&visits, (uint32_t)hashes[tick], &probes) == AST_NO_NUMBER)
            (void)ast_index_add(&explorer->purse, &visits, (uint32_t)hashes[tick], tick);
        if (ast_machine_step(machine, ast_route_input(route, tick)) != AST_STEPPED)
            break;
    }
    ast_machine_reset(machine);

    /* Backwards, from each state to its first visit. The ticks that stay gather at the end. */
    ast_route cut = {.input_size = route->input_size};
    ast_route_add(&cut, route->inputs, route->ticks);
    size_t kept = route->ticks;
    for (size_t tick = route->ticks; tick-- > 0;) {
        memcpy(ast_route_input(&cut, --kept), ast_route_input(route, tick), cut.input_size);
        uint32_t probes = 0, first = ast_index_next(&visits, (uint32_t)hashes[tick], &probes);
        tick = first < tick && hashes[first] == hashes[tick] ? first : tick;
    }
    cut.ticks -= kept;
    memmove(cut.inputs, ast_route_input(&cut, kept), cut.ticks * cut.input_size);
    if (kept > 0 && ast_referee_confirm(&explorer->trial->findings.referee, sighting, &cut)) {
        route->ticks = 0;
        ast_route_add(route, cut.inputs, cut.ticks);
    }
    ast_route_free(&cut);
    ast_index_free(&explorer->purse, &visits);
    free(hashes);
}

static void take_sighting(ast_explorer *explorer, const ast_outing *outing, const ast_souvenir *souvenir)
{
    ast_findings *findings = &explorer->trial->findings;
    if (!ast_findings_want(findings, &souvenir->sighting, AST_BY_EXPLORING))
        return;
    ast_route route = {.input_size = outing->trail.input_size};
    ast_camp_route(&explorer->archive, outing->pick.camp, &route);
    ast_route_add(&route, outing->trail.inputs, souvenir->camp.ticks - route.ticks);
    if (route.ticks > 0)
        cut_loops(explorer, &souvenir->sighting, &route);
    ast_findings_add(findings, &souvenir->sighting, AST_BY_EXPLORING, &route);
    ast_route_free(&route);
}

/* `latest` is the outing's last camp so far. Returns whether a feature was new. */
static bool take_state(ast_explorer *explorer, const ast_outing *outing, const ast_souvenir *souvenir,
                       const uint8_t *features, uint32_t *latest)
{
    ast_archive *archive = &explorer->archive;
    bool is_kept = false, is_new = false;
    for (size_t at = 0; at < souvenir->feature_count && !archive->is_full; at++) {
        ast_feature feature;
        memcpy(&feature, features + at * sizeof feature, sizeof feature);
        if (!is_kept && ast_archive_wants(archive, feature, souvenir->camp.ticks)) {
            ast_camp camp = souvenir->camp;
            camp.parent = *latest;
            size_t first = ast_camp_at(archive, *latest)->ticks - ast_camp_at(archive, outing->pick.camp)->ticks;
            ast_key key = {features + souvenir->feature_count * sizeof feature, camp.key_size};
            *latest = ast_archive_add(archive, camp, key, ast_route_input(&outing->trail, first));
            is_kept = *latest != AST_NO_NUMBER;
            explorer->effort.states += is_kept;
            if (is_kept && !ast_archive_knows(archive, camp.situation))
                observe_camp(explorer, *latest);
        }
        is_new |= is_kept && ast_archive_offer(archive, feature, *latest);
    }
    return is_new;
}

static void take_souvenirs(ast_explorer *explorer, const ast_outing *outing)
{
    uint32_t latest = outing->pick.camp;
    bool is_new = false;
    const uint8_t *bytes = outing->souvenirs.items;
    for (size_t at = 0; at < outing->souvenirs.size && !outing->is_full;) {
        ast_souvenir souvenir;
        memcpy(&souvenir, bytes + at, sizeof souvenir);
        at += sizeof souvenir;
        if (souvenir.feature_count == 0)
            take_sighting(explorer, outing, &souvenir);
        else
            is_new |= take_state(explorer, outing, &souvenir, bytes + at, &latest);
        at += souvenir.feature_count * sizeof(ast_feature) + souvenir.camp.key_size;
    }
    if (is_new)
        ast_archive_reward(&explorer->archive, &outing->pick);
    explorer->archive.is_full |= outing->is_full;
    explorer->trial->findings.has_drifted |= outing->has_drifted;
    explorer->effort.ticks += outing->ticks + (outing->ticks == 0);
}

static void learn(ast_explorer *explorer)
{
    explorer->next_lesson = explorer->effort.ticks * 2;
    for (size_t at = 0; at < explorer->trial->settings->threads; at++)
        ast_senses_gather(&explorer->senses, &explorer->scouts[at].observer);
    if (!ast_senses_learn(&explorer->senses))
        return;
    ast_archive *archive = &explorer->archive;
    ast_archive_forget_features(archive);
    for (uint32_t camp = 0; camp < ast_camp_count(archive); camp++) {
        offer_features(explorer, camp);
        if (archive->is_full || ast_is_time_up(explorer->trial->settings))
            return;
    }
}

/* Only the first outing of a round adds to the spots, so they need no lock. */
static void play_outing(void *context, size_t worker, size_t job)
{
    ast_explorer *explorer = context;
    ast_outing_play(&explorer->outings[job], &explorer->scouts[worker], job == 0 ? &explorer->drawn : NULL);
}

/* True outings get a tenth of the effort, or half if undo can lead somewhere new. */
static void plan_outing(ast_explorer *explorer, ast_outing *outing)
{
    const ast_trial *trial = explorer->trial;
    outing->pick = ast_archive_pick(&explorer->archive, &explorer->random);
    outing->seed = ast_random_bits(&explorer->random);
    uint64_t share = trial->game->checkpoints.capacity > 0 && trial->layout.outlasts_undo ? 2 : 10;
    outing->is_true = explorer->true_ticks * share <= explorer->effort.ticks;
    if (outing->is_true)
        explorer->true_ticks += ast_camp_at(&explorer->archive, outing->pick.camp)->ticks + TICKS_FOR_DRAWING;
}

void ast_explorer_advance(ast_explorer *explorer, uint64_t most_ticks)
{
    size_t count = most_ticks / TYPICAL_OUTING < MOST_OUTINGS ? (size_t)most_ticks / TYPICAL_OUTING + 1 : MOST_OUTINGS;
    for (size_t at = 0; at < count; at++)
        plan_outing(explorer, &explorer->outings[at]);
    ast_crew_run(explorer->trial->crew, play_outing, explorer, count);
    explorer->spots = explorer->drawn;
    for (size_t at = 0; at < count; at++)
        take_souvenirs(explorer, &explorer->outings[at]);
    if (explorer->effort.ticks >= explorer->next_lesson && !explorer->archive.is_full)
        learn(explorer);
    if (explorer->archive.is_full) {
        end(explorer);
        begin(explorer);
    }
}
