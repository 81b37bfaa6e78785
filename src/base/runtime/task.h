/* A task is one thread's work on one puzzle: its limits, its progress and the way it fails.
 *
 * Bad input, a spent budget and a failed allocation all leave through scope_fail() or
 * scope_stop(), which unwind to the nearest scope_try() (see scope.h). Code in between needs no
 * error paths, because scopes own everything that it allocates. */
#ifndef BASE_RUNTIME_TASK_H
#define BASE_RUNTIME_TASK_H

#include <setjmp.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

enum failure_kind {
    FAILURE_NONE,
    FAILURE_INPUT,    /* the user's file or options are wrong */
    FAILURE_INTERNAL, /* one of our own checks caught a fault */
    FAILURE_TIME,
    FAILURE_MEMORY,
    FAILURE_CANCELLED,
};

/* Lines and columns count from 1, columns in characters. A null file means "no place". */
struct location {
    const char *file;
    size_t line, column;
};

enum { FAILURE_MESSAGE_SIZE = 512, FAILURE_FILE_SIZE = 1024, STANDING_SIZE = 80 };

/* It owns its texts, since it outlives the scope that failed. */
struct failure {
    enum failure_kind kind;
    size_t line, column;
    char file[FAILURE_FILE_SIZE]; /* empty if it has no place */
    char message[FAILURE_MESSAGE_SIZE];
};

/* A failure with no place is at the top of `file`. */
static inline struct location failure_place(const struct failure *failure, const char *file)
{
    return failure->file[0] ? (struct location){failure->file, failure->line, failure->column}
                            : (struct location){file, 1, 1};
}

/* The limits of a job, shared by all its tasks. Each task gets the whole of `seconds`. */
struct budget {
    double seconds; /* 0: no limit */
    size_t memory;  /* bytes; 0: no limit */
    atomic_bool cancelled;
    atomic_llong memory_used;
    size_t (*resident_size)(void *user); /* optional: sees memory that we cannot count */
    void *resident_user;
    void (*progress)(const char *line, void *user); /* optional */
    void *progress_user;
    void (*poll)(void *user); /* optional: is called now and then, and may cancel */
    void *poll_user;
};

/* What searches count, for --stats. Their names are in framework/stats.c. */
enum statistic {
    STATISTIC_STATES,
    STATISTIC_POSITIONS,
    STATISTIC_DECISIONS,
    STATISTIC_GRIDS,
    STATISTIC_CYCLES,
    STATISTIC_SAT_CALLS,
    STATISTIC_CONFLICTS,
    STATISTIC_TOTAL,
};

struct effort {
    const char
        *method; /* that ran last, and so gave the answer if there is one; null if none did */
    int64_t counts[STATISTIC_TOTAL];
    int64_t helpers_work; /* of the threads that have worked for this task */
    long long held, peak; /* bytes, with the estimate of what other libraries hold */
    double began;
};

struct task {
    struct budget *budget;
    double deadline; /* 0: none */
    double next_probe, next_progress;
    int64_t fuel;                 /* work left before the next look at the clock */
    int64_t work;                 /* all work so far: a clock that is the same on every run */
    long long unsettled;          /* bytes not yet added to the budget's shared counter */
    size_t unmeasured;            /* bytes charged since the resident size was last read */
    double time_to_stop;          /* seconds, set aside by task_charge_foreign */
    unsigned exemptions;          /* open scopes that lift the limits: see scope_open_exempt */
    char standing[STANDING_SIZE]; /* the best so far, which starts each line of progress */
    bool silent;                  /* reports no progress */
    struct effort effort;
    jmp_buf *handler;
    struct failure failure;
};

double clock_seconds(void);

/* How long this thread has computed, which leaves out any wait for input. 0 if that is unknown. */
double busy_seconds(void);

/* Takes the time that a lone puzzle's files took to read out of the time that it gets. */
void budget_deduct(struct budget *budget, double seconds);

/* The least limit of this process's control group and those above it, or UINT64_MAX. `root` comes
 * before each path, and is empty except in tests. */
uint64_t control_group_memory_limit(const char *root);

/* Three quarters of what the machine, the control group and the resource limits allow. */
size_t default_memory_limit(void);

void task_begin(struct task *task, struct budget *budget);
void task_end(struct task *task);

/* Says which method is running, and adds to one of the counts. */
static inline void task_uses(struct task *task, const char *method)
{
    task->effort.method = method;
}

static inline void task_count(struct task *task, enum statistic statistic, int64_t more)
{
    task->effort.counts[statistic] += more;
}

/* Why the task must stop now, or FAILURE_NONE. Does not unwind. */
enum failure_kind task_must_stop(struct task *task);

/* Records a change in memory use. Refuses, and records nothing, if it would pass the limit. */
bool task_charge(struct task *task, long long bytes);

/* The same for an estimate of what another library holds in small blocks. Where the resident size
 * is known, that decides in place of the estimate. Such memory is slow to free, so the task stops
 * `seconds_a_byte` earlier for each byte. */
bool task_charge_foreign(struct task *task, long long bytes, double seconds_a_byte);

/* Reports a line of progress, unless one was reported a moment ago. */
void task_progress(struct task *task, const char *format, ...) PRINTF_LIKE(2);

/* True for the failures that mean "unknown", not "error". */
bool failure_is_limit(const struct failure *failure);

#endif
