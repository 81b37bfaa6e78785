/* Running a job: loading its inputs, and handing them to whatever its command needs. */
#include <string.h>

#include "api/batch/receipt.h"
#include "api/batch/worksheet.h"
#include "api/commands/census.h"
#include "api/commands/compare.h"
#include "api/commands/generate.h"
#include "api/commands/merge.h"
#include "api/idle_options.h"
#include "api/job.h"
#include "api/option_table.h"
#include "api/run_puzzle.h"
#include "base/containers/sorted_set.h"
#include "base/runtime/threads.h"
#include "io/digest.h"
#include "puzzles/rush/type.h"
#include "reduce/commands.h"

struct run {
    gadgetry_job *job;
    size_t threads;
    double start; /* busy_seconds() before anything was loaded */
    struct outlet outlet;

    /* The puzzles of all the inputs, numbered in a row. */
    struct work_item common;
    struct loaded_input *inputs;
    size_t *first_item; /* of each input, and then the total */
    size_t input_count;
    const struct puzzle_type *made; /* by `generate` or `census` */
    struct supply supply;           /* for `generate` */
};

static void answer_item(struct batch *batch, size_t item, void *argument)
{
    const struct run *run = argument;
    struct work_item work_item = run->common;
    size_t input;
    size_t number =
        (size_t)(item * shard_count(work_item.options) + work_item.options->shard.index);
    BINARY_SEARCH(input, 0, run->input_count, run->first_item[input + 1] > number);
    work_item.input = &run->inputs[input];
    work_item.index = number - run->first_item[input] + (size_t)work_item.options->index.value;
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

static void load_inputs(struct scope *scope, struct run *run)
{
    gadgetry_job *job = run->job;
    const struct options *options = &job->options;
    size_t count = job->inputs.count;
    bool ends_with_from =
        options->from && count > 1 && strcmp(ARRAY_LAST(job->inputs).name, options->from) == 0;
    bool has_one_input = job->command == COMMAND_VERIFY ||
                         (COMMANDS[job->command].most == 2 && job->command != COMMAND_COMPARE);
    run->input_count = has_one_input ? 1 : count - ends_with_from;
    run->inputs = NEW(scope, struct loaded_input, run->input_count);
    run->first_item = NEW(scope, size_t, run->input_count + 1);
    for (size_t i = 0; i < run->input_count; i++) {
        const struct loaded_input *input = &run->inputs[i];
        input_load(scope, options, &job->inputs.items[i], &run->inputs[i]);
        bool one = input->failure.kind != FAILURE_NONE || options->index.given;
        run->first_item[i + 1] = run->first_item[i] + (one ? 1 : input->entries.count);
    }
    struct input from = {options->from, options->from, .unpacker = &job->unpacker};
    size_t attached = MAX(count - run->input_count, (size_t)(options->from != NULL));
    struct loaded_attachment *attachments = NEW(scope, struct loaded_attachment, attached);
    for (size_t i = 0; i < attached; i++) {
        attachment_load(scope,
                        run->input_count < count ? &job->inputs.items[run->input_count + i] : &from,
                        &attachments[i]);
        if (job->command == COMMAND_VERIFY)
            attachment_split_arrays(scope, &attachments[i]);
    }
    run->common.attachments = attachments;
    run->common.attachment_count = attached;
    run->common.item_count = run->first_item[run->input_count];
}

static void load_supply(struct scope *scope, struct run *run)
{
    const gadgetry_job *job = run->job;
    run->made =
        generated_type(scope, &job->options, job->inputs.items[0].name, job->inputs.count > 1);
    run->supply = supply_make(scope, &job->options, run->made, &job->unpacker);
    const char *from = job->options.from;
    bool has_operand = job->inputs.count > 1;
    if (has_operand && !run->made->needs_dictionary &&
        (!from || strcmp(job->inputs.items[1].name, from) != 0))
        scope_fail(scope, NOWHERE, "generate %s takes no file, except after --from or --theme",
                   run->made->description.name);
    if (!has_operand && !from)
        return;
    struct options options = job->options;
    options.type = run->made->needs_dictionary ? run->made->description.name : options.type;
    run->inputs = NEW(scope, struct loaded_input, run->input_count = 1);
    input_load(scope, &options,
               has_operand ? &job->inputs.items[1]
                           : &(struct input){from, from, .unpacker = &job->unpacker},
               run->inputs);
    if (from && run->inputs->entries.count > 1 && !options.index.given)
        scope_fail(scope, NOWHERE, "%s holds %zu puzzles; choose one with --index, from 0", from,
                   run->inputs->entries.count);
}

/* The time that a lone puzzle's files took to read counts as its own. */
static void charge_for_loading(struct run *run)
{
    if (run->common.item_count <= 1 && run->job->options.count.value <= 1)
        budget_deduct(&run->job->budget, busy_seconds() - run->start);
}

static gadgetry_status run_batch(struct scope *scope, struct run *run)
{
    const struct options *options = run->common.options;
    size_t items = (size_t)shard_size(options, run->common.item_count);
    if (run->common.item_count > 1 && (options->proof || options->competition))
        scope_fail(scope, NOWHERE,
                   "--%s is for one puzzle, and there are %zu; choose one with --index",
                   options->proof ? "proof" : "competition", run->common.item_count);
    const struct puzzle_type *first_type = input_entry_type(run->inputs, options, 0);
    bool in_turn =
        run->common.command == COMMAND_SOLVE && first_type && first_type->uses_all_threads;
    run->common.threads = in_turn ? run->threads : MAX(run->threads / MAX(items, 1), 1);
    charge_for_loading(run);
    scope_open_exempt(scope);
    return batch_run(scope,
                     (struct batch_plan){items, in_turn ? 1 : MAX(MIN(run->threads, items), 1),
                                         answer_item, run, run->outlet,
                                         .outlasts_cancel = options->json &&
                                                            !writes_puzzles(run->common.command)});
}

/* Several puzzles, or any for paper, are drawn on a worksheet. */
static gadgetry_status run_render(struct scope *scope, struct run *run)
{
    struct options options = *run->common.options;
    if (options.json || (run->common.item_count <= 1 && !options.paper && !wants_pdf(&options)))
        return run_batch(scope, run);
    options.json = options.on_worksheet = true;
    struct run pictures = *run;
    pictures.common.options = &options;
    struct worksheet *worksheet = worksheet_new(scope, run->common.item_count, run->outlet);
    pictures.outlet = (struct outlet){worksheet_receive, worksheet};
    gadgetry_status status = run_batch(scope, &pictures);
    worksheet_deliver(worksheet, scope, &options);
    return status;
}

static gadgetry_status run_play(struct scope *scope, struct run *run)
{
    const struct loaded_input *input = run->inputs;
    if (input->entries.count > 1 && !run->job->options.index.given)
        scope_fail(scope, NOWHERE, "%s holds %zu puzzles; choose one with --index, from 0",
                   input->source.name, input->entries.count);
    struct playing *playing = playing_new(scope, &run->job->options, input, run->threads);
    gadgetry_status status = playing_take(playing, NULL, run->outlet);
    run->job->playing = playing_has_begun(playing) ? playing : NULL;
    return status;
}

static gadgetry_status run_generate(struct scope *scope, struct run *run)
{
    charge_for_loading(run);
    return generate_run(scope, &run->supply, run->inputs, run->threads, run->outlet);
}

static gadgetry_status run_compare(struct scope *scope, struct run *run)
{
    return compare_run(scope, &run->job->options, run->inputs, run->threads, run->outlet);
}

static gadgetry_status run_census(struct scope *scope, struct run *run)
{
    return census_run(scope, &run->job->options, run->threads, run->outlet);
}

static gadgetry_status run_merge(struct scope *scope, struct run *run)
{
    return merge_run(scope, &run->job->options, run->job->inputs.items, run->job->inputs.count,
                     run->outlet);
}

struct runner {
    void (*load)(struct scope *scope, struct run *run); /* null if `run` opens its own files */
    gadgetry_status (*run)(struct scope *scope, struct run *run);
    const struct puzzle_type *makes; /* if it is always the one type */
    bool sorts_rows;                 /* so shards are merged by sorting, and not by taking turns */
};

static const struct runner EACH_PUZZLE = {.load = load_inputs, .run = run_batch};

/* The commands that do something other than answer each puzzle. */
static const struct runner RUNNERS[COMMAND_TOTAL] = {
    [COMMAND_GENERATE] = {.load = load_supply, .run = run_generate},
    [COMMAND_PLAY] = {.load = load_inputs, .run = run_play},
    [COMMAND_RENDER] = {.load = load_inputs, .run = run_render},
    [COMMAND_CENSUS] = {.run = run_census, .makes = &RUSH_TYPE, .sorts_rows = true},
    [COMMAND_MERGE] = {.run = run_merge},
    [COMMAND_COMPARE] = {.load = load_inputs, .run = run_compare},
};

/* Of all that a shard's results depend on. */
static uint64_t job_digest(struct scope *scope, const gadgetry_job *job, const struct run *run)
{
    uint64_t digest = digest_with(EMPTY_DIGEST, text_of(COMMANDS[job->command].description.name));
    digest = digest_with(digest, text_of(options_summary(scope, &job->options)));
    if (run->made && job->command == COMMAND_GENERATE)
        digest = digest_with(digest, text_of(run->made->description.name));
    for (size_t i = 0; i < run->input_count; i++)
        digest = digest_with(digest, run->inputs[i].source.text);
    for (size_t i = 0; run->common.attachments && i < run->common.attachment_count; i++)
        digest = digest_with(digest, run->common.attachments[i].source.text);
    if (run->supply.pattern.theme)
        digest = digest_with(digest, run->supply.pattern.theme->text);
    return digest ^ run->supply.salt;
}

gadgetry_status job_run(gadgetry_job *job, struct outlet outlet)
{
    struct scope *scope = job->run_scope;
    const struct options *options = &job->options;
    options_check(scope, options, job->command);
    if (options->list) {
        struct buffer table = {.scope = scope};
        write_reductions(&table, options->json);
        deliver(outlet, (gadgetry_result){GADGETRY_OK, buffer_string(&table), ""});
        return GADGETRY_OK;
    }
    check_operands(scope, job);
    job->budget.seconds = options->time;
    job->budget.memory = options->memory.given
                             ? (size_t)MIN(options->memory.value << 20, SIZE_MAX / 2)
                             : default_memory_limit();
    if (options->quiet)
        job->budget.progress = NULL;

    struct idle_warning warning = {.outlet = outlet};
    struct run run = {
        .job = job,
        .threads = options->threads.given ? (size_t)options->threads.value : core_count(),
        .start = busy_seconds(),
        .outlet = {idle_warning_receive, &warning},
        .common = {job->command, options, &job->budget},
    };
    const struct runner *runner = RUNNERS[job->command].run ? &RUNNERS[job->command] : &EACH_PUZZLE;
    run.made = runner->makes;
    if (runner->load)
        runner->load(scope, &run);
    warning.messages = idle_option_messages(
        scope, (struct job_subject){job->command, options, run.inputs, run.input_count, run.made});
    if (!options->shard.count)
        return runner->run(scope, &run);

    struct receipt heading = {
        .job = job_digest(scope, job, &run),
        .is_sorted = runner->sorts_rows,
        .distinct = run.supply.is_distinct ? MAX(options->count.value, 1) : 0,
    };
    struct receipt_writer *writer = receipt_writer_new(scope, options, heading, run.outlet);
    run.outlet = (struct outlet){receipt_writer_receive, writer};
    gadgetry_status status = runner->run(scope, &run);
    /* Whatever ends a job early also cancels it. */
    if (!atomic_load(&job->budget.cancelled))
        receipt_writer_deliver_receipts(writer);
    return status;
}
