/* The commands that deal in moves that break a tile. */
#include "puzzles/rush/attempt.h"
#include "puzzles/rush/moves.h"
#include "puzzles/rush/tile/survey.h"
#include "puzzles/rush/tile/type.h"
#include "puzzles/rush/type.h"

enum { MOST_STATES_FOR_CLOSENESS = 100000 };

static const char *breach_after(struct scope *scope, const struct gadget *gadget,
                                const struct referee *referee)
{
    return breach_words(scope, gadget, gadget_inspect(scope, gadget, referee));
}

/* Plays the moves, and says why they do not break the tile. */
static struct fault moves_fault(const struct request *request, struct referee *referee,
                                move_array moves)
{
    const char *illegal = referee_play(referee, moves);
    if (illegal)
        return (struct fault){FAULT_ILLEGAL_MOVE, illegal};
    if (breach_after(request->scope, request->puzzle, referee))
        return NO_FAULT;
    return (struct fault){FAULT_INCOMPLETE, "after the last move the seal and the claim both hold"};
}

static const void *find_breach(const struct request *request)
{
    struct evidence breach = survey_to_breach(request->scope, request->puzzle, UINT32_MAX).breach;
    return breach.is_found ? scope_copy(request->scope, &breach.moves, 1, sizeof breach.moves)
                           : NULL;
}

static const void *read_breach(const struct request *request, bool whole, const char **fault)
{
    return RUSH_SOLUTION.read(request, whole, fault);
}

static const char *verify_breach(const struct request *request, const void *moves)
{
    struct referee referee = referee_make(request->scope, request->puzzle);
    return moves_fault(request, &referee, *(const move_array *)moves).message;
}

static void write_breach(const struct request *request, const void *moves)
{
    struct referee referee = referee_make(request->scope, request->puzzle);
    referee_play(&referee, *(const move_array *)moves);
    const char *breach = breach_after(request->scope, request->puzzle, &referee);
    RUSH_SOLUTION.write(request, moves);
    report_string(request->report, "breach", text_of(breach));
    report_comment(request->report, "Then %s.", breach);
}

const struct solution_methods TILE_SOLUTION = {
    .solve = find_breach, .read = read_breach, .verify = verify_breach, .write = write_breach};

/* Verifies what it finds, and sets the status. */
static const move_array *solve_gadget(const struct request *request)
{
    const move_array *moves = find_breach(request);
    scope_open_exempt(request->scope);
    if (moves && verify_breach(request, moves))
        scope_fault(request->scope, "the search's moves do not break the tile");
    request->report->status = moves ? STATUS_SOLVED : STATUS_UNSOLVABLE;
    if (!moves)
        report_message(request->report, "no moves break this tile");
    return moves;
}

void tile_solve(const struct request *request)
{
    if (request->options->all || request->options->unique)
        PUZZLE_FAIL(request->reading, "--all and --unique do not apply to a tile");
    const move_array *moves = solve_gadget(request);
    if (!moves)
        return;
    write_breach(request, moves);
    report_flag(request->report, "optimal", true);
    report_headline(request->report, ", the fewest moves possible");
}

static struct gadget moved_gadget(const struct gadget *gadget, const struct referee *referee)
{
    struct gadget moved = *gadget;
    moved.board = referee_board(referee);
    return moved;
}

/* The share of the way to a breach that the legal moves have gone. */
static double closeness_of(struct scope *scope, const struct gadget *gadget,
                           const struct referee *referee)
{
    struct gadget moved = moved_gadget(gadget, referee);
    struct evidence whole = survey_to_breach(scope, gadget, MOST_STATES_FOR_CLOSENESS).breach,
                    rest = survey_to_breach(scope, &moved, MOST_STATES_FOR_CLOSENESS).breach;
    return rest.is_found ? share_of((double)whole.moves.count - (double)rest.moves.count,
                                    (double)whole.moves.count)
                         : 0;
}

void tile_verify(const struct request *request)
{
    struct scope *scope = request->scope;
    struct referee referee = referee_make(scope, request->puzzle);
    move_array moves;
    struct fault fault = moves_play_attachment(request, &referee, &moves);
    if (!fault.message)
        fault = moves_fault(request, &referee, (move_array){0});
    if (!fault.message)
        fault = stated_costs_fault(scope, request->attachment, moves);
    if (!fault.message) {
        report_costs(request->report, moves);
        report_headline(request->report, ": %s", breach_after(scope, request->puzzle, &referee));
    }
    bool measures = report_wants_closeness(request->report, fault);
    report_grade(request->report, fault,
                 measures ? closeness_of(scope, request->puzzle, &referee) : 0);
}

void tile_hint(const struct request *request)
{
    struct referee referee = referee_make(request->scope, request->puzzle);
    moves_play_so_far(request, &referee);
    struct gadget moved = moved_gadget(request->puzzle, &referee);
    struct request own = *request;
    own.puzzle = &moved;
    const move_array *moves = solve_gadget(&own);
    if (!moves)
        return;
    report_next_moves(request->report, &moved.board, *moves, METRIC_MOVES, true);
    if (moves->count)
        return;
    report_message(request->report, breach_after(request->scope, request->puzzle, &referee));
    report_number(request->report, "remaining", 0);
    report_flag(request->report, "optimal", true);
}
