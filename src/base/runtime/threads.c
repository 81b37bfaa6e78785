#include "base/runtime/threads.h"

#ifdef GADGETRY_THREADS

#include <sched.h>
#include <unistd.h>

/* What the main thread usually has; the deepest recursions are sized for it. */
enum { STACK_BYTES = 8 << 20 };

void monitor_init(struct monitor *monitor)
{
    *monitor = (struct monitor){PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER};
}

void monitor_destroy(struct monitor *monitor)
{
    pthread_cond_destroy(&monitor->changed);
    pthread_mutex_destroy(&monitor->mutex);
}

void monitor_enter(struct monitor *monitor)
{
    pthread_mutex_lock(&monitor->mutex);
}

void monitor_leave(struct monitor *monitor)
{
    pthread_mutex_unlock(&monitor->mutex);
}

void monitor_wait(struct monitor *monitor)
{
    pthread_cond_wait(&monitor->changed, &monitor->mutex);
}

void monitor_wake_all(struct monitor *monitor)
{
    pthread_cond_broadcast(&monitor->changed);
}

size_t core_count(void)
{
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
    if (count > 1 && pthread_attr_init(&attributes) == 0) {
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

#else

#define DOES_NOTHING(name)                                                                         \
    void name(struct monitor *monitor)                                                             \
    {                                                                                              \
        (void)monitor;                                                                             \
    }

DOES_NOTHING(monitor_init)
DOES_NOTHING(monitor_destroy)
DOES_NOTHING(monitor_enter)
DOES_NOTHING(monitor_leave)
DOES_NOTHING(monitor_wait)
DOES_NOTHING(monitor_wake_all)

size_t core_count(void)
{
    return 1;
}

void threads_run(size_t count, void (*work)(void *), void *argument)
{
    (void)count;
    work(argument);
}

#endif
