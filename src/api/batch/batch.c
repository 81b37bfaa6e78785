#include "api/batch/batch.h"

#include <stdlib.h>
#include <string.h>

#include "base/runtime/threads.h"

enum {
    WINDOW = 1 << 14,          /* how far threads may run ahead of the oldest unfinished item */
    MAX_HELD_BYTES = 16 << 20, /* of results that wait for their turn */
};

/* Made by one thread and freed by another, so it belongs to no scope. */
struct held {
    struct held *next;
    gadgetry_result result;
    size_t size;
    char text[];
};

struct slot {
    struct held *first, *last;
    bool finished;
};

struct batch {
    struct batch_plan plan;
    struct budget *budget;
    struct monitor monitor; /* guards all that follows */
    struct slot *slots;
    size_t slot_count;
    size_t next, oldest;
    size_t held_bytes;
    gadgetry_status status;
    bool declined;
    bool has_told_of_cancel; /* a result has said that the job was cancelled */
};

static int gravity(gadgetry_status status)
{
    return status == GADGETRY_ERROR ? GADGETRY_UNKNOWN + 1 : (int)status;
}

static void hand_on(struct batch *batch, const gadgetry_result *result)
{
    /* Several threads may be cancelled at once, and a bare message says so only once. */
    if (batch->declined || (result->is_cancelled && batch->has_told_of_cancel && !*result->output))
        return;
    batch->has_told_of_cancel |= result->is_cancelled;
    if (gravity(result->status) > gravity(batch->status))
        batch->status = result->status;
    if (batch->plan.receiver && batch->plan.receiver(result, batch->plan.user) != 0) {
        batch->declined = true;
        atomic_store(&batch->budget->cancelled, true);
    }
}

static bool hold(struct batch *batch, size_t item, const gadgetry_result *result)
{
    size_t output_size = strlen(result->output) + 1, messages_size = strlen(result->messages) + 1;
    size_t size = sizeof(struct held) + output_size + messages_size;
    struct held *held = batch->held_bytes + size <= MAX_HELD_BYTES ? malloc(size) : NULL;
    if (!held)
        return false;
    held->next = NULL;
    held->size = size;
    held->result = *result;
    held->result.output = memcpy(held->text, result->output, output_size);
    held->result.messages = memcpy(held->text + output_size, result->messages, messages_size);
    struct slot *slot = &batch->slots[item % batch->slot_count];
    *(slot->first ? &slot->last->next : &slot->first) = held;
    slot->last = held;
    batch->held_bytes += size;
    return true;
}

double batch_deliver(struct batch *batch, size_t item, const gadgetry_result *given)
{
    gadgetry_result numbered = *given, *result = &numbered;
    numbered.item = item;
    double waited = 0;
    monitor_enter(&batch->monitor);
    if (item == batch->oldest) {
        hand_on(batch, result);
    } else if (!hold(batch, item, result)) {
        waited -= clock_seconds();
        while (item != batch->oldest)
            monitor_wait(&batch->monitor);
        waited += clock_seconds();
        hand_on(batch, result);
    }
    monitor_leave(&batch->monitor);
    return waited;
}

static void finish(struct batch *batch, size_t item)
{
    struct slot *slot = &batch->slots[item % batch->slot_count];
    slot->finished = true;
    if (item != batch->oldest)
        return;
    while (slot->finished) {
        slot->finished = false;
        slot = &batch->slots[++batch->oldest % batch->slot_count];
        while (slot->first) {
            struct held *held = slot->first;
            slot->first = held->next;
            batch->held_bytes -= held->size;
            hand_on(batch, &held->result);
            free(held);
        }
    }
    monitor_wake_all(&batch->monitor);
}

/* Once the job is cancelled, only one more item is begun, and only if no result is going to say so.
 */
static bool has_next(const struct batch *batch)
{
    if (batch->next == batch->plan.item_count || batch->declined)
        return false;
    return !atomic_load(&batch->budget->cancelled) || batch->plan.outlasts_cancel ||
           (batch->next == batch->oldest && !batch->has_told_of_cancel);
}

static void work(void *argument)
{
    struct batch *batch = argument;
    monitor_enter(&batch->monitor);
    while (has_next(batch)) {
        if (batch->next - batch->oldest >= batch->slot_count) {
            monitor_wait(&batch->monitor);
            continue;
        }
        size_t item = batch->next++;
        monitor_leave(&batch->monitor);
        batch->plan.work(batch, item, batch->plan.argument);
        monitor_enter(&batch->monitor);
        finish(batch, item);
    }
    monitor_leave(&batch->monitor);
}

gadgetry_status batch_run(struct scope *scope, struct batch_plan plan)
{
    struct batch batch = {plan, scope->task->budget};
    batch.slot_count = plan.threads > 1 ? MIN(plan.item_count, WINDOW) : 1;
    batch.slots = NEW(scope, struct slot, batch.slot_count);
    monitor_init(&batch.monitor);
    threads_run(plan.threads, work, &batch);
    monitor_destroy(&batch.monitor);
    scope_free(scope, batch.slots);
    return batch.status;
}
