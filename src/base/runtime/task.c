#include "base/runtime/task.h"

#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

/* Threads share one memory counter; settling in chunks keeps them from fighting over it. */
enum { SETTLE_BYTES = 1 << 17 };

/* Memory can grow by much of a small limit between two probes by the clock, so the resident size is
 * also read after each such share of the limit. A request may reuse memory that is still resident,
 * so the two together get some slack. */
enum { MEASURED_SHARE = 32, LEAST_MEASURED_BYTES = 1 << 20, SLACK_SHARE = 16 };

static const double PROBE_INTERVAL = 0.01;
static const double PROGRESS_INTERVAL = 0.25;

static double read_clock(clockid_t clock)
{
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double clock_seconds(void)
{
    return read_clock(CLOCK_MONOTONIC);
}

double busy_seconds(void)
{
    return read_clock(CLOCK_THREAD_CPUTIME_ID);
}

void budget_deduct(struct budget *budget, double seconds)
{
    if (budget->seconds > 0)
        budget->seconds = fmax(budget->seconds - seconds, DBL_MIN);
}

/* The number that a file starts with, or UINT64_MAX if there is none. */
static uint64_t read_limit_file(const char *path)
{
    char line[32];
    FILE *file = fopen(path, "r");
    if (!file)
        return UINT64_MAX;
    uint64_t limit = fgets(line, sizeof line, file) ? strtoull(line, NULL, 10) : 0;
    fclose(file);
    return limit ? limit : UINT64_MAX;
}

/* A limit holds for all the groups below its own, so each one up to the root is asked. */
static uint64_t least_limit_above(const char *root, const char *hierarchy, char *group,
                                  const char *file)
{
    uint64_t least = UINT64_MAX;
    for (char *slash = strchr(group, '\0'), path[2 * FILENAME_MAX]; slash;
         slash = strrchr(group, '/')) {
        *slash = '\0';
        snprintf(path, sizeof path, "%s/sys/fs/cgroup%s%s/%s", root, hierarchy, group, file);
        uint64_t limit = read_limit_file(path);
        least = limit < least ? limit : least;
    }
    return least;
}

/* Each line of /proc/self/cgroup is NUMBER:CONTROLLERS:PATH. Version 2 names no controllers. */
uint64_t control_group_memory_limit(const char *root)
{
    char line[FILENAME_MAX];
    snprintf(line, sizeof line, "%s/proc/self/cgroup", root);
    FILE *groups = fopen(line, "r");
    uint64_t least = UINT64_MAX;
    while (groups && fgets(line, sizeof line, groups)) {
        char *controllers = strchr(line, ':'),
             *group = controllers ? strchr(++controllers, ':') : NULL;
        if (!group)
            continue;
        *group++ = '\0';
        group[strcspn(group, "\n")] = '\0';
        uint64_t limit = !*controllers ? least_limit_above(root, "", group, "memory.max")
                         : strstr(controllers, "memory")
                             ? least_limit_above(root, "/memory", group, "memory.limit_in_bytes")
                             : UINT64_MAX;
        least = limit < least ? limit : least;
    }
    if (groups)
        fclose(groups);
    return least;
}

size_t default_memory_limit(void)
{
    long pages = sysconf(_SC_PHYS_PAGES);
    struct rlimit address_space;
    const uint64_t limits[] = {
        pages > 0 ? (uint64_t)pages * (uint64_t)sysconf(_SC_PAGESIZE) : UINT64_MAX,
        getrlimit(RLIMIT_AS, &address_space) == 0 ? address_space.rlim_cur : UINT64_MAX,
        control_group_memory_limit(""),
    };
    uint64_t least = SIZE_MAX;
    for (size_t i = 0; i < sizeof limits / sizeof *limits; i++)
        if (limits[i] < least)
            least = limits[i];
    return (size_t)(least / 4 * 3);
}

void task_begin(struct task *task, struct budget *budget)
{
    double now = clock_seconds();
    *task = (struct task){
        .budget = budget,
        .deadline = budget->seconds > 0 ? now + budget->seconds : 0,
        .next_probe = now + PROBE_INTERVAL,
        .next_progress = now + PROGRESS_INTERVAL,
        .effort.began = now,
    };
}

void task_end(struct task *task)
{
    atomic_fetch_add(&task->budget->memory_used, task->unsettled);
    task->unsettled = 0;
}

enum failure_kind task_must_stop(struct task *task)
{
    const struct budget *budget = task->budget;
    if (task->exemptions)
        return FAILURE_NONE;
    if (atomic_load_explicit(&budget->cancelled, memory_order_relaxed))
        return FAILURE_CANCELLED;
    double now = clock_seconds();
    if (task->deadline > 0 && now + task->time_to_stop >= task->deadline)
        return FAILURE_TIME;
    if (now < task->next_probe)
        return FAILURE_NONE;
    task->next_probe = now + PROBE_INTERVAL;
    if (budget->poll)
        budget->poll(budget->poll_user);
    if (budget->resident_size && budget->memory &&
        budget->resident_size(budget->resident_user) > budget->memory)
        return FAILURE_MEMORY;
    return atomic_load(&budget->cancelled) ? FAILURE_CANCELLED : FAILURE_NONE;
}

static bool fits_resident_size(struct task *task, long long bytes)
{
    const struct budget *budget = task->budget;
    if (bytes <= 0 || task->exemptions || !budget->memory || !budget->resident_size)
        return true;
    task->unmeasured += (size_t)bytes;
    if (task->unmeasured < LEAST_MEASURED_BYTES ||
        task->unmeasured < budget->memory / MEASURED_SHARE)
        return true;
    task->unmeasured = 0;
    return budget->resident_size(budget->resident_user) + (uint64_t)bytes <=
           budget->memory + budget->memory / SLACK_SHARE;
}

static bool note_held(struct task *task, long long bytes)
{
    struct effort *effort = &task->effort;
    effort->held += bytes;
    effort->peak = effort->held > effort->peak ? effort->held : effort->peak;
    return true;
}

bool task_charge(struct task *task, long long bytes)
{
    struct budget *budget = task->budget;
    long long pending = task->unsettled + bytes;
    if (pending > -SETTLE_BYTES && pending < SETTLE_BYTES) {
        task->unsettled = pending;
        return note_held(task, bytes);
    }
    if (bytes > 0 && !fits_resident_size(task, pending))
        return false;
    long long used = atomic_fetch_add(&budget->memory_used, pending) + pending;
    task->unsettled = 0;
    if (bytes > 0 && !task->exemptions && budget->memory && used > (long long)budget->memory) {
        atomic_fetch_sub(&budget->memory_used, bytes);
        return false;
    }
    return note_held(task, bytes);
}

bool task_charge_foreign(struct task *task, long long bytes, double seconds_a_byte)
{
    if (!(task->budget->resident_size ? fits_resident_size(task, bytes) && note_held(task, bytes)
                                      : task_charge(task, bytes)))
        return false;
    /* In play, what one line's task took may be released by another's. */
    task->time_to_stop += (double)bytes * seconds_a_byte;
    if (task->time_to_stop < 0)
        task->time_to_stop = 0;
    return true;
}

void task_progress(struct task *task, const char *format, ...)
{
    const struct budget *budget = task->budget;
    if (!budget->progress || task->silent)
        return;
    double now = clock_seconds();
    if (now < task->next_progress)
        return;
    task->next_progress = now + PROGRESS_INTERVAL;

    char line[160];
    size_t used = (size_t)snprintf(line, sizeof line, "%s", task->standing);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line + used, sizeof line - used, format, arguments);
    va_end(arguments);
    budget->progress(line, budget->progress_user);
}

bool failure_is_limit(const struct failure *failure)
{
    return failure->kind == FAILURE_TIME || failure->kind == FAILURE_MEMORY ||
           failure->kind == FAILURE_CANCELLED;
}
