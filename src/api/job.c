/* The public functions. Each enters the library's error handling through guarded(). */
#include <stdlib.h>
#include <string.h>

#include "api/answer.h"
#include "api/option_table.h"
#include "api/playing.h"
#include "core/threads.h"
#include "reduce/commands.h"

struct gadgetry_job {
    struct budget budget;
    struct task task; /* of the thread that calls us */
    struct scope scope;
    enum command command;
    struct options options;
    ARRAY(struct input) inputs;
    struct failure error;
    struct scope *play_scope; /* of the game in progress */
    struct playing *playing;
};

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

/* The arguments of a public call. */
struct call {
    gadgetry_job *job;
    const char *name, *value;
    struct text bytes;
    gadgetry_receiver *receiver;
    void *user;
    struct scope *scope; /* for a run */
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
    struct input input = {source_decode_argument(scope, text_of(call->name))};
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

/* The puzzles of all the inputs, numbered in a row. */
struct run {
    struct assignment common;
    struct loaded_input *inputs;
    size_t *first_item; /* of each input, and then the total */
    size_t input_count;
};

static void answer_item(struct batch *batch, size_t item, void *argument)
{
    const struct run *run = argument;
    size_t low = 0, high = run->input_count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(run->first_item[middle] <= item ? &low : &high) = middle;
    }
    struct assignment assignment = run->common;
    assignment.input = &run->inputs[low];
    assignment.index = item - run->first_item[low] + (size_t)assignment.options->index.value;
    assignment.batch = batch;
    assignment.item = item;
    answer_puzzle(&assignment);
}

/* How many of the inputs hold puzzles. */
static size_t check_operands(struct scope *scope, const gadgetry_job *job)
{
    const struct command_entry *command = &COMMANDS[job->command];
    size_t count = job->inputs.count;
    size_t least = command->attachment == ATTACHMENT_REQUIRED ? 2 : 1;
    if (count < least || (command->attachment != ATTACHMENT_NONE && count > 2) ||
        (job->command == COMMAND_PLAY && count > 1))
        scope_fail(scope, NOWHERE, "%s takes %s", command->description.name,
                   command->description.arguments);
    if (job->options.from && count > 1 &&
        strcmp(ARRAY_LAST(job->inputs).name, job->options.from) == 0)
        return count - 1;
    return command->attachment == ATTACHMENT_NONE ? count : 1;
}

/* Takes over the run's scope, for as long as the game lasts. */
static void begin_playing(struct call *call, const struct loaded_input *input, size_t threads)
{
    gadgetry_job *job = call->job;
    if (input->entries.count > 1 && !job->options.index.given)
        scope_fail(call->scope, NOWHERE, "%s holds %zu puzzles; choose one with --index, from 0",
                   input->source.name, input->entries.count);
    struct playing *playing = playing_new(call->scope, &job->options, input, threads);
    if (job->play_scope)
        scope_close(job->play_scope);
    job->play_scope = call->scope;
    call->scope = NULL;
    call->status = playing_take(playing, NULL, call->receiver, call->user);
    job->playing = playing_has_begun(playing) ? playing : NULL;
}

static void run_job(struct scope *outer, void *argument)
{
    struct call *call = argument;
    gadgetry_job *job = call->job;
    const struct options *options = &job->options;
    struct scope *scope = call->scope = scope_open(outer);
    options_check(scope, options, job->command);
    if (options->list) {
        struct buffer table = {.scope = scope};
        write_reductions(&table, options->json);
        if (call->receiver)
            call->receiver(&(gadgetry_result){GADGETRY_OK, buffer_string(&table), ""}, call->user);
        return;
    }
    struct run run = {{job->command, options, &job->budget},
                      .input_count = check_operands(scope, job)};
    job->budget.seconds = options->time;
    job->budget.memory = options->memory.given
                             ? (size_t)MIN(options->memory.value << 20, SIZE_MAX / 2)
                             : default_memory_limit();
    if (options->quiet)
        job->budget.progress = NULL;

    run.inputs = NEW(scope, struct loaded_input, run.input_count);
    run.first_item = NEW(scope, size_t, run.input_count + 1);
    for (size_t i = 0; i < run.input_count; i++) {
        const struct loaded_input *input = &run.inputs[i];
        input_load(scope, options, &job->inputs.items[i], &run.inputs[i]);
        bool one = input->failure.kind != FAILURE_NONE || options->index.given;
        run.first_item[i + 1] = run.first_item[i] + (one ? 1 : input->entries.count);
    }
    struct loaded_attachment attachment;
    if (run.input_count < job->inputs.count || options->from) {
        struct input from = {options->from, options->from};
        attachment_load(scope,
                        run.input_count < job->inputs.count ? &ARRAY_LAST(job->inputs) : &from,
                        &attachment);
        run.common.attachment = &attachment;
    }

    size_t items = run.common.item_count = run.first_item[run.input_count];
    size_t threads = options->threads.given ? (size_t)options->threads.value : core_count();
    if (job->command == COMMAND_PLAY) {
        begin_playing(call, run.inputs, threads);
        return;
    }
    const struct puzzle_type *first_type = input_first_type(run.inputs);
    bool in_turn = job->command == COMMAND_SOLVE && first_type && first_type->uses_all_threads;
    run.common.threads = in_turn ? threads : MAX(threads / items, 1);
    job->task.exempt = true;
    call->status =
        batch_run(scope, (struct batch_plan){items, in_turn ? 1 : MIN(threads, items), answer_item,
                                             &run, call->receiver, call->user});
}

gadgetry_status gadgetry_job_run(gadgetry_job *job, gadgetry_receiver *receiver, void *user)
{
    struct call call = {job, .receiver = receiver, .user = user};
    gadgetry_status status = guarded(run_job, &call);
    if (call.scope)
        scope_close(call.scope);
    job->task.exempt = false;
    return status;
}

static void play_line(struct scope *scope, void *argument)
{
    struct call *call = argument;
    if (!call->job->playing)
        scope_fail(scope, NOWHERE, "no game is in progress; run a job of \"play\" first");
    call->status = playing_take(call->job->playing, call->value, call->receiver, call->user);
}

gadgetry_status gadgetry_job_play(gadgetry_job *job, const char *line, gadgetry_receiver *receiver,
                                  void *user)
{
    return guarded(play_line,
                   &(struct call){job, .value = line, .receiver = receiver, .user = user});
}
