#include "base/runtime/parallel.h"

#include "base/runtime/threads.h"

struct team {
    const struct task *leader;
    void (*work)(struct scope *, size_t, void *);
    void *argument;
    size_t size;
    atomic_size_t next;
    struct failure *failures; /* by member */
    struct effort *efforts;   /* likewise */
};

struct seat {
    const struct team *team;
    size_t member;
};

static void take_seat(struct scope *scope, void *argument)
{
    const struct seat *seat = argument;
    seat->team->work(scope, seat->member, seat->team->argument);
}

static void run_members(void *argument)
{
    struct team *team = argument;
    for (size_t member; (member = atomic_fetch_add(&team->next, 1)) < team->size;) {
        struct task task;
        task_begin(&task, team->leader->budget);
        task.deadline = team->leader->deadline;
        task.silent = member > 0;
        struct scope scope = {.task = &task};
        if (!scope_try(&scope, take_seat, &(struct seat){team, member}))
            team->failures[member] = task.failure;
        team->efforts[member] = task.effort;
        team->efforts[member].helpers_work += task.work;
        scope_clear(&scope);
        task_end(&task);
    }
}

/* The members ran side by side, so their peaks add up. The first leads, and names the method. */
static void add_efforts(struct effort *total, const struct effort *members, size_t count)
{
    long long held = total->held;
    for (size_t member = 0; member < count; member++) {
        for (enum statistic statistic = 0; statistic < STATISTIC_TOTAL; statistic++)
            total->counts[statistic] += members[member].counts[statistic];
        total->helpers_work += members[member].helpers_work;
        held += members[member].peak;
    }
    total->peak = MAX(total->peak, held);
    total->method = members[0].method ? members[0].method : total->method;
}

void parallel_run(struct scope *scope, size_t size, void (*work)(struct scope *, size_t, void *),
                  void *argument)
{
    struct team team = {scope->task,
                        work,
                        argument,
                        size,
                        0,
                        NEW(scope, struct failure, size),
                        NEW(scope, struct effort, size)};
    threads_run(size, run_members, &team);
    add_efforts(&scope->task->effort, team.efforts, size);
    const struct failure *gravest = team.failures;
    for (const struct failure *failure = gravest; failure < team.failures + size; failure++)
        if (failure->kind != FAILURE_NONE &&
            (gravest->kind == FAILURE_NONE || !failure_is_limit(failure)))
            gravest = failure;
    if (gravest->kind != FAILURE_NONE) {
        scope->task->failure = *gravest;
        scope_rethrow(scope);
    }
}
