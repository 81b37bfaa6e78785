#include "api/commands/render.h"

#include "framework/svg_figure.h"
#include "play/solution.h"
#include "play/strategy_tree.h"
#include "play/verdict.h"
#include "puzzles/rush/model.h"
#include "reduce/commands.h"

enum { GRADING_SECONDS = 5 };

region_array regions_of(struct scope *scope, chain links, const struct tile_puzzle *tile)
{
    if (tile)
        return port_regions(scope, &tile->ports);
    return links.count ? link_explain(scope, ARRAY_LAST(links)).regions : (region_array){0};
}

static struct figure figure_for(const struct request *request, region_array regions)
{
    return (struct figure){
        request->scope, {request->scope}, regions, .is_still = request->options->on_worksheet};
}

/* The type's own picture, or else the schematic of the reduction that made the puzzle. */
static void draw_puzzle(const struct request *request, struct figure *figure)
{
    if (!request->options->schematic) {
        request->type->draw(request, figure);
        return;
    }
    chain links = chain_restore(request->scope, problem_of(request), true);
    const struct link *last = ARRAY_LAST(links);
    if (!last->reduction->draw_schematic)
        PUZZLE_FAIL(request->reading, "--schematic is for a Rush Hour board that reduce made");
    const struct solution_methods *methods = request->type->solution;
    const void *position =
        request->attachment ? methods->read(request, false, &figure->fault) : NULL;
    if (position && !figure->fault && !figure->is_position)
        figure->fault = methods->verify(request, position);
    last->reduction->draw_schematic(last, position, figure);
}

static void draw_position(const struct request *request, const struct match *match,
                          struct figure *figure)
{
    struct request own = *request;
    own.attachment = match_position(own.scope, match);
    figure->is_position = true;
    figure->turn = match->moves.count;
    draw_puzzle(&own, figure);
}

void report_picture(const struct request *request, const struct match *match, region_array regions)
{
    struct figure figure = figure_for(request, regions);
    figure.in_play = true;
    draw_position(request, match, &figure);
    report_string(
        request->report, "svg",
        figure_finish(&figure, request->reading->labels.name, request->type->description.name).svg);
}

struct adviser *loser_adviser(const struct request *request, int winner)
{
    chain links = chain_if_any(request->scope, problem_of(request));
    if (links.count == 0)
        return NULL;
    struct game_solution solution = {winner,
                                     solver_adviser(request->scope, links.items[0]->source_game)};
    return ((const struct game_solution *)chain_embed(links, &solution))->adviser;
}

/* A game's answer is drawn as one whole game, in which the winner makes no mistake. */
static void draw_game_played_out(const struct request *request, struct match *match,
                                 struct figure *figure)
{
    struct scope *scope = request->scope;
    uint32_t position;
    struct game *game = match_game(scope, request, match, &position);
    struct game_claim claim = {0};
    const char *fault = NULL;
    if (request->attachment) {
        claim = claim_read(scope, request->attachment);
        fault = claim_fault(scope, game, position, &claim).message;
    }
    struct buffer words = {.scope = scope};
    struct verdict verdict = verdict_on(scope, game, position);
    buffer_print(&words, "Won by %s%s", player_name(scope, match->rules, verdict.winner),
                 verdict.has_move ? ", as in this game:" : ".");
    struct adviser *loser = loser_adviser(request, verdict.winner);
    for (; verdict.has_move; verdict = verdict_on(scope, game, position), claim.has_move = false) {
        if (verdict.mover != verdict.winner)
            verdict_follow(&verdict, loser, game, position, match->moves);
        struct text move = claim.has_move && !fault ? claim.move : buffer_text(&verdict.move);
        buffer_add_string(&words, " ");
        game->methods->write_move(game, position, move, &words);
        if (match_move(match, move, false))
            scope_fault(scope, "the solver's move is illegal");
        position = game->methods->play(game, position, move);
    }
    draw_position(request, match, figure);
    figure_paragraph(figure, "", buffer_text(&words));
    figure->fault = fault;
}

/* As a file would give it, since that is what a type draws. Null if there is none. */
static const struct attachment *find_solution(const struct request *request)
{
    /* The shortest way through a circuit is out of reach, and of no interest. */
    bool any = request->options->any || request->reading->labels.origin;
    const void *solution = solution_find(request, problem_of(request), any);
    struct request own = *request;
    own.scope = scope_open_exempt(request->scope);
    own.report = &(struct report){own.scope, .members = json_owned(own.scope, json_object())};
    if (!solution)
        return NULL;
    own.type->solution->write(&own, solution);
    return attachment_of(own.scope, json_object_get(own.report->members, "solution"));
}

static enum status draw(const struct request *request, struct figure *figure, bool solved)
{
    struct request own = *request;
    struct match match = match_resume(own.scope, request);
    own.attachment = solved ? own.attachment : NULL;
    if (solved && own.options->strategy) {
        draw_strategy_tree(&own, figure);
    } else if (solved && is_game(own.type)) {
        draw_game_played_out(&own, &match, figure);
    } else if (!solved && match.moves.count) {
        draw_position(&own, &match, figure);
        figure->fault = NULL;
    } else {
        if (solved && !own.attachment)
            own.attachment = find_solution(&own);
        draw_puzzle(&own, figure);
        if (solved && !own.attachment) {
            figure_paragraph(figure, "title", text_of("There is no solution."));
            return STATUS_UNSOLVABLE;
        }
    }
    if (!figure->fault)
        return STATUS_SOLVED;
    figure_paragraph(figure, "broken", text_of(scope_print(own.scope, "\u2717 %s", figure->fault)));
    return STATUS_INVALID;
}

static void report_scene(const struct request *request, struct figure *figure)
{
    struct report *report = request->report;
    figure->scene = report->members;
    report->status = draw(request, figure, false);
    if (figure->has_extent)
        PUZZLE_FAIL(request->reading, "--scene is for Rush Hour boards");
    regions_to_json(report->scope, figure->regions, report_array(report, "regions"));
}

/* Into the report or, with a `member`, into an object of that name in it. */
static void report_figure(const struct request *request, region_array regions, bool solved,
                          const char *member)
{
    struct figure figure = figure_for(request, regions);
    struct report *report = request->report, part = *report;
    report->status = draw(request, &figure, solved);
    const struct options *options = request->options;
    struct text title = options->title ? text_of(options->title) : request->reading->labels.name;
    struct finished_figure finished = figure_finish(
        &figure, options->on_worksheet ? text_of("") : title, request->type->description.name);
    if (member)
        part.members = json_put(report->scope, report->members, member, json_object());
    if (options->on_worksheet) {
        const char *note = member ? figure.notation : figure.rules;
        report_string(&part, "note",
                      text_of(note     ? note
                              : member ? ""
                                       : scope_print(request->scope, "%s.",
                                                     request->type->description.summary)));
        report_flag(&part, "is_card", figure.is_card);
    }
    report_string(&part, "svg", finished.svg);
    report_number(&part, "width", finished.width);
    report_number(&part, "height", finished.height);
    if (report->status == STATUS_INVALID) {
        report_string(report, "message", text_of(figure.fault));
        reading_warn(request->reading, request->reading->start, "the solution is invalid: %s",
                     figure.fault);
    }
    report->is_verbatim = !report_is_json(report);
    if (report->is_verbatim)
        buffer_add(&report->body, finished.svg);
}

static void find_grade(struct scope *scope, void *argument)
{
    struct request request = *(const struct request *)argument;
    request.scope = scope;
    const char *grade = request.type->grade(&request);
    if (grade)
        report_string(request.report, "grade", text_of(grade));
}

/* A puzzle that takes long to grade is printed without a grade. */
static void report_printed_grade(const struct request *request)
{
    struct scope *scope = scope_open(request->scope);
    struct task *task = scope->task;
    double deadline = task->deadline, now = clock_seconds();
    task->deadline =
        now + (deadline > 0 ? MIN((deadline - now) / 2, GRADING_SECONDS) : GRADING_SECONDS);
    bool is_done = scope_try(scope, find_grade, (void *)request);
    task->deadline = deadline;
    scope_close(scope);
    if (!is_done && (!failure_is_limit(&task->failure) || task->failure.kind == FAILURE_CANCELLED))
        scope_rethrow(request->scope);
    if (!is_done)
        reading_warn(request->reading, request->reading->start,
                     "no grade is printed, since finding it takes too much %s",
                     task->failure.kind == FAILURE_MEMORY ? "memory" : "time");
}

void render_command(const struct request *request)
{
    const struct options *options = request->options;
    region_array regions =
        regions_of(request->scope, chain_if_any(request->scope, problem_of(request)),
                   tile_puzzle_of(request->scope, problem_of(request)));
    bool solved = request->attachment || options->solved || options->strategy;
    if (RUSH_OPTION(options, sheet) && !solved && request->is_first)
        reading_warn(request->reading, request->reading->start,
                     "--sheet does nothing without --solved or a SOLUTION");
    if (RUSH_OPTION(options, scene)) {
        struct figure figure = figure_for(request, regions);
        report_scene(request, &figure);
        return;
    }
    report_figure(request, regions, solved && !options->on_worksheet, NULL);
    if (options->on_worksheet && request->type->grade)
        report_printed_grade(request);
    if (solved && options->on_worksheet)
        report_figure(request, regions, true, "answer");
}
