#include "report.h"

#include <inttypes.h>
#include <stdio.h>

bool ast_verdict_passes(const ast_verdict *verdict)
{
    const ast_findings *findings = verdict->findings;
    const ast_game *game = findings->referee.game;
    for (int32_t at = 0; at < findings->count; at++)
        if ((findings->items[at].method != AST_NOT_FOUND) != (at < game->goal_count))
            return false;
    return findings->dead_end_count == 0 || findings->referee.settings->allows_dead_ends;
}

const char *ast_goal_status(const ast_verdict *verdict, const ast_finding *goal)
{
    if (goal->method != AST_NOT_FOUND)
        return "reached";
    return verdict->proves && verdict->status == AST_SEARCH_COMPLETE ? "unreachable" : "not reached";
}

bool ast_is_idle_rule(const ast_findings *findings, int32_t rule)
{
    return !findings->fired[rule] &&
           (findings->referee.game->rules[rule].is_own || findings->referee.settings->all_rules);
}

int ast_list_assumptions(const ast_verdict *verdict, const char **assumptions)
{
    bool has_claims = verdict->proves && verdict->status == AST_SEARCH_COMPLETE;
    for (int32_t at = 0; at < verdict->findings->referee.game->goal_count; at++)
        has_claims |= ast_is_shortest(verdict, &verdict->findings->items[at]);
    if (!has_claims)
        return 0;
    int count = 0;
    assumptions[count++] = "one action at a time for each seat";
    if (verdict->has_met_undo)
        assumptions[count++] = "no undo";
    if (verdict->findings->referee.game->reads_random)
        assumptions[count++] = "this seed";
    return count;
}

static void print_details(const ast_finding *finding, bool with_message)
{
    if (with_message)
        printf("    %s\n", finding->message);
    if (finding->path != NULL)
        printf("    %s\n", finding->path);
}

static void print_findings(const ast_verdict *verdict)
{
    const ast_findings *findings = verdict->findings;
    const ast_game *game = findings->referee.game;
    if (game->goal_count == 0)
        printf("the game has no `goal` to look for\n");
    for (int32_t at = 0; at < findings->count; at++) {
        const ast_finding *finding = &findings->items[at];
        bool is_goal = at < game->goal_count, is_always = !is_goal && at < findings->condition_count;
        if (is_goal)
            printf("goal %s: %s", game->goals[at].name, ast_goal_status(verdict, finding));
        else if (finding->method == AST_NOT_FOUND)
            continue;
        else if (is_always)
            printf("always %s: broken", game->always[at - game->goal_count].name);
        else
            printf("fault: %s", finding->message);
        if (finding->method != AST_NOT_FOUND && (is_goal || is_always))
            printf(" in %zu tick%s%s", finding->route.ticks, ast_plural(finding->route.ticks),
                   is_goal && ast_is_shortest(verdict, finding) ? ", shortest" : "");
        printf("\n");
        print_details(finding, is_always);
    }
}

static void print_lost(const ast_finding *nearest, uint64_t count)
{
    printf(": %" PRIu64 " state%s from which no goal can be reached, the nearest in %zu tick%s\n", count,
           ast_plural(count), nearest->route.ticks, ast_plural(nearest->route.ticks));
    print_details(nearest, false);
}

static void print_dead_ends(const ast_verdict *verdict)
{
    const ast_findings *findings = verdict->findings;
    const ast_game *game = findings->referee.game;
    if (findings->dead_end_count > 0) {
        printf("dead ends");
        print_lost(&findings->dead_end, findings->dead_end_count);
    }
    if (findings->setback_count == 0)
        return;
    printf("dead ends but for %s", verdict->has_met_undo ? "undo" : "");
    bool follows = verdict->has_met_undo;
    for (int32_t at = 0; at < game->action_count; at++) {
        if (findings->restarts[at])
            printf("%s%s.%s", follows ? " and " : "", game->seats[game->actions[at].seat], game->actions[at].name);
        follows |= findings->restarts[at];
    }
    print_lost(&findings->setback, findings->setback_count);
}

static void print_basis(const ast_verdict *verdict)
{
    const char *ending = verdict->status == AST_SEARCH_FULL ? ", as many as fit" : "";
    printf("searched %s%" PRIu64 " states%s (%" PRIu64 " ticks, %.1f s), and explored by novelty (%" PRIu64
           " ticks, %.1f s)\n",
           verdict->proves && verdict->status == AST_SEARCH_COMPLETE ? "all " : "", verdict->search.states, ending,
           verdict->search.ticks, (double)verdict->search.nanoseconds / 1e9, verdict->exploration.ticks,
           (double)verdict->exploration.nanoseconds / 1e9);
    const char *assumptions[AST_MOST_ASSUMPTIONS];
    int count = ast_list_assumptions(verdict, assumptions);
    for (int at = 0; at < count; at++)
        printf("%s%s%s", at == 0 ? "the search assumed: " : "; ", assumptions[at], at == count - 1 ? "\n" : "");
    if (!verdict->proves && verdict->search.ticks > 0)
        printf("the search proves nothing, since %s\n",
               verdict->findings->has_drifted
                   ? "a replay did not go as it had in the search. Unless a count overflowed or an "
                     "`extern fn` keeps a state of its own, this is a bug in asterismc"
               : !verdict->covers_inputs
                   ? "it cannot try every position of a pointer or a stick"
                   : "it leaves out undo, and a `keep var`, ticks() or random() can tell that there was one");
}

void ast_print_verdict(const ast_verdict *verdict)
{
    const ast_game *game = verdict->findings->referee.game;
    print_findings(verdict);
    print_dead_ends(verdict);
    for (int32_t at = 0; at < game->rule_count; at++)
        if (ast_is_idle_rule(verdict->findings, at))
            printf("rule %s: never fired (%s:%" PRId32 ")\n", game->rules[at].name, game->rules[at].file,
                   game->rules[at].line);
    print_basis(verdict);
}
