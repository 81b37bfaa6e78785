#include "base/runtime/threads.h"

#include <pthread.h>
#include <sched.h>
#include <unistd.h>

/* What the main thread usually has; the deepest recursions are sized for it. */
enum { STACK_BYTES = 8 << 20 };

#ifndef GADGETRY_THREADS
#define GADGETRY_THREADS 0
#endif

size_t core_count(void)
{
    if (!GADGETRY_THREADS)
        return 1;
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return (size_t)CPU_COUNT(&allowed);
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (size_t)online : 1;
}

struct start {
    void (*work)(void *);
    void *argument;
};

static void *start_thread(void *argument)
{
    const struct start *start = argument;
    start->work(start->argument);
    return NULL;
}

void threads_run(size_t count, void (*work)(void *), void *argument)
{
    struct start start = {work, argument};
    pthread_t threads[MAX_THREADS];
    pthread_attr_t attributes;
    size_t started = 0;
    if (GADGETRY_THREADS && count > 1 && pthread_attr_init(&attributes) == 0) {
        pthread_attr_setstacksize(&attributes, STACK_BYTES);
        while (started + 1 < count && started < MAX_THREADS &&
               pthread_create(&threads[started], &attributes, start_thread, &start) == 0)
            started++;
        pthread_attr_destroy(&attributes);
    }
    work(argument);
    while (started > 0)
        pthread_join(threads[--started], NULL);
}
