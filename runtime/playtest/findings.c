#include "findings.h"

#include "host/allocate.h"

#include <stdlib.h>
#include <string.h>

ast_findings ast_findings_open(const ast_game *game, const ast_settings *settings)
{
    int32_t conditions = game->goal_count + game->always_count;
    ast_findings findings = {
        .referee = ast_referee_open(game, settings),
        .items = ast_allocate((size_t)conditions + AST_MOST_FAULTS, sizeof(ast_finding)),
        .condition_count = conditions,
        .count = conditions,
        .dead_end.route.input_size = game->input_size,
        .setback.route.input_size = game->input_size,
        .restarts = ast_allocate((size_t)game->action_count, sizeof(bool)),
        .fired = ast_allocate((size_t)game->rule_count, sizeof(bool)),
    };
    return findings;
}

static void free_finding(ast_finding *finding)
{
    ast_route_free(&finding->route);
    free(finding->path);
}

void ast_findings_close(ast_findings *findings)
{
    for (int32_t at = 0; at < findings->count; at++)
        free_finding(&findings->items[at]);
    free_finding(&findings->dead_end);
    free_finding(&findings->setback);
    free(findings->items);
    free(findings->restarts);
    free(findings->fired);
    ast_referee_close(&findings->referee);
}

static int32_t place_of(const ast_findings *findings, const ast_sighting *sighting)
{
    if (sighting->sight == AST_SIGHT_GOAL)
        return sighting->number;
    if (sighting->sight == AST_SIGHT_BROKEN)
        return findings->referee.game->goal_count + sighting->number;
    int32_t at = findings->condition_count;
    while (at < findings->count && !ast_same_sighting(&findings->items[at].sighting, sighting))
        at++;
    return at;
}

bool ast_findings_want(const ast_findings *findings, const ast_sighting *sighting, ast_method method)
{
    int32_t at = place_of(findings, sighting);
    return at < findings->condition_count + AST_MOST_FAULTS && findings->items[at].method < method;
}

/* Keys leave out a count that no tick reads, so only the referee sees it overflow. */
static void add_fault_on_the_way(ast_findings *findings, const ast_sighting *wanted, ast_route *route)
{
    const char *message = findings->referee.game->fault(findings->referee.state);
    if (message == NULL)
        return;
    ast_sighting fault = ast_fault_sighting(AST_SIGHT_STEP_FAULT, 0, message);
    if (!ast_same_sighting(&fault, wanted))
        ast_findings_add(findings, &fault, AST_BY_EXPLORING, route);
}

void ast_findings_add(ast_findings *findings, const ast_sighting *sighting, ast_method method, ast_route *route)
{
    if (!ast_findings_want(findings, sighting, method))
        return;
    if (!ast_referee_confirm(&findings->referee, sighting, route)) {
        findings->has_drifted = true;
        add_fault_on_the_way(findings, sighting, route);
        return;
    }
    if (method == AST_BY_EXPLORING)
        ast_referee_shorten(&findings->referee, sighting, route);
    int32_t at = place_of(findings, sighting);
    findings->count += at == findings->count;
    ast_finding *finding = &findings->items[at];
    ast_route_free(&finding->route);
    *finding = (ast_finding){*sighting, method, {.input_size = route->input_size}, "", NULL};
    ast_route_add(&finding->route, route->inputs, route->ticks);
    memcpy(finding->message, findings->referee.message, sizeof finding->message);
}

int32_t ast_reached_goals(const ast_findings *findings)
{
    int32_t reached = 0;
    for (int32_t at = 0; at < findings->referee.game->goal_count; at++)
        reached += findings->items[at].method != AST_NOT_FOUND;
    return reached;
}
