#include "api/commands/generate.h"

#include <inttypes.h>

#include "api/batch/batch.h"

struct generating {
    struct supply *supply;
    struct budget *budget;
    struct outlet outlet;
};

struct making {
    const struct generating *generating;
    uint64_t index;
    struct buffer puzzle, solution;
    char standing[STANDING_SIZE];
};

static void make(struct scope *scope, void *argument)
{
    struct making *making = argument;
    struct generation generation =
        supply_candidate(making->generating->supply, scope, making->index, making->standing);
    const struct options *options = generation.options;
    struct problem problem =
        problem_from_json(scope, generation.type, "generate", generation.puzzle);
    bool in_batch = options->count.value > 1;
    write_problem(scope, &making->puzzle, problem, usual_format(problem, options, in_batch),
                  making->index == 0);
    buffer_escape_controls(&making->puzzle);
    if (!options->solutions)
        return;
    json_t *answer =
        json_owned(scope, json_pack("{s:s,s:s}", "type", generation.type->description.name,
                                    "status", "solved"));
    if (json_object_update(answer, json_object_size(generation.answer)
                                       ? generation.answer
                                       : solve_generated(&generation, scope)) != 0)
        scope_stop(scope, FAILURE_MEMORY);
    json_write(&making->solution, answer);
    buffer_add_string(&making->solution, "\n");
    buffer_escape_controls(&making->solution);
}

static void work(struct batch *batch, size_t item, void *argument)
{
    const struct generating *generating = argument;
    const struct options *options = generating->supply->pattern.options;
    struct task task;
    task_begin(&task, generating->budget);
    struct scope scope = {.task = &task};
    struct making making = {
        generating, item * shard_count(options) + options->shard.index, {&scope}, {&scope}};
    if (scope_try(&scope, make, &making)) {
        batch_deliver(batch, item,
                      &(gadgetry_result){GADGETRY_OK, buffer_string(&making.puzzle), ""});
        if (options->solutions)
            batch_deliver(batch, item,
                          &(gadgetry_result){GADGETRY_OK, buffer_string(&making.solution), "",
                                             GADGETRY_SOLUTIONS});
    } else {
        char message[2 * FAILURE_MESSAGE_SIZE];
        bool is_limit = failure_is_limit(&task.failure),
             has_standing = is_limit && *making.standing;
        if (is_limit)
            snprintf(message, sizeof message,
                     "gadgetry: puzzle %" PRIu64 " was not made: %s%s%s%s\n", making.index,
                     task.failure.message, has_standing ? " (" : "", making.standing,
                     has_standing ? "); the request may be impossible" : "");
        else
            snprintf(message, sizeof message, "gadgetry: %s\n", task.failure.message);
        batch_deliver(
            batch, item,
            &(gadgetry_result){is_limit ? GADGETRY_UNKNOWN : GADGETRY_ERROR, "", message});
    }
    scope_clear(&scope);
    task_end(&task);
}

static int receive(const gadgetry_result *result, void *user)
{
    const struct generating *generating = user;
    return !deliver(generating->outlet, *result) || result->status != GADGETRY_OK;
}

static const void *read_dictionary(struct scope *scope, const struct options *options,
                                   const struct puzzle_type *type, const struct loaded_input *input)
{
    struct reading *reading = NEW(scope, struct reading, 1);
    struct options *quiet = scope_copy(scope, options, 1, sizeof *quiet);
    quiet->quiet = true;
    *reading = (struct reading){scope, quiet};
    const struct puzzle_type *found;
    const void *dictionary = input_parse(input, (size_t)options->index.value, reading, &found);
    if (found != type)
        PUZZLE_FAIL(reading, "this is a puzzle of type %s, not a dictionary",
                    found->description.name);
    return dictionary;
}

gadgetry_status generate_run(struct scope *scope, struct supply *supply,
                             const struct loaded_input *dictionary, size_t threads,
                             struct outlet outlet)
{
    struct generating generating = {supply, scope->task->budget, outlet};
    struct generation *pattern = &supply->pattern;
    const struct options *options = pattern->options;
    double start = busy_seconds();
    if (dictionary)
        pattern->dictionary = read_dictionary(scope, options, pattern->type, dictionary);
    if (options->count.value <= 1)
        budget_deduct(generating.budget, busy_seconds() - start);
    if (options->time == 0)
        generating.budget->seconds = SUPPLY_SECONDS;
    size_t items = (size_t)supply->wanted;
    scope_open_exempt(scope);
    return batch_run(
        scope, (struct batch_plan){
                   items, MAX(MIN(threads, items), 1), work, &generating, {receive, &generating}});
}
