#include "api/commands/generate.h"

#include <inttypes.h>

#include "api/batch/batch.h"
#include "base/runtime/threads.h"

/* In a deck, a candidate that is passed over spoils the rest of its batch, so those are short. */
enum { DECK_ITEMS_A_THREAD = 4 };

struct generating {
    struct supply *supply;
    struct budget *budget;
    struct outlet outlet;
    struct supply start; /* as it stood before the batch in hand; only its counts are read */
    uint64_t first_item; /* of that batch, among this shard's candidates */

    /* For `receive`. */
    struct puzzle_id id, kin;
    bool is_taken, is_out_of_step, has_stopped, is_late;
    double taken_at;
    gadgetry_status status; /* of the result that stopped the run */
};

struct making {
    const struct generating *generating;
    uint64_t index;
    struct buffer puzzle, solution;
    char standing[STANDING_SIZE];
    struct puzzle_id id, kin;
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
                  making->index == 0 || !in_batch);
    buffer_escape_controls(&making->puzzle);
    making->id = problem_id(scope, problem);
    making->kin = supply_kin(making->generating->supply, scope, problem, making->id);
    if (!options->solutions)
        return;
    char digits[GADGETRY_ID_SIZE];
    json_t *answer =
        json_owned(scope, json_pack("{s:s,s:s,s:s,s:s}", "type", generation.type->description.name,
                                    "id", puzzle_id_write(making->id, digits).start, "grade",
                                    DIFFICULTY_NAMES[generation.grade], "status", "solved"));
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
    uint64_t index =
        supply_number(&generating->start, generating->first_item, item) * shard_count(options) +
        options->shard.index;
    struct making making = {generating, index, {&scope}, {&scope}};
    if (scope_try(&scope, make, &making)) {
        gadgetry_result result = {
            GADGETRY_OK,      buffer_string(&making.puzzle), "", .has_id = true, .id = making.id,
            .kin = making.kin};
        batch_deliver(batch, item, &result);
        result.output = buffer_string(&making.solution);
        result.channel = GADGETRY_SOLUTIONS;
        if (options->solutions)
            batch_deliver(batch, item, &result);
    } else {
        char message[2 * FAILURE_MESSAGE_SIZE + FAILURE_FILE_SIZE];
        bool is_limit = failure_is_limit(&task.failure),
             has_standing = is_limit && *making.standing;
        if (is_limit)
            snprintf(message, sizeof message,
                     "gadgetry: puzzle %" PRIu64 " was not made: %s%s%s%s\n",
                     options->deck ? index % generating->supply->wanted : index,
                     task.failure.message, has_standing ? " (" : "", making.standing,
                     has_standing ? "); the request may be impossible" : "");
        else if (*task.failure.file && strcmp(task.failure.file, "generate") != 0)
            snprintf(message, sizeof message, "%s:%zu:%zu: %s\n", task.failure.file,
                     task.failure.line, task.failure.column, task.failure.message);
        else
            snprintf(message, sizeof message, "gadgetry: %s\n", task.failure.message);
        batch_deliver(
            batch, item,
            &(gadgetry_result){is_limit ? GADGETRY_UNKNOWN : GADGETRY_ERROR, "", message});
    }
    scope_clear(&scope);
    task_end(&task);
}

static void offer(struct scope *scope, void *argument)
{
    (void)scope;
    struct generating *generating = argument;
    generating->is_taken = supply_offer(generating->supply, generating->id, generating->kin);
}

/* Hands on the candidates that are taken, each with its answer. False if the run must stop. */
static bool sift(struct generating *generating, gadgetry_result result)
{
    struct supply *supply = generating->supply;
    if (generating->is_out_of_step)
        return true;
    generating->id = result.id;
    generating->kin = result.kin;
    if (result.has_id && result.channel == GADGETRY_OUTPUT &&
        !scope_try(supply->ids.scope, offer, generating))
        result = (gadgetry_result){GADGETRY_UNKNOWN, "", "gadgetry: out of memory\n"};
    generating->status = result.status;
    if (result.status != GADGETRY_OK) {
        deliver(generating->outlet, result);
        return false;
    }
    if (!generating->is_taken) {
        generating->is_out_of_step = supply->pattern.options->deck;
        generating->is_late = clock_seconds() - generating->taken_at > generating->budget->seconds;
        return !generating->is_late;
    }
    result.item = (size_t)supply->taken - 1;
    /* No blank line has to part the first puzzle from a candidate that was passed over. */
    if (result.item == 0 && supply->pattern.options->shard.index == 0 && *result.output == '\n')
        result.output++;
    bool wants_more = deliver(generating->outlet, result);
    generating->taken_at = clock_seconds();
    return wants_more;
}

static int receive(const gadgetry_result *result, void *user)
{
    struct generating *generating = user;
    generating->has_stopped = !sift(generating, *result);
    return generating->has_stopped;
}

static const struct problem *read_dictionary(struct scope *scope, const struct options *options,
                                             const struct puzzle_type *type,
                                             const struct loaded_input *input)
{
    struct reading *reading = NEW(scope, struct reading, 1);
    struct options *quiet = scope_copy(scope, options, 1, sizeof *quiet);
    quiet->quiet = true;
    *reading = (struct reading){scope, quiet};
    struct problem *problem = NEW(scope, struct problem, 1);
    problem->reading = reading;
    problem->puzzle = input_parse(input, (size_t)options->index.value, reading, &problem->type);
    if (problem->type != type)
        PUZZLE_FAIL(reading, "this is a puzzle of type %s, not a %s",
                    problem->type->description.name,
                    type->needs_dictionary ? "dictionary" : type->description.name);
    return problem;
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
    scope_open_exempt(scope);
    generating.taken_at = clock_seconds();
    /* Each batch has only candidates that are sure to be needed, so no thread works in vain. */
    while (supply->taken < supply->wanted && supply_patience(supply) && !generating.has_stopped) {
        uint64_t missing = supply->wanted - supply->taken;
        size_t items =
            (size_t)(supply->is_distinct ? MIN(missing, supply_patience(supply)) : missing);
        items = options->deck ? MIN(items, DECK_ITEMS_A_THREAD * threads) : items;
        generating.start = *supply;
        generating.is_out_of_step = false;
        batch_run(scope,
                  (struct batch_plan){
                      items, MIN(threads, items), work, &generating, {receive, &generating}});
        generating.first_item += items;
        if (generating.has_stopped && !generating.is_late)
            return generating.status;
    }
    supply_warn_of_repeats(supply, outlet);
    if (supply->taken == supply->wanted)
        return GADGETRY_OK;
    char cause[FAILURE_MESSAGE_SIZE];
    supply_describe_exhaustion(supply, cause);
    const char *message = scope_print(scope, "gadgetry: %s%s\n", cause,
                                      generating.is_late ? " within the time limit" : "");
    deliver(outlet,
            (gadgetry_result){GADGETRY_UNKNOWN, "", message, .item = (size_t)supply->taken});
    return GADGETRY_UNKNOWN;
}
