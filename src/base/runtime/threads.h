/* Starting threads. Without GADGETRY_THREADS everything runs on the caller's, and pthread's locks,
 * which every C library has, are never contended. */
#ifndef BASE_RUNTIME_THREADS_H
#define BASE_RUNTIME_THREADS_H

#include <stddef.h>

enum { MAX_THREADS = 1024 };

/* The cores that this process may use. */
size_t core_count(void);

/* Runs `work` on up to `count` threads, the caller's among them, and waits for all. If the system
 * refuses threads there are fewer, so the workers must share out the work themselves. */
void threads_run(size_t count, void (*work)(void *), void *argument);

#endif
