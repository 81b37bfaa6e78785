/* Runs numbered items on several threads, and hands on their results in order. */
#ifndef API_BATCH_BATCH_H
#define API_BATCH_BATCH_H

#include "api/result.h"
#include "base/runtime/scope.h"

struct batch;

struct batch_plan {
    size_t item_count, threads;
    void (*work)(struct batch *batch, size_t item, void *argument); /* must not unwind */
    void *argument;
    struct outlet outlet;
    bool outlasts_cancel; /* each item gets its result even then */
};

/* Returns the gravest status of any result. If the receiver declines one, cancels the budget. */
gadgetry_status batch_run(struct scope *scope, struct batch_plan plan);

/* For `work` to call, once it has freed all that an item held when that ran out of memory. Other
 * items may be to blame, so this waits until none is running, and calls `attempt`. If that returns
 * true, they were, and fewer run at once from then on. */
void batch_retry_alone(struct batch *batch, bool (*attempt)(void *argument), void *argument);

/* Whether more than one item may run at once. */
bool batch_is_parallel(const struct batch *batch);

/* For `work` to call. An item far ahead of its turn may have to wait here; returns how long. */
double batch_deliver(struct batch *batch, size_t item, const gadgetry_result *result);

#endif
