/* What a playtest has to say, for people and for scripts. */
#ifndef ASTERISM_PLAYTEST_REPORT_H
#define ASTERISM_PLAYTEST_REPORT_H

#include "search.h"

typedef struct ast_verdict {
    const ast_findings *findings;
    ast_effort search, exploration;
    ast_search_status status;
    bool proves; /* see ast_search_proves */
    bool covers_inputs, has_met_undo;
} ast_verdict;

bool ast_verdict_passes(const ast_verdict *verdict);
void ast_print_verdict(const ast_verdict *verdict);
void ast_print_verdict_as_json(const ast_verdict *verdict);

static inline bool ast_is_shortest(const ast_verdict *verdict, const ast_finding *finding)
{
    return verdict->proves && finding->method == AST_BY_SEARCHING;
}

/* "reached", "unreachable" or "not reached". */
const char *ast_goal_status(const ast_verdict *verdict, const ast_finding *goal);
bool ast_is_idle_rule(const ast_findings *findings, int32_t rule);

/* What `shortest`, `unreachable` and the dead ends take for granted. Returns how many. */
enum { AST_MOST_ASSUMPTIONS = 3 };
int ast_list_assumptions(const ast_verdict *verdict, const char **assumptions);

#endif
