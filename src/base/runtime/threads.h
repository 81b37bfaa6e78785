/* The little that we need of threads. Without GADGETRY_THREADS everything runs on the caller's. */
#ifndef BASE_RUNTIME_THREADS_H
#define BASE_RUNTIME_THREADS_H

#include <stddef.h>

#ifdef GADGETRY_THREADS
#include <pthread.h>
#endif

enum { MAX_THREADS = 1024 };

/* A lock with a condition to wait on. */
struct monitor {
#ifdef GADGETRY_THREADS
    pthread_mutex_t mutex;
    pthread_cond_t changed;
#else
    char unused;
#endif
};

void monitor_init(struct monitor *monitor);
void monitor_destroy(struct monitor *monitor);
void monitor_enter(struct monitor *monitor);
void monitor_leave(struct monitor *monitor);
void monitor_wait(struct monitor *monitor);
void monitor_wake_all(struct monitor *monitor);

/* The cores that this process may use. */
size_t core_count(void);

/* Runs `work` on up to `count` threads, the caller's among them, and waits for all. If the system
 * refuses threads there are fewer, so the workers must share out the work themselves. */
void threads_run(size_t count, void (*work)(void *), void *argument);

#endif
