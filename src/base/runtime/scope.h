/* Scopes own memory and other resources, and form a tree: closing one releases all that it and
 * its descendants hold. Every allocation counts against the task's budget.
 *
 * Nothing here returns null. A function that takes a scope may unwind instead of returning, so
 * it must hold no resource that a scope does not know about. A scope belongs to one thread. */
#ifndef BASE_RUNTIME_SCOPE_H
#define BASE_RUNTIME_SCOPE_H

#include <stdarg.h>

#include "base/runtime/task.h"

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

struct block;

struct scope {
    struct task *task;
    struct block *newest;
};

/* A root is a plain variable, `struct scope root = {.task = &task}`, emptied with scope_clear. */
struct scope *scope_open(struct scope *parent);
void scope_close(struct scope *scope);
void scope_clear(struct scope *scope);

/* A child that lifts all the task's limits for as long as it is open. It is for checking and
 * reporting what was found, which a spent budget must not cut short. */
struct scope *scope_open_exempt(struct scope *parent);

/* Zeroed memory for `count` items. */
__attribute__((returns_nonnull)) void *scope_alloc(struct scope *scope, size_t count, size_t size);
#define NEW(scope, type, count) ((type *)scope_alloc(scope, count, sizeof(type)))

/* Like realloc: `memory` may be null, and any new part is not zeroed. */
void *scope_resize(struct scope *scope, void *memory, size_t count, size_t size);
void scope_free(struct scope *scope, void *memory);
void *scope_copy(struct scope *scope, const void *memory, size_t count, size_t size);
char *scope_string(struct scope *scope, const char *text, size_t length);

/* Calls release(resource) when the scope closes, or at once if this call itself unwinds. */
void scope_defer(struct scope *scope, void (*release)(void *), void *resource);

/* Runs body(scope, argument). If that unwinds, returns false with the cause in task->failure. */
bool scope_try(struct scope *scope, void (*body)(struct scope *, void *), void *argument);

/* The same, but it returns false for bad input only. Any other failure goes on unwinding. */
bool scope_try_input(struct scope *scope, void (*body)(struct scope *, void *), void *argument);

/* A message quotes the user's text, which must not break its line or steer the terminal. */
void mask_controls(char *message);

#define NOWHERE ((struct location){0})

_Noreturn void scope_fail(struct scope *scope, struct location where, const char *format, ...)
    PRINTF_LIKE(3);
_Noreturn void scope_stop(struct scope *scope, enum failure_kind limit);
_Noreturn void scope_fault(struct scope *scope, const char *what);
/* Unwinds with whatever task->failure already holds. */
_Noreturn void scope_rethrow(struct scope *scope);

/* Unwinds if the budget is spent. */
void scope_poll(struct scope *scope);

/* Counts `work`, in units of a few nanoseconds, and polls now and then. Long loops call this. */
static inline void scope_tick(struct scope *scope, size_t work)
{
    struct task *task = scope->task;
    task->work += (int64_t)work;
    task->fuel -= (int64_t)work;
    if (task->fuel < 0)
        scope_poll(scope);
}

/* Searches that take turns are each given an amount of work, or this. */
#define UNLIMITED_WORK (INT64_MAX / 4)

/* Growable arrays. A zeroed one is empty; it must always grow in the same scope. */
#define ARRAY(type)                                                                                \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

__attribute__((returns_nonnull)) void *array_grow(struct scope *scope, void *items,
                                                  size_t *capacity, size_t needed, size_t size);

#define ARRAY_RESERVE(scope, array, needed)                                                        \
    (!(array).items || (needed) > (array).capacity                                                 \
         ? (void)((array).items = array_grow(scope, (array).items, &(array).capacity, needed,      \
                                             sizeof *(array).items))                               \
         : (void)0)

/* The value is computed first, so computing it may itself grow the array. */
#define ARRAY_PUSH(scope, array, ...)                                                              \
    do {                                                                                           \
        __typeof__(*(array).items) pushed_item = (__VA_ARGS__);                                    \
        ARRAY_RESERVE(scope, array, (array).count + 1);                                            \
        (array).items[(array).count++] = pushed_item;                                              \
    } while (0)

/* Gives a copy of an array its own items, so that it can grow in another scope. */
#define ARRAY_DETACH(scope, array)                                                                 \
    ((array).items = scope_copy(scope, (array).items, (array).capacity = (array).count,            \
                                sizeof *(array).items))

#define ARRAY_LAST(array) ((array).items[(array).count - 1])

typedef ARRAY(uint32_t) index_array;

#endif
