#include "watch.h"

#include <fcntl.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "signals.h"

/* A sanitiser's own memory would be mistaken for the job's. */
#ifndef GADGETRY_SANITIZED
#define GADGETRY_SANITIZED 0
#endif

enum { KEPT_BYTES = 4 << 20, MEGABYTES_PER_HEAP = 100 };

static atomic_bool progress_shown;

static void show_progress(const char *line, void *user)
{
    (void)user;
    struct winsize window;
    int width =
        ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col ? window.ws_col : 80;
    fprintf(stderr, "\r%.*s\033[K", width - 1, line);
    progress_shown = true;
}

void erase_progress(void)
{
    if (atomic_exchange(&progress_shown, false))
        fputs("\r\033[K", stderr);
}

static size_t resident_size(void *user)
{
    (void)user;
    char text[128] = {0}, *second;
    int descriptor = open("/proc/self/statm", O_RDONLY);
    if (descriptor < 0)
        return 0;
    bool was_read = read(descriptor, text, sizeof text - 1) > 0;
    close(descriptor);
    strtoul(text, &second, 10);
    return was_read ? strtoul(second, NULL, 10) * (size_t)sysconf(_SC_PAGESIZE) : 0;
}

void release_free_memory(void)
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

void limit_heaps(const char *megabytes)
{
#ifdef __GLIBC__
    if (megabytes)
        mallopt(M_ARENA_MAX,
                1 + (int)(strtoul(megabytes, NULL, 10) % INT_MAX / MEGABYTES_PER_HEAP));
#else
    (void)megabytes;
#endif
}

void watch_job(gadgetry_job *job)
{
    signals_cancel(job);
    if (!job)
        return;
#ifdef __GLIBC__
    /* Otherwise each puzzle of a batch hands its tables back to the system, for the next to fault
     * in. */
    mallopt(M_MMAP_THRESHOLD, KEPT_BYTES);
    mallopt(M_TRIM_THRESHOLD, 3 * KEPT_BYTES);
#endif
    gadgetry_job_on_compressed(job, unpack, NULL);
    if (isatty(STDERR_FILENO))
        gadgetry_job_on_progress(job, show_progress, NULL);
    if (!GADGETRY_SANITIZED)
        gadgetry_job_watch_memory(job, resident_size, NULL);
}
