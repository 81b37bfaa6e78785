/* What `compare` shows of the smallest pair that differs. The pair is read and solved again, since
 * keeping every pair's solution in case it is the smallest would cost more. */
#include "api/commands/compare.h"
#include "play/solution.h"
#include "play/verdict.h"

enum { MOST_SHOWN_MOVES = 200 };

static void add_indented(struct report *report, struct text lines)
{
    for (struct text line; text_take_line(&lines, &line);)
        report_print(report, "  %.*s\n", (int)text_size(line), line.start);
}

struct writing_trial {
    struct problem problem;
    struct buffer *out;
};

static void write_as_text(struct scope *scope, void *argument)
{
    const struct writing_trial *trial = argument;
    write_problem(scope, trial->out, trial->problem, trial->problem.type->formats[FORMAT_TEXT],
                  true);
}

/* An origin is left out, as it only repeats the source. JSON holds what the text form cannot. */
static void report_problem(struct report *report, const char *name, struct problem problem)
{
    struct scope *scope = report->scope;
    problem.reading->labels.origin = NULL;
    if (report_is_json(report)) {
        json_put(scope, report->members, name, json_incref(problem_json(scope, problem)));
        return;
    }
    struct buffer text = {.scope = scope};
    if (!scope_try_input(scope, write_as_text, &(struct writing_trial){problem, &text})) {
        buffer_truncate(&text, 0);
        write_problem(scope, &text, problem, problem.type->formats[FORMAT_JSON], true);
    }
    report_print(report, "\nThe %s:\n", name);
    add_indented(report, buffer_text(&text));
}

static void make_small_strategy(struct scope *scope, void *argument)
{
    const struct request *request = argument;
    struct match match = match_resume(scope, request);
    uint32_t position;
    strategy_make(scope, match_game(scope, request, &match, &position), match.moves, 1, NULL,
                  MOST_SHOWN_MOVES);
}

/* For a game that is player 1's whole strategy if that is small, and otherwise a first move. */
static void report_solution(struct scope *scope, void *argument)
{
    struct request request = *(const struct request *)argument;
    struct options options = *request.options;
    request.options = &options;
    if (is_game(request.type)) {
        options.strategy = scope_try_input(scope, make_small_strategy, &request);
        GAME_COMMANDS[COMMAND_SOLVE](&request);
        return;
    }
    const void *solution = solution_decide(&request, problem_of(&request));
    if (!solution)
        scope_fault(scope, "a problem that was solved has no solution now");
    solution_report(&request, problem_of(&request), solution);
}

/* A search needs a task of its own, so that the limits apply to it afresh. */
struct search_room {
    struct task task;
    struct scope scope;
};

static void end_search(void *argument)
{
    struct search_room *room = argument;
    scope_clear(&room->scope);
    task_end(&room->task);
}

void report_difference(const struct request *request, const struct loaded_input inputs[PAIR_SIDES],
                       size_t index, int solvable)
{
    struct scope *scope = request->scope;
    struct report *report = request->report;
    struct options quiet = *request->options;
    quiet.quiet = true;
    struct reading readings[PAIR_SIDES] = {{scope, &quiet}, {scope, &quiet}};
    struct problem problems[PAIR_SIDES] = {{.reading = &readings[0]}, {.reading = &readings[1]}};
    for (int side = SOURCE; side < PAIR_SIDES; side++) {
        struct problem *problem = &problems[side];
        problem->puzzle = input_parse(&inputs[side], index, problem->reading, &problem->type);
        report_problem(report, PAIR_SIDE_NAMES[side], *problem);
    }

    struct search_room *room = NEW(scope, struct search_room, 1);
    task_begin(&room->task, scope->task->budget);
    room->scope.task = &room->task;
    scope_defer(scope, end_search, room);
    struct report found = {&room->scope, .headline.scope = &room->scope,
                           .body.scope = &room->scope};
    found.members = report_is_json(report) ? json_owned(scope, json_object()) : NULL;
    struct request own = request_for(request, problems[solvable]);
    own.scope = own.reading->scope = &room->scope;
    own.report = &found;
    report_print(report, "\nOnly the %s %s", PAIR_SIDE_NAMES[solvable],
                 is_game(own.type) ? "is won by player 1" : "has a solution");
    if (!scope_try(own.scope, report_solution, &own)) {
        report_string(report, "message", text_of(room->task.failure.message));
        report_print(report, ", but that cannot be shown: %s.\n", room->task.failure.message);
    } else if (!report_is_json(report)) {
        report_print(report, ":\n%s", buffer_string(&found.body));
    } else if (json_object_update(report->members, found.members) != 0) {
        scope_stop(scope, FAILURE_MEMORY);
    }
}
