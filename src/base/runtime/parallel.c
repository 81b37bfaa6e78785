#include "base/runtime/parallel.h"

#include "base/runtime/threads.h"

struct team {
    const struct task *leader;
    void (*work)(struct scope *, size_t, void *);
    void *argument;
    size_t size;
    atomic_size_t next;
    struct failure *failures; /* by member */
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
        scope_clear(&scope);
        task_end(&task);
    }
}

void parallel_run(struct scope *scope, size_t size, void (*work)(struct scope *, size_t, void *),
                  void *argument)
{
    struct team team = {scope->task, work, argument, size, 0, NEW(scope, struct failure, size)};
    threads_run(size, run_members, &team);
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
