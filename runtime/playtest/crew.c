/* For sched_getaffinity. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

#include "crew.h"

#include "host/allocate.h"

#include <pthread.h>
#include <sched.h>
#include <stdbool.h>
#include <stdlib.h>
#include <unistd.h>

/* As much as a game gets on the main thread. */
enum { STACK_SIZE = 8 << 20 };

struct ast_crew {
    pthread_mutex_t lock;
    pthread_cond_t has_jobs, has_finished;
    pthread_t *threads;
    size_t thread_count, arrived;
    ast_work *work;
    void *context;
    size_t job_count, taken, finished;
    bool is_dismissed;
};

size_t ast_core_count(void)
{
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return (size_t)CPU_COUNT(&allowed);
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (size_t)online : 1;
}

/* Called with the lock held. */
static void take_jobs(ast_crew *crew, size_t worker)
{
    while (crew->taken < crew->job_count) {
        size_t job = crew->taken++;
        pthread_mutex_unlock(&crew->lock);
        crew->work(crew->context, worker, job);
        pthread_mutex_lock(&crew->lock);
        if (++crew->finished == crew->job_count)
            pthread_cond_signal(&crew->has_finished);
    }
}

static void *serve(void *argument)
{
    ast_crew *crew = argument;
    pthread_mutex_lock(&crew->lock);
    size_t worker = ++crew->arrived;
    while (!crew->is_dismissed) {
        if (crew->taken < crew->job_count)
            take_jobs(crew, worker);
        else
            pthread_cond_wait(&crew->has_jobs, &crew->lock);
    }
    pthread_mutex_unlock(&crew->lock);
    return NULL;
}

ast_crew *ast_crew_hire(size_t size)
{
    ast_crew *crew = ast_allocate(1, sizeof *crew);
    crew->threads = ast_allocate(size, sizeof *crew->threads);
    pthread_mutex_init(&crew->lock, NULL);
    pthread_cond_init(&crew->has_jobs, NULL);
    pthread_cond_init(&crew->has_finished, NULL);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    while (crew->thread_count + 1 < size &&
           pthread_create(&crew->threads[crew->thread_count], &attributes, serve, crew) == 0)
        crew->thread_count++;
    pthread_attr_destroy(&attributes);
    return crew;
}

void ast_crew_dismiss(ast_crew *crew)
{
    pthread_mutex_lock(&crew->lock);
    crew->is_dismissed = true;
    pthread_cond_broadcast(&crew->has_jobs);
    pthread_mutex_unlock(&crew->lock);
    for (size_t at = 0; at < crew->thread_count; at++)
        pthread_join(crew->threads[at], NULL);
    free(crew->threads);
    free(crew);
}

void ast_crew_run(ast_crew *crew, ast_work *work, void *context, size_t job_count)
{
    pthread_mutex_lock(&crew->lock);
    crew->work = work;
    crew->context = context;
    crew->job_count = job_count;
    crew->taken = crew->finished = 0;
    if (job_count > 1)
        pthread_cond_broadcast(&crew->has_jobs);
    take_jobs(crew, 0);
    while (crew->finished < job_count)
        pthread_cond_wait(&crew->has_finished, &crew->lock);
    pthread_mutex_unlock(&crew->lock);
}
