/* Each side of each pair is decided by its own type's solver, with a time limit of its own. Results
 * wait until all pairs are done, since only then is it known which difference is the smallest. */
#include "api/commands/compare.h"

#include <stdlib.h>

#include "api/run_puzzle.h"
#include "play/solution.h"

enum { MOST_LISTED_PAIRS = 12 };

const char *const PAIR_SIDE_NAMES[PAIR_SIDES] = {"source", "target"};

struct pair {
    enum status answers[PAIR_SIDES]; /* solved, unsolvable, unknown or error */
    size_t size;                     /* of the two problems, in bytes of JSON */
    /* If a side has no answer: why not, and where. An error counts before a limit. The message is
     * made by one thread and freed by another, so it belongs to no scope. */
    char *message;
    struct location place;
};

struct comparison {
    const struct options *options;
    const struct loaded_input *inputs;
    struct budget *budget;
    size_t threads; /* for one pair */
    struct pair *pairs;
    size_t count;
    size_t smallest; /* of the pairs that differ, or `count` */
};

static size_t index_of(const struct comparison *comparison, size_t item)
{
    return item + (size_t)comparison->options->index.value;
}

static enum status status_of(const struct pair *pair)
{
    if (pair->answers[SOURCE] == STATUS_ERROR || pair->answers[TARGET] == STATUS_ERROR)
        return STATUS_ERROR;
    if (pair->answers[SOURCE] == STATUS_UNKNOWN || pair->answers[TARGET] == STATUS_UNKNOWN)
        return STATUS_UNKNOWN;
    return pair->answers[SOURCE] == pair->answers[TARGET] ? STATUS_VALID : STATUS_INVALID;
}

/* ---- Deciding ---- */

struct deciding {
    const struct comparison *comparison;
    size_t item;
    int side;
    struct buffer warnings;
};

static void decide(struct scope *scope, void *argument)
{
    struct deciding *deciding = argument;
    const struct comparison *comparison = deciding->comparison;
    struct pair *pair = &comparison->pairs[deciding->item];
    struct reading reading = {scope, comparison->options, .messages = &deciding->warnings};
    struct report report = {scope, .headline.scope = scope, .body.scope = scope};
    struct request request = {scope, comparison->options, .reading = &reading,
                              .threads = comparison->threads, .report = &report};
    if (atomic_load(&comparison->budget->cancelled))
        scope_stop(scope, FAILURE_CANCELLED);
    request.puzzle = input_parse(&comparison->inputs[deciding->side],
                                 index_of(comparison, deciding->item), &reading, &request.type);
    struct scope *scratch = scope_open(scope);
    struct buffer json = {.scope = scratch};
    json_write(&json, problem_rules_json(scratch, problem_of(&request)));
    pair->size += json.bytes.count;
    scope_close(scratch);
    const void *solution = solution_decide(&request, problem_of(&request));
    bool is_yes = is_game(request.type) ? ((const struct game_solution *)solution)->winner == 1
                                        : solution != NULL;
    pair->answers[deciding->side] = is_yes ? STATUS_SOLVED : STATUS_UNSOLVABLE;
}

static void note_failure(struct pair *pair, const struct failure *failure, const char *file)
{
    free(pair->message);
    size_t size = strlen(failure->message) + 1;
    if ((pair->message = malloc(size)) != NULL)
        memcpy(pair->message, failure->message, size);
    pair->place = failure_place(failure, file);
    pair->place.file = file;
}

static const char *message_of(const struct pair *pair)
{
    return pair->message ? pair->message : "out of memory";
}

static void free_messages(void *argument)
{
    const struct comparison *comparison = argument;
    for (size_t i = 0; i < comparison->count; i++)
        free(comparison->pairs[i].message);
}

static void decide_pair(struct batch *batch, size_t item, void *argument)
{
    const struct comparison *comparison = argument;
    struct pair *pair = &comparison->pairs[item];
    for (int side = SOURCE; side < PAIR_SIDES; side++) {
        struct task task;
        task_begin(&task, comparison->budget);
        struct scope scope = {.task = &task};
        struct deciding deciding = {comparison, item, side, {&scope}};
        if (!scope_try(&scope, decide, &deciding)) {
            if (status_of(pair) != STATUS_ERROR)
                note_failure(pair, &task.failure, comparison->inputs[side].source.name);
            pair->answers[side] = failure_is_limit(&task.failure) ? STATUS_UNKNOWN : STATUS_ERROR;
        }
        if (deciding.warnings.bytes.count)
            batch_deliver(batch, item,
                          &(gadgetry_result){GADGETRY_OK, "", buffer_string(&deciding.warnings)});
        scope_clear(&scope);
        task_end(&task);
    }
}

/* ---- Reporting ---- */

static void report_smallest(const struct comparison *comparison, struct report *report)
{
    const struct pair *pair = &comparison->pairs[comparison->smallest];
    int solvable = pair->answers[SOURCE] == STATUS_SOLVED ? SOURCE : TARGET;
    report_flag(report, "smallest", true);
    report_difference(&(struct request){report->scope, comparison->options,
                                        .threads = comparison->threads, .report = report},
                      comparison->inputs, index_of(comparison, comparison->smallest), solvable);
}

static void report_pair(const struct comparison *comparison, size_t item, struct report *report,
                        struct buffer *messages)
{
    const struct pair *pair = &comparison->pairs[item];
    enum status status = report->status = status_of(pair);
    report_number(report, "index", (int64_t)index_of(comparison, item));
    report_string(report, "status", text_of(STATUSES[status].name));
    if (status == STATUS_VALID || status == STATUS_INVALID)
        report_flag(report, "agree", status == STATUS_VALID);
    for (int side = SOURCE; side < PAIR_SIDES; side++)
        report_string(report, scope_print(report->scope, "%s_answer", PAIR_SIDE_NAMES[side]),
                      text_of(pair->answers[side] == STATUS_SOLVED       ? "yes"
                              : pair->answers[side] == STATUS_UNSOLVABLE ? "no"
                                                                         : "unknown"));
    if (status == STATUS_UNKNOWN || status == STATUS_ERROR)
        report_string(report, "message", text_of(message_of(pair)));
    if (status == STATUS_ERROR) {
        struct location where = pair->place;
        write_located(messages, where, message_of(pair));
        report_string(report, "file", text_of(where.file));
        report_number(report, "line", (int64_t)where.line);
        report_number(report, "column", (int64_t)where.column);
    }
    if (item == comparison->smallest && report_is_json(report))
        report_smallest(comparison, report);
}

static size_t count_with(const struct comparison *comparison, enum status status)
{
    size_t count = 0;
    for (size_t i = 0; i < comparison->count; i++)
        count += status_of(&comparison->pairs[i]) == status;
    return count;
}

static void list_pairs(const struct comparison *comparison, struct report *report,
                       enum status status, const char *one, const char *several)
{
    size_t count = count_with(comparison, status), listed = 0;
    if (count == 0)
        return;
    report_print(report, "%zu of %zu pair%s %s:", count, comparison->count,
                 plural(comparison->count), count == 1 ? one : several);
    const struct pair *last = comparison->pairs;
    for (size_t i = 0; i < comparison->count && listed < MOST_LISTED_PAIRS; i++) {
        if (status_of(&comparison->pairs[i]) != status)
            continue;
        report_print(report, " #%zu", index_of(comparison, i));
        last = &comparison->pairs[i];
        listed++;
    }
    report_print(report, "%s", listed < count ? " ..." : "");
    if (status == STATUS_UNKNOWN)
        report_print(report, " (%s)", message_of(last));
    report_print(report, "\n");
}

static enum status overall_status(const struct comparison *comparison)
{
    return count_with(comparison, STATUS_ERROR)     ? STATUS_ERROR
           : count_with(comparison, STATUS_INVALID) ? STATUS_INVALID
           : count_with(comparison, STATUS_UNKNOWN) ? STATUS_UNKNOWN
                                                    : STATUS_VALID;
}

/* A mapping to one fixed problem passes a list with only one answer, so both are counted. */
static void report_summary(const struct comparison *comparison, struct report *report)
{
    size_t agreeing = count_with(comparison, STATUS_VALID), yes = 0;
    for (size_t i = 0; i < comparison->count; i++)
        yes += status_of(&comparison->pairs[i]) == STATUS_VALID &&
               comparison->pairs[i].answers[SOURCE] == STATUS_SOLVED;
    /* Each error has been a result already, with its message. */
    report->status =
        count_with(comparison, STATUS_ERROR) ? STATUS_WRITTEN : overall_status(comparison);
    if (agreeing)
        report_print(report, "%zu of %zu pair%s agree%s: %zu on yes, and %zu on no\n", agreeing,
                     comparison->count, plural(comparison->count), agreeing == 1 ? "s" : "", yes,
                     agreeing - yes);
    list_pairs(comparison, report, STATUS_INVALID, "differs", "differ");
    list_pairs(comparison, report, STATUS_UNKNOWN, "is unknown", "are unknown");
    list_pairs(comparison, report, STATUS_ERROR, "has an error", "have errors");
    if (comparison->smallest == comparison->count)
        return;
    report_print(report, "The smallest that differs is #%zu.\n",
                 index_of(comparison, comparison->smallest));
    report_smallest(comparison, report);
}

/* Delivers a pair's result or, for the item after the last, the summary. False if the receiver
 * wants no more. */
static bool send(struct scope *outer, const struct comparison *comparison, size_t item,
                 struct outlet outlet)
{
    struct scope *scope = scope_open(outer);
    struct report report = {scope, .headline.scope = scope, .body.scope = scope};
    struct buffer messages = {.scope = scope};
    report.members = comparison->options->json ? json_owned(scope, json_object()) : NULL;
    if (item == comparison->count)
        report_summary(comparison, &report);
    else
        report_pair(comparison, item, &report, &messages);
    if (report_is_json(&report)) {
        json_write(&report.body, report.members);
        buffer_add_string(&report.body, "\n");
    }
    buffer_escape_controls(&report.body);
    bool wants_more =
        report.body.bytes.count + messages.bytes.count == 0 ||
        deliver(outlet, (gadgetry_result){STATUSES[report.status].code, buffer_string(&report.body),
                                          buffer_string(&messages), .item = item});
    scope_close(scope);
    return wants_more;
}

static size_t count_pairs(struct scope *scope, const struct options *options,
                          const struct loaded_input inputs[PAIR_SIDES])
{
    size_t sources = inputs[SOURCE].entries.count, targets = inputs[TARGET].entries.count;
    /* Parsing the first entry tells why a file could not be loaded. */
    if (inputs[SOURCE].failure.kind != FAILURE_NONE || inputs[TARGET].failure.kind != FAILURE_NONE)
        return 1;
    if (sources != targets)
        scope_fail(scope, NOWHERE,
                   "%s holds %zu problem%s, but %s holds %zu; each source needs one target",
                   inputs[SOURCE].source.name, sources, plural(sources), inputs[TARGET].source.name,
                   targets);
    return options->index.given ? 1 : sources;
}

gadgetry_status compare_run(struct scope *scope, const struct options *options,
                            const struct loaded_input inputs[PAIR_SIDES], size_t threads,
                            struct outlet outlet)
{
    size_t count = count_pairs(scope, options, inputs);
    struct pair *pairs = NEW(scope, struct pair, count);
    struct comparison *comparison = NEW(scope, struct comparison, 1);
    *comparison = (struct comparison){
        options, inputs, scope->task->budget, MAX(threads / count, 1), pairs, count, count};
    scope_defer(scope, free_messages, comparison);
    scope_open_exempt(scope);
    batch_run(scope, (struct batch_plan){count, MIN(threads, count), decide_pair, comparison,
                                         outlet, .outlasts_cancel = true});
    for (size_t i = 0; i < count; i++)
        if (status_of(&pairs[i]) == STATUS_INVALID &&
            (comparison->smallest == count || pairs[i].size < pairs[comparison->smallest].size))
            comparison->smallest = i;
    for (size_t item = 0; item < count + !options->json; item++)
        if (!send(scope, comparison, item, outlet))
            return GADGETRY_UNKNOWN;
    return STATUSES[overall_status(comparison)].code;
}
