#include "api/commands/play.h"

#include <string.h>

#include "api/commands/render.h"
#include "api/result.h"
#include "play/session.h"
#include "reduce/commands.h"

struct playing {
    struct task task;
    struct scope scope;
    const struct loaded_input *input;
    struct reading reading;
    struct request request;
    struct session *session;
    struct background background;
};

/* The work on one line. */
struct exchange {
    struct playing *playing;
    const char *line;
    struct report report;
    struct buffer output, messages;
    gadgetry_status status;
    bool lists_moves; /* the line of JSON is to have the member `moves` */
    struct text moves;
};

static void end_playing(void *argument)
{
    struct playing *playing = argument;
    scope_clear(&playing->scope);
    task_end(&playing->task);
}

struct playing *playing_new(struct scope *scope, const struct options *options,
                            const struct loaded_input *input, size_t threads)
{
    struct playing *playing = NEW(scope, struct playing, 1);
    *playing = (struct playing){
        .task.budget = scope->task->budget,
        .scope.task = &playing->task,
        .input = input,
        .reading = {&playing->scope, options},
        .request = {&playing->scope, options, .reading = &playing->reading, .threads = threads},
    };
    scope_defer(scope, end_playing, playing);
    return playing;
}

bool playing_has_begun(const struct playing *playing)
{
    return playing->session != NULL;
}

static void save(struct scope *scope, struct exchange *exchange)
{
    scope_open_exempt(scope); /* a game that is left by Ctrl-C is still saved */
    struct problem problem = problem_of(&exchange->playing->request);
    struct reading reading = *problem.reading;
    match_label(&exchange->playing->session->match, scope, &reading);
    problem.reading = &reading;
    write_problem(scope, &exchange->report.body, problem, problem.type->formats[FORMAT_JSON], true);
    exchange->report.status = STATUS_WRITTEN;
}

struct background background_of(struct scope *scope, struct problem problem)
{
    struct background background = {chain_if_any(scope, problem)};
    background.tile = tile_puzzle_of(scope, problem);
    return background;
}

void report_position(const struct background *background, const struct request *request,
                     struct match *match)
{
    struct report *report = request->report;
    match->rules->show(match->state, report);
    if (background->links.count)
        report_meaning(request, background->links, match);
    if (background->tile)
        report_ports(report, &background->tile->ports,
                     tile_puzzle_view(background->tile, match->state));
    if (request->options->picture)
        report_picture(request, match, background->regions);
    match_report_standing(match, report);
}

static void show(void *user, const struct request *request, struct match *match)
{
    report_position(user, request, match);
}

static void begin(struct playing *playing)
{
    struct request *request = &playing->request;
    struct scope *scope = &playing->scope;
    struct background *background = &playing->background;
    request->puzzle = input_parse(playing->input, (size_t)request->options->index.value,
                                  &playing->reading, &request->type);
    if (request->options->via) {
        background->links = chain_compile(request, request->options->via);
        *request = request_for(request, ARRAY_LAST(background->links)->target);
    } else {
        *background = background_of(scope, problem_of(request));
    }
    if (request->options->picture)
        background->regions = regions_of(scope, background->links, background->tile);
    playing->session = session_new(scope, request);
    playing->session->show = show;
    playing->session->user = background;
    playing->session->loser_adviser = background->links.count ? loser_adviser : NULL;
}

static void take_line(struct scope *scope, void *argument)
{
    struct exchange *exchange = argument;
    struct playing *playing = exchange->playing;
    struct request *request = &playing->request;
    if (request->options->json)
        exchange->report.members = json_owned(scope, json_object());
    if (!playing->session)
        begin(playing);
    struct text line =
        text_of(source_decode_argument(scope, text_of(exchange->line ? exchange->line : "")));
    if (text_is_name(text_trim(line), "save")) {
        save(scope, exchange);
        return;
    }
    session_take(playing->session, scope, &exchange->report, exchange->line ? &line : NULL);
    if (request->options->json && !request->options->brief) {
        exchange->moves = session_moves_json(playing->session, scope);
        exchange->lists_moves = true;
    }
}

static void answer_line(struct scope *scope, void *argument)
{
    struct exchange *exchange = argument;
    struct report *report = &exchange->report;
    scope = scope_open(scope);
    *report = (struct report){scope, .headline.scope = scope, .body.scope = scope,
                              .is_coloured = wants_colour(exchange->playing->request.options)};
    exchange->output.scope = exchange->messages.scope = scope;
    exchange->playing->reading.messages = &exchange->messages;
    bool finished = scope_try(scope, take_line, exchange);
    struct failure failure = scope->task->failure;
    scope_open_exempt(scope);
    exchange->status = report->status == STATUS_INVALID ? GADGETRY_NO : GADGETRY_OK;
    if (!finished) {
        exchange->status = failure_is_limit(&failure) ? GADGETRY_UNKNOWN : GADGETRY_ERROR;
        write_failure(&exchange->messages, &failure, exchange->playing->input->source.name);
        report_string(report, "message", text_of(failure.message));
    }
    if (report_is_json(report) && report->status != STATUS_WRITTEN) {
        static const char *const names[] = {"playing", "invalid", "error", "unknown"};
        report_string(report, "status", text_of(names[exchange->status]));
        json_write(&exchange->output, report->members);
        buffer_add_string(&exchange->output, "\n");
    } else {
        exchange->output = report->body;
    }
    buffer_escape_controls(&exchange->output);
    if (exchange->lists_moves) {
        buffer_truncate(&exchange->output, exchange->output.bytes.count - strlen("}\n"));
        buffer_add_string(&exchange->output, ",\"moves\":[");
        buffer_add(&exchange->output, exchange->moves);
        buffer_add_string(&exchange->output, "]}\n");
    }
}

gadgetry_status playing_take(struct playing *playing, const char *line, struct outlet outlet)
{
    struct exchange exchange = {playing, line};
    bool is_opening = !playing->session;
    task_end(&playing->task);
    task_begin(&playing->task, playing->task.budget);
    gadgetry_result result = {GADGETRY_UNKNOWN, "", "gadgetry: out of memory\n"};
    if (scope_try(&playing->scope, answer_line, &exchange))
        result = (gadgetry_result){exchange.status, buffer_string(&exchange.output),
                                   buffer_string(&exchange.messages)};
    bool is_delivered = deliver(outlet, result);
    if (!is_delivered) {
        result.status = result.status == GADGETRY_ERROR ? GADGETRY_ERROR : GADGETRY_UNKNOWN;
        if (is_opening)
            playing->session = NULL;
    }
    if (playing->session)
        session_settle(playing->session, is_delivered);
    if (exchange.report.scope)
        scope_close(exchange.report.scope);
    atomic_store(&playing->task.budget->cancelled, false);
    return result.status;
}
