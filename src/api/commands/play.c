#include "api/commands/play.h"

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
    chain links; /* if the puzzle came from a reduction */
    const struct tile_puzzle *tile;
    region_array regions;
};

/* The work on one line. */
struct exchange {
    struct playing *playing;
    const char *line;
    struct report report;
    struct buffer output, messages;
    gadgetry_status status;
    struct session before; /* the game as the line found it; zero before the opening */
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
    session_label(exchange->playing->session, scope, &reading.labels);
    problem.reading = &reading;
    write_problem(scope, &exchange->report.body, problem, problem.type->formats[FORMAT_JSON], true);
    exchange->report.status = STATUS_WRITTEN;
}

static void annotate(void *user, const struct request *request, const struct match *match)
{
    const struct playing *playing = user;
    const char *meaning =
        playing->links.count ? chain_meaning(request, playing->links, match) : NULL;
    if (meaning) {
        report_string(request->report, "meaning", text_of(meaning));
        report_print(request->report, "%s\n", meaning);
    }
    if (playing->tile)
        report_ports(request->report, playing->tile, match);
    if (request->options->picture)
        report_picture(request, match, playing->regions);
}

static void begin(struct playing *playing)
{
    struct request *request = &playing->request;
    struct scope *scope = &playing->scope;
    request->puzzle = input_parse(playing->input, (size_t)request->options->index.value,
                                  &playing->reading, &request->type);
    if (request->options->via) {
        playing->links = chain_compile(request, request->options->via);
        *request = request_for(request, ARRAY_LAST(playing->links)->target);
    } else {
        playing->links = chain_if_any(scope, problem_of(request));
        playing->tile = tile_puzzle_of(scope, problem_of(request));
    }
    if (request->options->picture)
        playing->regions = regions_of(scope, playing->links, playing->tile);
    playing->session = session_new(scope, request);
    playing->session->annotate = annotate;
    playing->session->user = playing;
}

static void take_line(struct scope *scope, void *argument)
{
    struct exchange *exchange = argument;
    struct playing *playing = exchange->playing;
    struct request *request = &playing->request;
    if (request->options->json)
        exchange->report.members = json_owned(scope, json_object());
    if (playing->session)
        exchange->before = session_snapshot(playing->session, scope);
    else
        begin(playing);
    struct text line =
        text_of(source_decode_argument(scope, text_of(exchange->line ? exchange->line : "")));
    if (text_is_name(text_trim(line), "save"))
        save(scope, exchange);
    else
        session_take(playing->session, scope, &exchange->report, exchange->line ? &line : NULL);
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
    if (!deliver(outlet, result)) {
        result.status = result.status == GADGETRY_ERROR ? GADGETRY_ERROR : GADGETRY_UNKNOWN;
        if (is_opening)
            playing->session = NULL;
        else if (exchange.before.scope)
            session_restore(playing->session, &exchange.before);
    }
    if (exchange.report.scope)
        scope_close(exchange.report.scope);
    atomic_store(&playing->task.budget->cancelled, false);
    return result.status;
}
