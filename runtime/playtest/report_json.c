#include "report.h"

#include "host/json.h"

static void put_text(ast_json *json, const char *key, const char *text)
{
    if (key != NULL)
        ast_json_key(json, key);
    if (text != NULL)
        ast_json_value(json, &(ast_type){.kind = AST_TYPE_STRING}, &text);
    else
        ast_json_null(json);
}

static void put_bool(ast_json *json, const char *key, bool value)
{
    ast_json_key(json, key);
    ast_json_value(json, &(ast_type){.kind = AST_TYPE_BOOL}, &value);
}

static void put_count(ast_json *json, const char *key, uint64_t value)
{
    ast_json_key(json, key);
    ast_json_int(json, (int64_t)value);
}

static void open_at(ast_json *json, const char *key, char bracket)
{
    ast_json_key(json, key);
    ast_json_open(json, bracket);
}

static void close_finding(ast_json *json, const ast_finding *finding)
{
    if (finding->message[0] != '\0')
        put_text(json, "message", finding->message);
    if (finding->method != AST_NOT_FOUND) {
        put_count(json, "ticks", finding->route.ticks);
        put_text(json, "replay", finding->path);
    }
    ast_json_close(json, '}');
}

static void put_findings(ast_json *json, const ast_verdict *verdict)
{
    const ast_game *game = json->game;
    const ast_finding *finding = verdict->findings->items;
    open_at(json, "goals", '[');
    for (int32_t at = 0; at < game->goal_count; at++, finding++) {
        ast_json_open(json, '{');
        put_text(json, "name", game->goals[at].name);
        put_text(json, "status", ast_goal_status(verdict, finding));
        put_bool(json, "shortest", ast_is_shortest(verdict, finding));
        close_finding(json, finding);
    }
    ast_json_close(json, ']');
    open_at(json, "broken", '[');
    for (int32_t at = 0; at < game->always_count; at++, finding++) {
        if (finding->method == AST_NOT_FOUND)
            continue;
        ast_json_open(json, '{');
        put_text(json, "name", game->always[at].name);
        close_finding(json, finding);
    }
    ast_json_close(json, ']');
    open_at(json, "faults", '[');
    for (; finding < verdict->findings->items + verdict->findings->count; finding++) {
        ast_json_open(json, '{');
        close_finding(json, finding);
    }
    ast_json_close(json, ']');
}

static void put_dead_ends(ast_json *json, const ast_findings *findings)
{
    open_at(json, "dead_ends", '{');
    put_count(json, "states", findings->dead_end_count);
    close_finding(json, &findings->dead_end);
    open_at(json, "setbacks", '{');
    put_count(json, "states", findings->setback_count);
    open_at(json, "restarts", '[');
    for (int32_t at = 0; at < json->game->action_count; at++)
        if (findings->restarts[at])
            put_text(json, NULL, json->game->actions[at].name);
    ast_json_close(json, ']');
    close_finding(json, &findings->setback);
}

static void put_idle_rules(ast_json *json, const ast_findings *findings)
{
    open_at(json, "never_fired", '[');
    for (int32_t at = 0; at < json->game->rule_count; at++) {
        const ast_rule *rule = &json->game->rules[at];
        if (!ast_is_idle_rule(findings, at))
            continue;
        ast_json_open(json, '{');
        put_text(json, "name", rule->name);
        put_text(json, "layer", rule->layer);
        put_text(json, "file", rule->file);
        put_count(json, "line", (uint64_t)rule->line);
        ast_json_close(json, '}');
    }
    ast_json_close(json, ']');
}

static void close_effort(ast_json *json, const ast_effort *effort)
{
    put_count(json, "states", effort->states);
    put_count(json, "ticks", effort->ticks);
    put_count(json, "nanoseconds", effort->nanoseconds);
    ast_json_close(json, '}');
}

void ast_print_verdict_as_json(const ast_verdict *verdict)
{
    ast_json json = {.stream = stdout, .game = verdict->findings->referee.game};
    ast_json_open(&json, '{');
    put_text(&json, "game", json.game->name);
    put_bool(&json, "passed", ast_verdict_passes(verdict));
    put_findings(&json, verdict);
    put_dead_ends(&json, verdict->findings);
    put_idle_rules(&json, verdict->findings);
    open_at(&json, "search", '{');
    put_bool(&json, "complete", verdict->proves && verdict->status == AST_SEARCH_COMPLETE);
    put_bool(&json, "drifted", verdict->findings->has_drifted);
    open_at(&json, "assumed", '[');
    const char *assumptions[AST_MOST_ASSUMPTIONS];
    for (int at = 0, count = ast_list_assumptions(verdict, assumptions); at < count; at++)
        put_text(&json, NULL, assumptions[at]);
    ast_json_close(&json, ']');
    close_effort(&json, &verdict->search);
    open_at(&json, "exploration", '{');
    close_effort(&json, &verdict->exploration);
    ast_json_close(&json, '}');
    printf("\n");
}
