/* Running a job: loading its inputs, and handing them to whatever its command needs. */
#include <string.h>

#include "api/batch/shards.h"
#include "api/batch/worksheet.h"
#include "api/commands/census.h"
#include "api/commands/generate.h"
#include "api/idle_options.h"
#include "api/job.h"
#include "api/option_table.h"
#include "api/registry.h"
#include "api/run_puzzle.h"
#include "base/runtime/threads.h"
#include "io/digest.h"
#include "reduce/commands.h"

/* The puzzles of all the inputs, numbered in a row. */
struct run {
    struct work_item common;
    struct loaded_input *inputs;
    size_t *first_item; /* of each input, and then the total */
    size_t input_count;
    struct loaded_attachment attachment;
    const struct puzzle_type *generated;
};

static void answer_item(struct batch *batch, size_t item, void *argument)
{
    const struct run *run = argument;
    struct work_item work_item = run->common;
    size_t low = 0, high = run->input_count;
    size_t number =
        (size_t)(item * shard_count(work_item.options) + work_item.options->shard.index);
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(run->first_item[middle] <= number ? &low : &high) = middle;
    }
    work_item.input = &run->inputs[low];
    work_item.index = number - run->first_item[low] + (size_t)work_item.options->index.value;
    work_item.batch = batch;
    work_item.item = item;
    work_item.is_first = number == 0;
    answer_puzzle(&work_item);
}

static void check_operands(struct scope *scope, const gadgetry_job *job)
{
    const struct command_entry *command = &COMMANDS[job->command];
    if (job->inputs.count < command->fewest || job->inputs.count > command->most)
        scope_fail(scope, NOWHERE, "%s takes %s", command->description.name,
                   command->most ? command->description.arguments : "no file");
}

static void load_inputs(struct scope *scope, gadgetry_job *job, struct run *run)
{
    const struct options *options = &job->options;
    size_t count = job->inputs.count;
    bool ends_with_from =
        options->from && count > 1 && strcmp(ARRAY_LAST(job->inputs).name, options->from) == 0;
    *run =
        (struct run){{job->command, options, &job->budget},
                     .input_count = COMMANDS[job->command].most == 2 ? 1 : count - ends_with_from};
    run->inputs = NEW(scope, struct loaded_input, run->input_count);
    run->first_item = NEW(scope, size_t, run->input_count + 1);
    for (size_t i = 0; i < run->input_count; i++) {
        const struct loaded_input *input = &run->inputs[i];
        input_load(scope, options, &job->inputs.items[i], &run->inputs[i]);
        bool one = input->failure.kind != FAILURE_NONE || options->index.given;
        run->first_item[i + 1] = run->first_item[i] + (one ? 1 : input->entries.count);
    }
    if (run->input_count < count || options->from) {
        struct input from = {options->from, options->from, .unpacker = &job->unpacker};
        attachment_load(scope, run->input_count < count ? &ARRAY_LAST(job->inputs) : &from,
                        &run->attachment);
        run->common.attachment = &run->attachment;
    }
    run->common.item_count = run->first_item[run->input_count];
}

static void load_dictionary(struct scope *scope, const gadgetry_job *job, struct run *run)
{
    run->generated = generated_type(scope, &job->options, job->inputs.items, job->inputs.count);
    if (!run->generated->needs_dictionary)
        return;
    struct options options = job->options;
    options.type = run->generated->description.name;
    run->inputs = NEW(scope, struct loaded_input, run->input_count = 1);
    input_load(scope, &options, &job->inputs.items[1], run->inputs);
}

static gadgetry_status run_batch(struct scope *scope, struct run *run, size_t threads,
                                 gadgetry_receiver *receiver, void *user)
{
    size_t items = (size_t)shard_size(run->common.options, run->common.item_count);
    const struct puzzle_type *first_type = input_entry_type(run->inputs, run->common.options, 0);
    bool in_turn =
        run->common.command == COMMAND_SOLVE && first_type && first_type->uses_all_threads;
    run->common.threads = in_turn ? threads : MAX(threads / MAX(items, 1), 1);
    scope_open_exempt(scope);
    return batch_run(scope,
                     (struct batch_plan){items, in_turn ? 1 : MAX(MIN(threads, items), 1),
                                         answer_item, run, receiver, user,
                                         .outlasts_cancel = run->common.options->json &&
                                                            !writes_puzzles(run->common.command)});
}

static gadgetry_status run_worksheet(struct scope *scope, struct run *run, size_t threads,
                                     gadgetry_receiver *receiver, void *user)
{
    struct options options = *run->common.options;
    options.json = options.on_worksheet = true;
    run->common.options = &options;
    struct worksheet *worksheet = worksheet_new(scope, run->common.item_count, receiver, user);
    gadgetry_status status = run_batch(scope, run, threads, worksheet_receive, worksheet);
    worksheet_deliver(worksheet, scope);
    return status;
}

static gadgetry_status begin_playing(gadgetry_job *job, const struct loaded_input *input,
                                     size_t threads, gadgetry_receiver *receiver, void *user)
{
    if (input->entries.count > 1 && !job->options.index.given)
        scope_fail(job->run_scope, NOWHERE, "%s holds %zu puzzles; choose one with --index, from 0",
                   input->source.name, input->entries.count);
    struct playing *playing = playing_new(job->run_scope, &job->options, input, threads);
    gadgetry_status status = playing_take(playing, NULL, receiver, user);
    job->playing = playing_has_begun(playing) ? playing : NULL;
    return status;
}

/* Of all that a shard's results depend on. */
static uint64_t job_digest(struct scope *scope, const gadgetry_job *job, const struct run *run)
{
    uint64_t digest = digest_with(EMPTY_DIGEST, text_of(COMMANDS[job->command].description.name));
    digest = digest_with(digest, text_of(options_summary(scope, &job->options)));
    if (run->generated)
        digest = digest_with(digest, text_of(run->generated->description.name));
    for (size_t i = 0; i < run->input_count; i++)
        digest = digest_with(digest, run->inputs[i].source.text);
    return digest_with(digest, run->attachment.source.text);
}

gadgetry_status job_run(gadgetry_job *job, gadgetry_receiver *receiver, void *user)
{
    struct scope *scope = job->run_scope;
    const struct options *options = &job->options;
    options_check(scope, options, job->command);
    if (options->list) {
        struct buffer table = {.scope = scope};
        write_reductions(&table, options->json);
        if (receiver)
            receiver(&(gadgetry_result){GADGETRY_OK, buffer_string(&table), ""}, user);
        return GADGETRY_OK;
    }
    check_operands(scope, job);
    job->budget.seconds = options->time;
    job->budget.memory = options->memory.given
                             ? (size_t)MIN(options->memory.value << 20, SIZE_MAX / 2)
                             : default_memory_limit();
    if (options->quiet)
        job->budget.progress = NULL;
    size_t threads = options->threads.given ? (size_t)options->threads.value : core_count();

    struct run run = {.common.options = options};
    double start = busy_seconds();
    if (job->command == COMMAND_GENERATE)
        load_dictionary(scope, job, &run);
    else if (job->command != COMMAND_CENSUS && job->command != COMMAND_MERGE)
        load_inputs(scope, job, &run);
    const struct puzzle_type *made =
        job->command == COMMAND_CENSUS ? type_named(text_of("rush-hour")) : run.generated;
    struct idle_warning warning = {
        idle_option_messages(
            scope, (struct job_subject){job->command, options, run.inputs, run.input_count, made}),
        receiver, user};
    receiver = idle_warning_receive;
    user = &warning;
    if (job->command == COMMAND_MERGE) {
        merge_shards(scope, job->inputs.items, job->inputs.count, receiver, user);
        return GADGETRY_OK;
    }
    if (job->command == COMMAND_PLAY)
        return begin_playing(job, run.inputs, threads, receiver, user);
    if (run.common.item_count <= 1 && options->count.value <= 1)
        budget_deduct(&job->budget, busy_seconds() - start);
    if (job->command == COMMAND_RENDER && run.common.item_count > 1 && !options->json)
        return run_worksheet(scope, &run, threads, receiver, user);
    struct receipt_writer *receipt_writer = NULL;
    if (options->shard.count) {
        receipt_writer = receipt_writer_new(scope, options, job_digest(scope, job, &run),
                                            job->command == COMMAND_CENSUS, receiver, user);
        receiver = receipt_writer_receive;
        user = receipt_writer;
    }
    gadgetry_status status =
        job->command == COMMAND_CENSUS ? census_run(scope, options, threads, receiver, user)
        : job->command == COMMAND_GENERATE
            ? generate_run(scope, options, run.generated, run.inputs, threads, receiver, user)
            : run_batch(scope, &run, threads, receiver, user);
    /* Whatever ends a job early also cancels it. */
    if (receipt_writer && !atomic_load(&job->budget.cancelled))
        receipt_writer_deliver_receipts(receipt_writer);
    return status;
}
