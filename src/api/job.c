/* The public functions. Each enters the library's error handling through guarded(). */
#include <stdio.h>
#include <stdlib.h>

#include "api/job.h"
#include "api/option_table.h"
#include "api/result.h"

const char *gadgetry_version(void)
{
    return GADGETRY_VERSION;
}

gadgetry_status gadgetry_result_status(const gadgetry_result *result)
{
    return result->status;
}

const char *gadgetry_result_output(const gadgetry_result *result)
{
    return result->output;
}

const char *gadgetry_result_messages(const gadgetry_result *result)
{
    return result->messages;
}

gadgetry_channel gadgetry_result_channel(const gadgetry_result *result)
{
    return result->channel;
}

/* The arguments of a public call. */
struct call {
    gadgetry_job *job;
    const char *name, *value;
    struct text bytes;
    struct outlet outlet;

    gadgetry_status status;
};

static gadgetry_status guarded(void (*body)(struct scope *, void *), struct call *call)
{
    gadgetry_job *job = call->job;
    if (job->command == COMMAND_TOTAL)
        return GADGETRY_ERROR;
    job->error.message[0] = '\0';
    if (scope_try(&job->scope, body, call))
        return call->status;
    job->error = job->task.failure;
    return failure_is_limit(&job->error) ? GADGETRY_UNKNOWN : GADGETRY_ERROR;
}

static void find_command(struct scope *scope, void *argument)
{
    const struct call *call = argument;
    call->job->command = command_named(call->name);
    if (call->job->command == COMMAND_TOTAL)
        scope_fail(scope, NOWHERE, "there is no command \"%s\"", call->name);
}

gadgetry_job *gadgetry_job_new(const char *command)
{
    gadgetry_job *job = calloc(1, sizeof *job);
    if (!job)
        return NULL;
    task_begin(&job->task, &job->budget);
    job->scope.task = &job->task;
    guarded(find_command, &(struct call){job, command});
    return job;
}

void gadgetry_job_free(gadgetry_job *job)
{
    if (job)
        scope_clear(&job->scope);
    free(job);
}

const char *gadgetry_job_error(const gadgetry_job *job)
{
    return job->error.message;
}

static void set_option(struct scope *scope, void *argument)
{
    const struct call *call = argument;
    options_set(scope, &call->job->options, call->job->command, call->name, call->value);
}

gadgetry_status gadgetry_job_set(gadgetry_job *job, const char *option, const char *value)
{
    return guarded(set_option, &(struct call){job, option, value});
}

static void add_input(struct scope *scope, void *argument)
{
    const struct call *call = argument;
    struct input input = {source_decode_argument(scope, text_of(call->name)),
                          .unpacker = &call->job->unpacker};
    if (call->value) {
        input.path = scope_string(scope, call->value, text_size(text_of(call->value)));
    } else {
        input.bytes.start = scope_string(scope, call->bytes.start, text_size(call->bytes));
        input.bytes.end = input.bytes.start + text_size(call->bytes);
    }
    ARRAY_PUSH(scope, call->job->inputs, input);
}

gadgetry_status gadgetry_job_add_text(gadgetry_job *job, const char *name, const void *bytes,
                                      size_t size)
{
    const char *start = size ? bytes : "";
    return guarded(add_input, &(struct call){job, name, .bytes = {start, start + size}});
}

gadgetry_status gadgetry_job_add_file(gadgetry_job *job, const char *path)
{
    return guarded(add_input, &(struct call){job, path, path});
}

void gadgetry_job_on_compressed(gadgetry_job *job, gadgetry_unpacker *unpack, void *user)
{
    job->unpacker = (struct unpacker){unpack, user};
}

void gadgetry_job_cancel(gadgetry_job *job)
{
    atomic_store(&job->budget.cancelled, true);
}

void gadgetry_job_on_progress(gadgetry_job *job, void (*report)(const char *line, void *user),
                              void *user)
{
    job->budget.progress = report;
    job->budget.progress_user = user;
}

void gadgetry_job_watch_memory(gadgetry_job *job, size_t (*measure)(void *user), void *user)
{
    job->budget.resident_size = measure;
    job->budget.resident_user = user;
}

static void end_run(gadgetry_job *job)
{
    if (job->run_scope)
        scope_close(job->run_scope);
    job->run_scope = NULL;
    job->playing = NULL;
}

static void run_job(struct scope *scope, void *argument)
{
    struct call *call = argument;
    call->job->run_scope = scope_open(scope);
    call->status = job_run(call->job, call->outlet);
}

gadgetry_status gadgetry_job_run(gadgetry_job *job, gadgetry_receiver *receiver, void *user)
{
    end_run(job);
    gadgetry_status status = guarded(run_job, &(struct call){job, .outlet = {receiver, user}});
    atomic_store(&job->budget.cancelled, false);
    /* A fault in a file is a result, even where the job could not go on. */
    if (job->error.message[0] && job->error.file[0]) {
        char message[FAILURE_MESSAGE_SIZE + FILENAME_MAX];
        mask_controls(job->error.file);
        struct location where = failure_place(&job->error, NULL);
        snprintf(message, sizeof message, "%s:%zu:%zu: %s\n", where.file, where.line, where.column,
                 job->error.message);
        job->error.message[0] = '\0';
        deliver((struct outlet){receiver, user}, (gadgetry_result){status, "", message});
    }
    if (!job->playing)
        end_run(job);
    return status;
}

static void play_line(struct scope *scope, void *argument)
{
    struct call *call = argument;
    if (!call->job->playing)
        scope_fail(scope, NOWHERE, "no game is in progress; run a job of \"play\" first");
    call->status = playing_take(call->job->playing, call->value, call->outlet);
}

gadgetry_status gadgetry_job_play(gadgetry_job *job, const char *line, gadgetry_receiver *receiver,
                                  void *user)
{
    return guarded(play_line, &(struct call){job, .value = line, .outlet = {receiver, user}});
}
