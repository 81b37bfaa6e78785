#include "api/batch/batch.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "base/runtime/threads.h"

enum {
    WINDOW = 1 << 14,             /* how far threads may run ahead of the oldest unfinished item */
    MAX_HELD_BYTES = 16 << 20,    /* of results that wait for their turn */
    LEAST_THREAD_BYTES = 4 << 20, /* of the memory limit */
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
    pthread_cond_t advanced; /* `oldest` has, or an item has stopped running */
    pthread_mutex_t lock;    /* guards all that follows */
    struct slot *slots;
    size_t slot_count;
    size_t next, oldest;
    size_t held_bytes;
    size_t running, most_running; /* items, apart from those that wait */
    size_t retrying;              /* while there are any, no item begins */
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
    if (!deliver(batch->plan.outlet, *result)) {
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

static void stop_running(struct batch *batch)
{
    batch->running--;
    if (batch->retrying || batch->most_running < batch->plan.threads)
        pthread_cond_broadcast(&batch->advanced);
}

bool batch_is_parallel(const struct batch *batch)
{
    return batch->plan.threads > 1;
}

void batch_retry_alone(struct batch *batch, bool (*attempt)(void *argument), void *argument)
{
    pthread_mutex_lock(&batch->lock);
    batch->retrying++;
    for (stop_running(batch); batch->running;)
        pthread_cond_wait(&batch->advanced, &batch->lock);
    batch->running++;
    pthread_mutex_unlock(&batch->lock);
#ifdef __GLIBC__
    malloc_trim(0); /* what the other threads have freed is still resident */
#endif
    bool had_room = attempt(argument);
    pthread_mutex_lock(&batch->lock);
    batch->most_running -= had_room ? (batch->most_running + 2) / 4 : 0;
    batch->retrying--;
    pthread_cond_broadcast(&batch->advanced);
    pthread_mutex_unlock(&batch->lock);
}

double batch_deliver(struct batch *batch, size_t item, const gadgetry_result *given)
{
    gadgetry_result numbered = *given, *result = &numbered;
    numbered.item = item;
    double waited = 0;
    pthread_mutex_lock(&batch->lock);
    if (item == batch->oldest) {
        hand_on(batch, result);
    } else if (!hold(batch, item, result)) {
        waited -= clock_seconds();
        stop_running(batch);
        while (item != batch->oldest)
            pthread_cond_wait(&batch->advanced, &batch->lock);
        batch->running++;
        waited += clock_seconds();
        hand_on(batch, result);
    }
    pthread_mutex_unlock(&batch->lock);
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
    pthread_cond_broadcast(&batch->advanced);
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
    pthread_mutex_lock(&batch->lock);
    while (has_next(batch)) {
        if (batch->next - batch->oldest >= batch->slot_count || batch->retrying ||
            batch->running >= batch->most_running) {
            pthread_cond_wait(&batch->advanced, &batch->lock);
            continue;
        }
        size_t item = batch->next++;
        batch->running++;
        pthread_mutex_unlock(&batch->lock);
        batch->plan.work(batch, item, batch->plan.argument);
        pthread_mutex_lock(&batch->lock);
        stop_running(batch);
        finish(batch, item);
    }
    pthread_mutex_unlock(&batch->lock);
}

gadgetry_status batch_run(struct scope *scope, struct batch_plan plan)
{
    size_t memory = scope->task->budget->memory;
    plan.threads = memory ? MIN(plan.threads, MAX(memory / LEAST_THREAD_BYTES, 1)) : plan.threads;
    struct batch batch = {plan, scope->task->budget, PTHREAD_COND_INITIALIZER,
                          PTHREAD_MUTEX_INITIALIZER, .most_running = plan.threads};
    batch.slot_count = plan.threads > 1 ? MIN(plan.item_count, WINDOW) : 1;
    batch.slots = NEW(scope, struct slot, batch.slot_count);
    threads_run(plan.threads, work, &batch);
    pthread_cond_destroy(&batch.advanced);
    pthread_mutex_destroy(&batch.lock);
    scope_free(scope, batch.slots);
    return batch.status;
}
