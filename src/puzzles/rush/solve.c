/* A solution, which is a `move_array`, and the commands that deal in one. */
#include <inttypes.h>

#include "puzzles/rush/attempt.h"
#include "puzzles/rush/closed_set.h"
#include "puzzles/rush/moves.h"
#include "puzzles/rush/solver/closeness.h"
#include "puzzles/rush/solver/portfolio.h"
#include "puzzles/rush/type.h"

/* The best solution that the budget allows. If it has found none, there is none. */
static struct search search_board(const struct request *request, const struct board *board)
{
    struct search search = search_within_bound(board, metric_of(request->options));
    search.any = request->options->any;
    if (!search_run(request->scope, &search) && !search.found)
        scope_rethrow(request->scope);
    return search;
}

static const void *find_moves(const struct request *request)
{
    struct search *search = NEW(request->scope, struct search, 1);
    *search = search_board(request, request->puzzle);
    return search->found ? &search->moves : NULL;
}

static const void *read_moves(const struct request *request, bool whole, const char **fault)
{
    (void)whole;
    move_array *moves = NEW(request->scope, move_array, 1);
    *fault = moves_read(request->scope, request->puzzle, request->attachment, moves).message;
    return moves;
}

static const char *verify_moves(const struct request *request, const void *moves)
{
    return solution_fault(request->scope, request->puzzle, *(const move_array *)moves);
}

static void write_moves(const struct request *request, const void *solution)
{
    const move_array *moves = solution;
    report_moves(request->report, "solution", request->puzzle, *moves);
    report_costs(request->report, *moves);
    report_flag(request->report, "optimal", moves->count == 0);
}

const struct solution_methods RUSH_SOLUTION = {
    .solve = find_moves, .read = read_moves, .verify = verify_moves, .write = write_moves};

/* Searches, verifies what it finds, and sets the status. */
static struct search solve_board(const struct request *request, const struct board *board)
{
    struct search search = search_board(request, board);
    struct scope *scope = scope_open_exempt(request->scope);
    if (search.found && solution_fault(scope, board, search.moves))
        scope_fault(scope, "the solver's moves do not solve the board");
    request->report->status = search.found ? STATUS_SOLVED : STATUS_UNSOLVABLE;
    return search;
}

static void report_proof(struct report *report, const struct search *search)
{
    const char *unit = search->metric == METRIC_STEPS ? "steps" : "moves";
    report_optimality(report, search_is_proved(search), (int64_t)search->cost);
    if (search_is_proved(search)) {
        report_headline(report, ", the fewest %s possible", unit);
        return;
    }
    report_number(report, "lower_bound", (int64_t)search->lower_bound);
    report_headline(report, ", not proved the fewest: at least %" PRIu64 " %s", search->lower_bound,
                    unit);
}

void rush_solve(const struct request *request)
{
    if (request->options->all || request->options->unique)
        PUZZLE_FAIL(request->reading,
                    "a Rush Hour board has endless solutions, so --all and --unique do not apply; "
                    "count gives the number of shortest ones");
    struct search search = solve_board(request, request->puzzle);
    if (!search.found)
        return;
    write_moves(request, &search.moves);
    report_proof(request->report, &search);
}

static void verify_closed_set(const struct request *request)
{
    struct report *report = request->report;
    size_t count;
    struct fault fault =
        closed_set_fault(request->scope, request->puzzle, request->attachment, &count);
    report_grade(report, fault, 0);
    if (fault.message)
        return;
    report_string(report, "checked", text_of(CLOSED_SET_HEADING));
    report_number(report, "states", (int64_t)count);
    report_headline(report, ": the board is unsolvable, since play cannot leave these %zu state%s",
                    count, plural(count));
}

void rush_verify(const struct request *request)
{
    if (is_closed_set(request->attachment)) {
        verify_closed_set(request);
        return;
    }
    struct scope *scope = request->scope;
    struct referee referee = referee_make(scope, request->puzzle);
    move_array moves;
    struct fault fault = moves_play_attachment(request, &referee, &moves);
    if (!fault.message)
        fault = (struct fault){FAULT_INCOMPLETE, referee_unsolved(&referee)};
    if (!fault.message)
        fault = (struct fault){FAULT_TOO_MANY_MOVES, bound_fault(scope, request->puzzle, moves)};
    if (!fault.message)
        fault = stated_costs_fault(scope, request->attachment, moves);
    if (!fault.message)
        report_costs(request->report, moves);
    bool measures = report_wants_closeness(request->report, fault);
    report_grade(request->report, fault,
                 measures ? moves_closeness(scope, request->puzzle, moves) : 0);
}

void rush_hint(const struct request *request)
{
    struct scope *scope = request->scope;
    struct referee referee = referee_make(scope, request->puzzle);
    move_array played = moves_play_so_far(request, &referee);
    struct board board = referee_board(&referee);
    /* The last car may slide on at no cost, so one more move is allowed than is plainly left. */
    if (board.max_moves != NO_MOVE_LIMIT && played.count)
        board.max_moves -= MIN(moves_cost(played, METRIC_MOVES) - 1, board.max_moves);
    struct search search = solve_board(request, &board);
    if (!search.found)
        return;

    struct report *report = request->report;
    report_next_moves(report, &board, search.moves, search.metric, search_is_proved(&search));
    if (search.moves.count)
        return;
    report_message(report, "the board is solved");
    report_number(report, "remaining", 0);
    report_flag(report, "optimal", true);
}
