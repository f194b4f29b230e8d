/* What has been found so far. Threads may read it while none writes. */
#ifndef ASTERISM_PLAYTEST_FINDINGS_H
#define ASTERISM_PLAYTEST_FINDINGS_H

#include "referee.h"

enum { AST_MOST_FAULTS = 32 };

/* A later one gives a route that is no longer. */
typedef enum ast_method { AST_NOT_FOUND, AST_BY_EXPLORING, AST_BY_SEARCHING } ast_method;

typedef struct ast_finding {
    ast_sighting sighting;
    ast_method method;
    ast_route route;
    char message[AST_FAULT_SIZE];
    char *path; /* of its replay, once that is written */
} ast_finding;

typedef struct ast_findings {
    ast_referee referee;
    ast_finding *items; /* each goal, each `always`, and then the faults */
    int32_t condition_count, count;
    /* States from which no goal can be reached, and those that need undo or a restart key for it. */
    ast_finding dead_end, setback;
    uint64_t dead_end_count, setback_count;
    bool *restarts;   /* by action */
    bool *fired;      /* by rule */
    bool has_drifted; /* a route did not do on a fresh game what it had done from a key */
} ast_findings;

ast_findings ast_findings_open(const ast_game *game, const ast_settings *settings);
void ast_findings_close(ast_findings *findings);

bool ast_findings_want(const ast_findings *findings, const ast_sighting *sighting, ast_method method);
/* Keeps a copy of the route, if the referee confirms it. */
void ast_findings_add(ast_findings *findings, const ast_sighting *sighting, ast_method method, ast_route *route);
int32_t ast_reached_goals(const ast_findings *findings);

/* What follows a noun that is counted. */
static inline const char *ast_plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

#endif
