/* Threads that share out numbered jobs. */
#ifndef ASTERISM_PLAYTEST_CREW_H
#define ASTERISM_PLAYTEST_CREW_H

#include <stddef.h>

typedef struct ast_crew ast_crew;
typedef void ast_work(void *context, size_t worker, size_t job);

/* The cores that this process may use. */
size_t ast_core_count(void);

/* The caller is worker 0. If the system refuses a thread, the others do its share. */
ast_crew *ast_crew_hire(size_t size);
void ast_crew_dismiss(ast_crew *crew);

/* Returns when all the jobs are done. */
void ast_crew_run(ast_crew *crew, ast_work *work, void *context, size_t job_count);

#endif
