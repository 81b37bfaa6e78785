#include "api/run_puzzle.h"

#include <string.h>

#include "api/commands/competition.h"
#include "api/commands/ranking.h"
#include "api/commands/render.h"
#include "api/option_table.h"
#include "base/runtime/threads.h"
#include "framework/stats.h"
#include "play/puzzle_id.h"
#include "play/verdict.h"
#include "reduce/commands.h"
#include "reduce/proof.h"

const struct status_entry STATUSES[] = {
    [STATUS_SOLVED] = {"solved", GADGETRY_OK, COLOUR_GOOD},
    [STATUS_UNSOLVABLE] = {"unsolvable", GADGETRY_NO, COLOUR_BAD},
    [STATUS_UNKNOWN] = {"unknown", GADGETRY_UNKNOWN, COLOUR_DOUBTFUL},
    [STATUS_ERROR] = {"error", GADGETRY_ERROR},
    [STATUS_VALID] = {"valid", GADGETRY_OK, COLOUR_GOOD},
    [STATUS_INVALID] = {"invalid", GADGETRY_NO, COLOUR_BAD},
    [STATUS_WRITTEN] = {"", GADGETRY_OK},
};

struct answering {
    const struct work_item *work_item;
    const struct puzzle_type *type;
    struct reading reading;
    struct report report;
    struct buffer output, messages;
    bool is_cancelled;
    struct scope *work; /* what the command itself allocates */
    struct request request;
    struct attached_answer answer; /* that `verify` is judging; otherwise zero */
    bool has_several_answers;
    bool may_retry; /* if memory runs out; so it has sent nothing yet */
    bool is_out_of_memory;
};

static void format_json(struct answering *answering)
{
    const struct report *report = &answering->report;
    struct scope *scope = scope_open(report->scope);
    json_t *object = json_owned(scope, json_object());
    json_put(scope, object, "file", json_string(answering->work_item->input->source.name));
    json_put(scope, object, "index", json_integer((json_int_t)answering->work_item->index));
    if (answering->type)
        json_put(scope, object, "type", json_string(answering->type->description.name));
    if (!text_is_empty(answering->reading.labels.name))
        json_put(scope, object, "name", json_of_text(answering->reading.labels.name));
    if (answering->answer.file) {
        json_put(scope, object, "answer_file", json_string(answering->answer.file->name));
        json_put(scope, object, "answer_index",
                 json_integer((json_int_t)answer_index(answering->answer)));
    }
    json_put(scope, object, "status", json_string(STATUSES[report->status].name));
    if (json_object_update(object, report->members) != 0)
        scope_stop(scope, FAILURE_MEMORY);
    json_write(&answering->output, object);
    buffer_add_string(&answering->output, "\n");
    scope_close(scope);
}

static void format_text(struct answering *answering)
{
    const struct work_item *work_item = answering->work_item;
    const struct report *report = &answering->report;
    struct buffer *out = &answering->output;
    bool several = work_item->item_count > 1;
    if (several) {
        buffer_add_printable(out, text_of(work_item->input->source.name));
        if (work_item->input->entries.count > 1)
            buffer_print(out, " #%zu", work_item->index);
    }
    if (!text_is_empty(answering->reading.labels.name)) {
        buffer_add_string(out, several ? " (" : "");
        buffer_add_printable(out, answering->reading.labels.name);
        buffer_add_string(out, several ? ")" : "");
    }
    buffer_add_string(out, out->bytes.count ? ": " : "");
    if (answering->has_several_answers) {
        write_answer_name(out, answering->answer);
        buffer_add_string(out, ": ");
    }
    /* "solved" would misname a count or a hint, whose headlines speak for themselves. */
    bool worded = report->status == STATUS_SOLVED && work_item->command != COMMAND_SOLVE &&
                  work_item->command != COMMAND_EMBED && work_item->command != COMMAND_LIFT;
    struct text headline = buffer_text(&report->headline);
    if (worded)
        text_take_prefix(&headline, ": ");
    else
        report_paint(report, out, STATUSES[report->status].colour,
                     text_of(STATUSES[report->status].name));
    buffer_add(out, headline);
    buffer_add_string(out, "\n");
    buffer_add(out, buffer_text(&report->body));
    if (report->body.bytes.count &&
        (several || answering->has_several_answers || work_item->options->all))
        buffer_add_string(out, "\n");
}

static void send_report(struct report *report)
{
    struct answering *answering = report->sender;
    const struct work_item *work_item = answering->work_item;
    struct task *task = report->scope->task;
    struct scope *exempt = scope_open_exempt(report->scope);
    answering->output.bytes.count = 0;
    answering->may_retry = false;
    if (work_item->options->stats && report->status != STATUS_ERROR)
        report_stats(report);
    if (report->status == STATUS_WRITTEN || report->is_verbatim)
        buffer_add(&answering->output, buffer_text(&report->body));
    else if (report_is_json(report))
        format_json(answering);
    else if ((report->status != STATUS_ERROR || answering->has_several_answers) &&
             !writes_puzzles(work_item->command))
        format_text(answering);
    buffer_escape_controls(&answering->output);
    gadgetry_result result = {
        report->is_cut_short ? GADGETRY_UNKNOWN : STATUSES[report->status].code,
        buffer_string(&answering->output), buffer_string(&answering->messages),
        .is_cancelled = answering->is_cancelled};
    double waited = batch_deliver(work_item->batch, work_item->item, &result);
    if (task->deadline > 0)
        task->deadline += waited;
    answering->messages.bytes.count = 0;
    scope_close(exempt);
}

static void emit_piece(struct report *report, gadgetry_channel channel, const char *text)
{
    const struct work_item *work_item = ((const struct answering *)report->sender)->work_item;
    batch_deliver(work_item->batch, work_item->item,
                  &(gadgetry_result){GADGETRY_OK, text, "", channel});
}

static void convert_command(const struct request *request)
{
    struct problem problem = problem_of(request);
    const char *name = request->options->format;
    if (request->reading->labels.moves.count)
        match_resume(request->scope, request);
    write_problem(request->scope, &request->report->body, problem,
                  format_for(problem, name ? name : "json"), request->is_first);
    request->report->status = STATUS_WRITTEN;
}

static command_function *own_command(const struct puzzle_type *type, enum command command)
{
    return (is_game(type) ? GAME_COMMANDS : type->commands)[command];
}

/* The id comes first, so that it is there even if a limit stops the rest. */
static void analyze_command(const struct request *request)
{
    char digits[GADGETRY_ID_SIZE];
    struct text id = puzzle_id_write(problem_id(request->scope, problem_of(request)), digits);
    report_string(request->report, "id", id);
    report_print(request->report, "  Id: %s\n", digits);
    own_command(request->type, COMMAND_ANALYZE)(request);
}

static command_function *command_for(const struct request *request, enum command command)
{
    static command_function *const common[COMMAND_TOTAL] = {
        [COMMAND_REDUCE] = reduce_command,   [COMMAND_EMBED] = embed_command,
        [COMMAND_LIFT] = lift_command,       [COMMAND_RENDER] = render_command,
        [COMMAND_CONVERT] = convert_command, [COMMAND_ANALYZE] = analyze_command,
    };
    if (request->options->via)
        return solve_via;
    if (request->options->competition)
        return competition_command;
    return common[command] ? common[command] : own_command(request->type, command);
}

/* The claims that come with a solution, and that only a search could check. */
static void report_unchecked(const struct request *request)
{
    static const char *const claims[] = {"unique", "optimal", "lower_bound", "proof"};
    struct report *report = request->report;
    json_t *list = report_is_json(report) ? report_array(report, "unchecked") : NULL;
    for (size_t i = 0; list && i < COUNT_OF(claims); i++) {
        const json_t *claim = json_object_get(request->attachment->result, claims[i]);
        /* That a solution is not known to be optimal claims nothing. */
        if (claim && !json_is_null(claim) && (!json_is_false(claim) || i == 0))
            json_push(report->scope, list, json_string(claims[i]));
    }
}

void answer_request(const struct request *request, enum command command)
{
    const char *type = request->type->description.name;
    if (request->options->strategy && (command == COMMAND_SOLVE || command == COMMAND_RENDER) &&
        !is_game(request->type))
        PUZZLE_FAIL(request->reading, "--strategy is for games, and %s is a puzzle for one", type);
    command_function *answer = command_for(request, command);
    if (!answer)
        PUZZLE_FAIL(request->reading, "%s has no meaning for a puzzle of type %s",
                    COMMANDS[command].description.name, type);
    request->report->is_walkthrough = request->options->walkthrough;
    if (request->options->proof)
        solve_with_proof(request, answer);
    else
        answer(request);
    if (command == COMMAND_VERIFY && request->attachment)
        report_unchecked(request);
}

static void report_failure(struct answering *answering, const struct failure *failure)
{
    struct report *report = &answering->report;
    bool converting = writes_puzzles(answering->work_item->command);
    struct location where = failure_place(failure, answering->work_item->input->source.name);
    if (!failure_is_limit(failure) || converting) {
        /* A puzzle stays on its worksheet, even if there was no time to find its answer. */
        if (!failure_is_limit(failure) || !answering->work_item->options->on_worksheet)
            report_clear(report);
        write_failure(&answering->messages, failure, where.file);
    }
    answering->is_cancelled = failure->kind == FAILURE_CANCELLED;
    const struct loaded_attachment *file = answering->answer.file;
    if (file && failure->kind == FAILURE_INPUT && strcmp(where.file, file->name) == 0)
        report_unreadable(report, failure);
    else
        report_message(report, failure->message);
    report->status = failure_is_limit(failure) ? STATUS_UNKNOWN : STATUS_ERROR;
    if (report->status == STATUS_ERROR) {
        if (strcmp(where.file, answering->work_item->input->source.name) != 0)
            report_string(report, "in", text_of(where.file));
        report_number(report, "line", (int64_t)where.line);
        report_number(report, "column", (int64_t)where.column);
    }
}

/* Runs the command with the answer that is being judged, or else with any attachment. */
static void run_request(struct scope *scope, void *argument)
{
    const struct answering *answering = argument;
    const struct work_item *work_item = answering->work_item;
    struct attached_answer answer = answering->answer;
    struct request request = answering->request;
    struct attachment attachment;
    request.scope = scope;
    if (work_item->attachment_count) {
        attachment = answer.value
                         ? attachment_of_value(scope, answer.file, answer.value)
                         : attachment_for(scope, answer.file ? answer.file : work_item->attachments,
                                          work_item->index, work_item->item_count == 1);
        request.attachment = &attachment;
    }
    answer_request(&request, work_item->command);
}

/* Each answer gets a result, and all the time that was left when the puzzle had been read. */
static void verify_each(struct scope *scope, struct answering *answering)
{
    const struct work_item *work_item = answering->work_item;
    attached_answer_array answers = {0};
    for (size_t i = 0; i < work_item->attachment_count; i++)
        attachment_list_answers(scope, &work_item->attachments[i], work_item->index,
                                work_item->item_count == 1, work_item->input->entries.count == 1,
                                &answers);
    if (answers.count == 0) /* reading this will say so */
        ARRAY_PUSH(scope, answers, (struct attached_answer){work_item->attachments});
    struct task *task = scope->task;
    int64_t *scores = NEW(scope, int64_t, answers.count);
    double time_left = task->deadline - clock_seconds();
    for (size_t i = 0; i < answers.count && !answering->is_cancelled; i++) {
        answering->answer = answers.items[i];
        answering->has_several_answers = answers.count > 1 || work_item->attachment_count > 1;
        if (task->deadline > 0)
            task->deadline = clock_seconds() + time_left;
        if (atomic_load(&work_item->budget->cancelled))
            scope_stop(scope, FAILURE_CANCELLED);
        struct scope *work = scope_open(scope);
        bool finished = scope_try(work, run_request, answering);
        scope_close(work);
        struct scope *exempt = scope_open_exempt(scope);
        if (!finished)
            report_failure(answering, &task->failure);
        scores[i] = answering->report.status == STATUS_VALID ? answering->report.score : NO_SCORE;
        if (answering->type->ranks_entries && i > 0 && i + 1 == answers.count)
            report_ranking(&answering->report, answers, scores);
        report_send(&answering->report);
        scope_close(exempt);
    }
}

static void run_command(struct scope *scope, void *argument)
{
    struct answering *answering = argument;
    const struct work_item *work_item = answering->work_item;
    if (work_item->options->json)
        answering->report.members = json_owned(scope, json_object());
    struct request request = {
        .options = work_item->options,
        .reading = &answering->reading,
        .threads = work_item->threads,
        .report = &answering->report,
        .is_first = work_item->is_first,
        .in_batch = work_item->item_count > 1,
    };
    if (atomic_load(&work_item->budget->cancelled))
        scope_stop(scope, FAILURE_CANCELLED);
    request.puzzle =
        input_parse(work_item->input, work_item->index, &answering->reading, &answering->type);
    request.type = answering->type;
    answering->request = request;
    answering->work = scope_open(scope);
    if (work_item->command == COMMAND_VERIFY)
        verify_each(answering->work, answering);
    else
        run_request(answering->work, answering);
}

static void run_and_send(struct scope *scope, void *argument)
{
    struct answering *answering = argument;
    bool finished = scope_try(scope, run_command, answering);
    struct failure failure = scope->task->failure;
    answering->is_out_of_memory = !finished && failure.kind == FAILURE_MEMORY;
    if (answering->is_out_of_memory && answering->may_retry)
        return;
    scope_open_exempt(scope);
    if (answering->work)
        scope_close(answering->work);
    if (answering->work_item->options->json && !answering->report.members)
        answering->report.members = json_owned(scope, json_object());
    if (!finished)
        report_failure(answering, &failure);
    if (answering->report.status != STATUS_NONE)
        report_send(&answering->report);
}

struct attempt {
    const struct work_item *work_item;
    bool may_retry;
    double seconds_used;
};

/* False if memory ran out. If it may still retry then, it has delivered nothing. */
static bool attempt_puzzle(void *argument)
{
    struct attempt *attempt = argument;
    const struct work_item *work_item = attempt->work_item;
    struct task task;
    task_begin(&task, work_item->budget);
    task.deadline -= task.deadline > 0 ? attempt->seconds_used : 0;
    struct scope scope = {.task = &task};
    struct answering answering = {
        .work_item = work_item,
        .reading = {&scope, work_item->options, .messages = &answering.messages},
        .report = {&scope, .headline.scope = &scope, .body.scope = &scope,
                   .is_coloured = wants_colour(work_item->options), .send = send_report,
                   .emit = emit_piece, .sender = &answering},
        .output.scope = &scope,
        .messages.scope = &scope,
        .may_retry = attempt->may_retry,
    };
    if (!scope_try(&scope, run_and_send, &answering)) {
        /* There was not even the memory to say so in the usual way. */
        gadgetry_result result = {GADGETRY_UNKNOWN, "", "gadgetry: out of memory\n"};
        batch_deliver(work_item->batch, work_item->item, &result);
        answering.may_retry = false;
    }
    scope_clear(&scope);
    task_end(&task);
    attempt->may_retry = answering.may_retry;
    attempt->seconds_used = answering.is_out_of_memory ? clock_seconds() - task.effort.began : 0;
    return !answering.is_out_of_memory;
}

void answer_puzzle(const struct work_item *work_item)
{
    struct attempt attempt = {work_item, batch_is_parallel(work_item->batch)};
    if (!attempt_puzzle(&attempt) && attempt.may_retry) {
        attempt.may_retry = false;
        batch_retry_alone(work_item->batch, attempt_puzzle, &attempt);
    }
}
