/* The commands, on a puzzle that is already read. */
#include <string.h>

#include "api/handles/handle.h"
#include "api/option_table.h"
#include "api/run_puzzle.h"
#include "framework/stats.h"

/* About what jansson takes to hold a value, for each byte of its text. */
enum { HELD_BYTES_A_BYTE = 12 };

struct problem problem_for_call(struct call *call, const gadgetry_puzzle *puzzle)
{
    struct problem problem = puzzle->problem;
    problem.reading = scope_copy(call->scope, problem.reading, 1, sizeof *problem.reading);
    problem.reading->scope = call->scope;
    problem.reading->options = call->options;
    problem.reading->messages = &call->messages;
    ARRAY_DETACH(call->scope, problem.reading->labels.moves);
    return problem;
}

struct problem problem_read_again(struct scope *scope, struct problem problem,
                                  const struct options *options)
{
    struct document json =
        document_of(scope, problem.reading->source->name, problem_json(scope, problem));
    struct reading *reading = NEW(scope, struct reading, 1);
    *reading = (struct reading){scope, options, json.source, json.text.start, json.text, json};
    reading->messages = problem.reading->messages;
    reading->is_game = is_game(problem.type);
    return (struct problem){problem.type, problem.type->formats[FORMAT_JSON]->read(reading),
                            reading};
}

struct use {
    const struct puzzle_type *type;
    enum command command;
};

static bool is_used(const char *name, const void *argument)
{
    const struct use *use = argument;
    return type_uses_option(use->type, use->command, name);
}

struct request call_request(struct call *call, const gadgetry_puzzle *puzzle)
{
    struct scope *scope = call->scope;
    const struct options *options = call->options;
    struct problem problem = problem_for_call(call, puzzle);
    if (options->type || options->index.given)
        scope_fail(scope, NOWHERE, "--type and --index are for reading a puzzle");
    if (options->own || options->size.height)
        problem = problem_read_again(scope, problem, options);

    struct report *report = NEW(scope, struct report, 1);
    *report = (struct report){scope, .headline.scope = scope, .body.scope = scope};
    struct request request = {scope,
                              options,
                              problem.type,
                              problem.puzzle,
                              problem.reading,
                              .threads = call->threads,
                              .report = report,
                              .is_first = true};
    if (call->words) {
        options_check(scope, options, call->command);
        if (!options->quiet)
            options_warn_of_idle(&call->messages, options, call->command, is_used,
                                 &(struct use){problem.type, call->command});
    }
    if (!call->wants_no_members)
        report->members = json_owned(scope, json_object());
    return request;
}

struct asking {
    struct request *request;
    enum command command;
    const gadgetry_solution *solution;
    size_t wanted;         /* how many more answers; or 0 for all, at first */
    gadgetry_answer **end; /* where the next goes; null once there are enough */
};

/* The report's members, after those that every answer starts with. */
static gadgetry_answer *finish_answer(const struct request *request)
{
    struct report whole = {scope_open_exempt(request->report->scope), request->report->status};
    whole.members = json_owned(whole.scope, json_object());
    if (request->options->stats)
        report_stats(request->report);
    report_string(&whole, "type", text_of(request->type->description.name));
    if (!text_is_empty(request->reading->labels.name))
        report_string(&whole, "name", request->reading->labels.name);
    report_string(&whole, "status", text_of(STATUSES[whole.status].name));
    if (json_object_update(whole.members, request->report->members) != 0)
        scope_stop(whole.scope, FAILURE_MEMORY);
    gadgetry_answer *answer = answer_of_report(&whole);
    scope_close(whole.scope);
    return answer;
}

/* For each of several solutions. Once there are enough, it unwinds out of the search. */
static void send_answer(struct report *report)
{
    struct asking *asking = report->sender;
    gadgetry_answer *answer = *asking->end = finish_answer(asking->request);
    asking->end = --asking->wanted ? answer_link(answer) : NULL;
    long long bytes = HELD_BYTES_A_BYTE * (long long)strlen(gadgetry_answer_text(answer));
    report_clear(report);
    if (!asking->end)
        scope_stop(report->scope, FAILURE_CANCELLED);
    if (!task_charge(report->scope->task, bytes))
        scope_stop(report->scope, FAILURE_MEMORY);
}

static void run_command(struct scope *scope, void *argument)
{
    const struct asking *asking = argument;
    struct request request = *asking->request;
    struct attachment attachment;
    request.scope = scope;
    if (asking->solution) {
        attachment = attachment_for(scope, &asking->solution->loaded, 0, true);
        request.attachment = &attachment;
    }
    answer_request(&request, asking->command);
}

static void ask(struct call *call, struct asking *asking)
{
    struct report *report = asking->request->report;
    report->send = send_answer;
    report->sender = asking;
    struct scope *work = scope_open(call->scope);
    bool finished = scope_try(work, run_command, asking);
    const struct failure *failure = &call->scope->task->failure;
    scope_close(work);
    if (!asking->end || (finished && report->status == STATUS_NONE))
        return;
    if (finished) {
        call->status = STATUSES[report->status].code;
    } else if (failure_is_limit(failure) && report_is_json(report)) {
        scope_open_exempt(call->scope);
        call_note_failure(call, failure);
        report->status = STATUS_UNKNOWN;
        report_message(report, failure->message);
    } else if (asking->command == COMMAND_VERIFY && strcmp(failure->file, SOLUTION_NAME) == 0) {
        call->status = GADGETRY_NO;
        report_unreadable(report, failure);
    } else {
        scope_rethrow(call->scope);
    }
    if (report->is_silent)
        return;
    if (report_is_json(report)) {
        *asking->end = finish_answer(asking->request);
        return;
    }
    scope_open_exempt(call->scope);
    buffer_escape_controls(&report->body);
    *asking->end = answer_of_text(call->scope, call->status, buffer_text(&report->body));
}

void call_ask(struct call *call, struct request *request, enum command command,
              gadgetry_answer **answer)
{
    ask(call, &(struct asking){request, command, .end = answer});
}

struct question {
    struct call call;
    const gadgetry_puzzle *puzzle;
    const gadgetry_solution *solution;
    gadgetry_answer **answer;
    bool wants_all, is_silent;
    size_t most;
    const char *to;
};

static void answer_question(struct call *call)
{
    const struct question *question = (struct question *)call;
    bool needs_solution = COMMANDS[call->command].fewest == 2;
    if (!question->puzzle || (needs_solution && !question->solution))
        scope_fail(call->scope, NOWHERE, "%s needs a puzzle%s",
                   COMMANDS[call->command].description.name,
                   needs_solution ? " and a solution" : "");
    call->options->all = question->wants_all;
    call->options->json = call->command != COMMAND_RENDER;
    if (call->command == COMMAND_REDUCE) {
        options_set(call->scope, call->options, call->command, "to", question->to);
        options_check(call->scope, call->options, call->command);
    }
    call->wants_no_members = question->is_silent || writes_puzzles(call->command);
    struct request request = call_request(call, question->puzzle);
    request.report->is_silent = question->is_silent;
    ask(call, &(struct asking){&request, call->command, question->solution, question->most,
                               question->answer});
}

static gadgetry_status put(struct question question)
{
    *question.answer = NULL;
    if (call_run(&question.call, answer_question) == GADGETRY_ERROR) {
        gadgetry_answer_free(*question.answer);
        *question.answer = NULL;
    }
    return question.call.status;
}

gadgetry_status gadgetry_solve(gadgetry_context *context, const gadgetry_puzzle *puzzle,
                               gadgetry_options options, gadgetry_answer **answer)
{
    return put((struct question){{context, COMMAND_SOLVE, options}, puzzle, NULL, answer});
}

gadgetry_status gadgetry_count(gadgetry_context *context, const gadgetry_puzzle *puzzle,
                               gadgetry_options options, gadgetry_answer **answer)
{
    return put((struct question){{context, COMMAND_COUNT, options}, puzzle, NULL, answer});
}

gadgetry_status gadgetry_analyze(gadgetry_context *context, const gadgetry_puzzle *puzzle,
                                 gadgetry_options options, gadgetry_answer **answer)
{
    return put((struct question){{context, COMMAND_ANALYZE, options}, puzzle, NULL, answer});
}

gadgetry_status gadgetry_verify(gadgetry_context *context, const gadgetry_puzzle *puzzle,
                                const gadgetry_solution *solution, gadgetry_options options,
                                gadgetry_answer **answer)
{
    gadgetry_answer *none;
    return put((struct question){{context, COMMAND_VERIFY, options},
                                 puzzle,
                                 solution,
                                 answer ? answer : &none,
                                 .is_silent = !answer});
}

gadgetry_status gadgetry_hint(gadgetry_context *context, const gadgetry_puzzle *puzzle,
                              const gadgetry_solution *partial, gadgetry_options options,
                              gadgetry_answer **answer)
{
    return put((struct question){{context, COMMAND_HINT, options}, puzzle, partial, answer});
}

gadgetry_status gadgetry_embed(gadgetry_context *context, const gadgetry_puzzle *reduced,
                               const gadgetry_solution *solution, gadgetry_options options,
                               gadgetry_answer **answer)
{
    return put((struct question){{context, COMMAND_EMBED, options}, reduced, solution, answer});
}

gadgetry_status gadgetry_lift(gadgetry_context *context, const gadgetry_puzzle *reduced,
                              const gadgetry_solution *solution, gadgetry_options options,
                              gadgetry_answer **answer)
{
    return put((struct question){{context, COMMAND_LIFT, options}, reduced, solution, answer});
}

gadgetry_status gadgetry_render(gadgetry_context *context, const gadgetry_puzzle *puzzle,
                                const gadgetry_solution *solution, gadgetry_options options,
                                gadgetry_answer **answer)
{
    return put((struct question){{context, COMMAND_RENDER, options}, puzzle, solution, answer});
}

gadgetry_status gadgetry_convert(gadgetry_context *context, const gadgetry_puzzle *puzzle,
                                 gadgetry_options options, gadgetry_answer **answer)
{
    return put((struct question){{context, COMMAND_CONVERT, options}, puzzle, NULL, answer});
}

gadgetry_status gadgetry_solve_all(gadgetry_context *context, const gadgetry_puzzle *puzzle,
                                   size_t most, gadgetry_options options, gadgetry_answer **answer)
{
    return put((struct question){
        {context, COMMAND_SOLVE, options}, puzzle, NULL, answer, .wants_all = true, .most = most});
}

gadgetry_status gadgetry_reduce(gadgetry_context *context, const gadgetry_puzzle *puzzle,
                                const char *to, gadgetry_options options, gadgetry_puzzle **reduced)
{
    gadgetry_answer *written;
    gadgetry_status status = put(
        (struct question){{context, COMMAND_REDUCE, options}, puzzle, NULL, &written, .to = to});
    return puzzle_of_answer(context, "the reduced puzzle", status, written, reduced);
}
