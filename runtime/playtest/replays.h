/* Findings as replay files. Each function says what went wrong. */
#ifndef ASTERISM_PLAYTEST_REPLAYS_H
#define ASTERISM_PLAYTEST_REPLAYS_H

#include "findings.h"

/* Makes the folder, so that a search is not lost for the want of it. */
bool ast_prepare_folder(const ast_settings *settings);
/* Sets each finding's `path`. Only an earlier replay of the same name is replaced. */
bool ast_write_replays(ast_findings *findings);

/* `--replay`: plays one, and prints the goals that it reaches and what it breaks. Returns the status to exit with. */
int ast_judge_replay(const ast_game *game, const ast_settings *settings);

#endif
