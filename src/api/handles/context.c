/* Contexts, and the running of a call under one. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "api/handles/handle.h"
#include "api/option_table.h"
#include "base/runtime/threads.h"

struct gadgetry_context {
    double seconds;
    size_t memory, threads;
    uint64_t seed;

    /* Of the latest call. */
    struct budget budget;
    struct failure failure;
    gadgetry_error error;
    char *warnings; /* null if there were none */
};

gadgetry_context *gadgetry_context_new(void)
{
    gadgetry_context *context = calloc(1, sizeof *context);
    if (!context)
        return NULL;
    context->memory = default_memory_limit();
    context->threads = 1;
    context->error = (gadgetry_error){.message = "", .file = ""};
    return context;
}

void gadgetry_context_free(gadgetry_context *context)
{
    if (context)
        free(context->warnings);
    free(context);
}

void gadgetry_context_set_time(gadgetry_context *context, double seconds)
{
    context->seconds = seconds > 0 ? seconds : 0;
}

void gadgetry_context_set_memory(gadgetry_context *context, size_t bytes)
{
    context->memory = MIN(bytes, SIZE_MAX / 2);
}

void gadgetry_context_set_seed(gadgetry_context *context, uint64_t seed)
{
    context->seed = seed;
}

void gadgetry_context_set_threads(gadgetry_context *context, size_t threads)
{
    context->threads = MIN(threads ? threads : core_count(), MAX_THREADS);
}

void gadgetry_context_cancel(gadgetry_context *context)
{
    atomic_store(&context->budget.cancelled, true);
}

void gadgetry_context_on_progress(gadgetry_context *context,
                                  void (*report)(const char *line, void *user), void *user)
{
    context->budget.progress = report;
    context->budget.progress_user = user;
}

void gadgetry_context_on_poll(gadgetry_context *context, void (*poll)(void *user), void *user)
{
    context->budget.poll = poll;
    context->budget.poll_user = user;
}

const gadgetry_error *gadgetry_context_error(const gadgetry_context *context)
{
    return &context->error;
}

const char *gadgetry_context_warnings(const gadgetry_context *context)
{
    return context->warnings ? context->warnings : "";
}

/* ---- Handles ---- */

void *handle_new(size_t size, const struct handle *parent)
{
    struct handle *handle = calloc(1, size);
    if (!handle)
        return NULL;
    handle->references = 1;
    handle->task.budget = &handle->idle;
    handle->scope.task = &handle->task;
    handle->parent = (struct handle *)parent;
    if (parent)
        atomic_fetch_add(&handle->parent->references, 1);
    return handle;
}

void handle_release(struct handle *handle)
{
    if (!handle || atomic_fetch_sub(&handle->references, 1) > 1)
        return;
    scope_clear(&handle->scope);
    handle_release(handle->parent);
    free(handle);
}

/* ---- Calls ---- */

void call_note_failure(struct call *call, const struct failure *failure)
{
    static const gadgetry_error_kind kinds[] = {
        [FAILURE_INPUT] = GADGETRY_BAD_INPUT,     [FAILURE_INTERNAL] = GADGETRY_INTERNAL_ERROR,
        [FAILURE_TIME] = GADGETRY_OUT_OF_TIME,    [FAILURE_MEMORY] = GADGETRY_OUT_OF_MEMORY,
        [FAILURE_CANCELLED] = GADGETRY_CANCELLED,
    };
    gadgetry_context *context = call->context;
    context->failure = *failure;
    bool has_place = failure->file[0] != '\0';
    context->error = (gadgetry_error){
        failure->kind == FAILURE_INPUT && !has_place ? GADGETRY_BAD_USAGE : kinds[failure->kind],
        context->failure.message, context->failure.file, has_place ? failure->line : 0,
        has_place ? failure->column : 0};
    call->status = failure_is_limit(failure) ? GADGETRY_UNKNOWN : GADGETRY_ERROR;
}

void call_refuse(struct call *call, gadgetry_error_kind kind, const char *why)
{
    gadgetry_context *context = call->context;
    struct text words = text_of(why);
    size_t size = MIN(text_size(words), sizeof context->failure.message - 1);
    while ((why[size] & 0xC0) == 0x80) /* no character is cut in two */
        size--;
    snprintf(context->failure.message, size + 1, "%s", why);
    mask_controls(context->failure.message);
    context->error = (gadgetry_error){kind, context->failure.message, ""};
    call->status = kind == GADGETRY_ILLEGAL_MOVE ? GADGETRY_NO : GADGETRY_UNKNOWN;
}

void call_limit(struct call *call, const struct options *options, double usual_seconds)
{
    struct budget *budget = &call->context->budget;
    if (options->memory.given)
        budget->memory = (size_t)MIN(options->memory.value << 20, SIZE_MAX / 2);
    double seconds = options->time > 0 ? options->time : budget->seconds > 0 ? 0 : usual_seconds;
    if (seconds > 0) {
        budget->seconds = seconds;
        call->scope->task->deadline = clock_seconds() + seconds;
    }
}

static void read_option(struct scope *scope, struct call *call, const char *word)
{
    static const char ONLY_FOR_JOBS[] =
        "json output shard solutions color list all from scene to proof competition paper";
    size_t size = strcspn(word, "=");
    const char *name = source_decode_argument(scope, (struct text){word, word + size});
    if (text_is_among(text_of(name), ONLY_FOR_JOBS))
        scope_fail(scope, NOWHERE, "the option --%s is only for the command, and for jobs", name);
    options_set(scope, call->options, call->command, name, word[size] ? word + size + 1 : NULL);
}

struct running {
    struct call *call;
    void (*body)(struct call *call);
};

static void run_body(struct scope *root, void *argument)
{
    const struct running *running = argument;
    struct call *call = running->call;
    gadgetry_context *context = call->context;
    call->words = call->words && *call->words ? call->words : NULL;
    call->messages.scope = call->scope = scope_open(root);
    struct scope *keeper = call->keeps_options ? root : call->scope;
    struct options *options = call->options = NEW(keeper, struct options, 1);
    options->seed.value = context->seed;
    for (gadgetry_options word = call->words; word && *word; word++)
        read_option(keeper, call, *word);

    call->threads = options->threads.given ? (size_t)options->threads.value : context->threads;
    call_limit(call, options, 0);
    if (atomic_load(&context->budget.cancelled))
        scope_stop(root, FAILURE_CANCELLED);
    if (running->body)
        running->body(call);
}

gadgetry_status call_run(struct call *call, void (*body)(struct call *call))
{
    gadgetry_context *context = call->context;
    free(context->warnings);
    context->warnings = NULL;
    context->error = (gadgetry_error){.message = "", .file = ""};
    context->budget.seconds = context->seconds;
    context->budget.memory = context->memory;
    atomic_store_explicit(&context->budget.memory_used, 0, memory_order_relaxed);

    struct task own_task;
    struct scope own_root = {&own_task}, *root = call->host ? &call->host->scope : &own_root;
    task_begin(root->task, &context->budget);
    if (!scope_try(root, run_body, &(struct running){call, body}))
        call_note_failure(call, &root->task->failure);
    if (call->messages.bytes.count)
        context->warnings = strdup(buffer_string(&call->messages));
    if (call->scope)
        scope_close(call->scope);
    scope_clear(&own_root);
    if (call->host)
        call->host->task.budget = &call->host->idle;
    atomic_store(&context->budget.cancelled, false);
    return call->status;
}

static void run_out_of_memory(struct call *call)
{
    scope_stop(call->scope, FAILURE_MEMORY);
}

gadgetry_status call_make(struct call *call, size_t size, const struct handle *parent,
                          void (*body)(struct call *call))
{
    call->host = handle_new(size, parent);
    if (call_run(call, call->host ? body : run_out_of_memory) != GADGETRY_OK) {
        handle_release(call->host);
        call->host = NULL;
    }
    return call->status;
}
