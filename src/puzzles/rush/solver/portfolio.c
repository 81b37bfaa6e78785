/* Runs the solvers in turns, because each is good on different boards. This is known as an
 * algorithm portfolio; the schedule is particular to this problem.
 *
 * Breadth-first search (bfs/) goes first, and settles small boards at once. After that it takes
 * turns with the SAT planner (sat/planner.c). Until there is a solution, parking (sat/parking.c)
 * and bit elimination (elimination/) have turns too. Turns grow longer, and are measured in counted
 * work, so that results repeat.
 *
 * The methods share two numbers. `cost` is that of the best solution so far, or the bound that the
 * caller set, and only falls. `lower_bound` only rises, and only when a method has proved that
 * nothing is cheaper. When they meet, the best solution is optimal, and if there is none the board
 * has none below the bound. This holds whichever methods supplied the two numbers. */
#include "puzzles/rush/solver/portfolio.h"

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>

#include "puzzles/rush/solver/bfs/bfs.h"
#include "puzzles/rush/solver/methods.h"

enum {
    /* About 300,000 states on bitboards, which nearly every 6x6 board stays under. */
    FIRST_TURN = 10000000,
    /* The methods that take a whole large board in one go need this much more for each car. */
    WORK_PER_MOVER = 5000,
    /* With more, one state is so large that breadth-first search and the planner seldom get far.
     * The others then go first, and have most of the time. */
    MANY_MOVERS = 2000,
};

/* With no solution in hand the planner may never end, since it cannot prove a board unsolvable. So
 * once breadth-first search has run out of memory, the other methods get GRACE_WORK, which is a
 * minute or so, plus GRACE_FACTOR times the work done so far. */
static const int64_t GRACE_WORK = 20000000000;
enum { GRACE_FACTOR = 4, SPARE_ROUNDS = 64, ROUNDS_PER_DEPTH = 4 };

struct attempt {
    struct search *search;
    struct scope *result_scope;
    bool may_use_bfs;
    int64_t give_up_at; /* if there is still no solution */
};

static bool is_over(const struct search *search)
{
    return search_is_proved(search) || (search->any && search->found);
}

static void show_bounds(struct task *task, const struct search *search)
{
    const char *unit = search->metric == METRIC_STEPS ? "steps" : "moves";
    if (search->found)
        snprintf(task->standing, sizeof task->standing,
                 "best %" PRIu64 " %s, at least %" PRIu64 "; ", search->cost, unit,
                 search->lower_bound);
    else
        snprintf(task->standing, sizeof task->standing, "at least %" PRIu64 " %s; ",
                 search->lower_bound, unit);
}

/* Records the answer of a method that was asked for a cheaper solution. `cheapest` says that the
 * method's solutions are always optimal. */
static void take_answer(struct attempt *attempt, enum answer answer, move_array moves,
                        bool cheapest)
{
    struct search *search = attempt->search;
    struct scope *scope = attempt->result_scope;
    if (answer == ANSWER_YES) {
        struct move *kept = scope_copy(scope, moves.items, moves.count, sizeof *kept);
        moves = (move_array){kept, moves.count, moves.count};
        shorten_moves(scope, search->board, &moves);
        assert(moves_cost(moves, search->metric) >= search->lower_bound);
        assert(!cheapest || moves_cost(moves, search->metric) < search->cost);
        if (moves_cost(moves, search->metric) >= search->cost)
            return;
        scope_free(scope, search->moves.items);
        search->moves = moves;
        search->cost = moves_cost(moves, search->metric);
        search->found = true;
    }
    if (answer == ANSWER_NO || (answer == ANSWER_YES && cheapest))
        search->lower_bound = search->cost;
    assert(search->lower_bound <= search->cost);
}

static void run_bfs(struct attempt *attempt, struct bfs *bfs, int64_t work)
{
    struct search *search = attempt->search;
    enum answer answer = bfs_run(bfs, search->cost, work);
    move_array moves = {0};
    if (answer == ANSWER_YES)
        moves = bfs_path(bfs->scope, bfs, bfs->solved);
    else
        search->lower_bound = MAX(search->lower_bound, bfs_lower_bound(bfs));
    take_answer(attempt, answer, moves, true);
}

/* On an unsolvable board each refutation may be instant, and the formula would grow until it took
 * the memory that breadth-first search needs for its proof. So until there is a solution to beat,
 * the rounds keep in step with the depth that has been reached. */
static uint64_t most_rounds(const struct search *search)
{
    return search->cost == NO_SOLUTION ? SPARE_ROUNDS + ROUNDS_PER_DEPTH * search->lower_bound
                                       : UINT64_MAX;
}

static void run_planner(struct attempt *attempt, struct planner *planner, int64_t work)
{
    struct search *search = attempt->search;
    struct task *task = planner->scope->task;
    enum answer answer = ANSWER_YES;
    for (int64_t limit = task->work + work; answer == ANSWER_YES && !is_over(search);) {
        move_array moves = {0};
        show_bounds(task, search);
        task_uses(task, "sat-planning");
        answer =
            planner_find(planner, search->cost, most_rounds(search), limit - task->work, &moves);
        take_answer(attempt, answer, moves, false);
    }
}

/* These methods decide only whether there is any solution, so they are of no use once one is
 * found. */
struct deciders {
    struct parking *parking;
    struct elimination *elimination;
};

static void run_deciders(struct attempt *attempt, struct deciders deciders, int64_t work)
{
    for (int i = 0; i < 2 && !attempt->search->found && !is_over(attempt->search); i++) {
        move_array moves = {0};
        task_uses(attempt->result_scope->task, i == 0 ? "sat-parking" : "elimination");
        enum answer answer = i == 0 ? parking_run(deciders.parking, work, &moves)
                                    : elimination_run(deciders.elimination, work, &moves);
        take_answer(attempt, answer, moves, false);
    }
}

static void take_turns(struct scope *scope, void *argument)
{
    struct attempt *attempt = argument;
    struct search *search = attempt->search;
    struct car_ranges ranges = car_ranges_make(scope, search->board, search->without);
    if (!ranges_allow_exit(&ranges)) {
        search->lower_bound = search->cost;
        return;
    }
    struct bfs *bfs = NULL;
    if (attempt->may_use_bfs) {
        bfs = bfs_new(scope, &ranges, search->metric, true, BFS_FASTEST);
        if (ranges.count <= MANY_MOVERS)
            run_bfs(attempt, bfs, FIRST_TURN);
    }
    if (is_over(search))
        return;
    struct planner planner = planner_make(scope, &ranges, search->metric);
    struct deciders deciders = {parking_new(scope, &ranges), elimination_new(scope, &ranges)};
    for (int64_t work = FIRST_TURN; !is_over(search); work = MIN(work + work / 4, UNLIMITED_WORK)) {
        if (!bfs && search->cost == NO_SOLUTION &&
            (scope->task->work > attempt->give_up_at || planner.round_count > most_rounds(search)))
            scope_stop(scope, FAILURE_MEMORY);
        if (search->cost == NO_SOLUTION || search->is_bounded)
            run_deciders(
                attempt, deciders,
                (ranges.count > MANY_MOVERS ? MIN(work, UNLIMITED_WORK / 20) * 20 : work / 2) +
                    WORK_PER_MOVER * (int64_t)ranges.count);
        run_planner(attempt, &planner, work);
        show_bounds(scope->task, search);
        if (bfs && !is_over(search))
            run_bfs(attempt, bfs, work);
    }
}

/* A car that has a clear way to the exit needs no search, however large the board. */
static bool drive_straight_out(struct attempt *attempt)
{
    struct search *search = attempt->search;
    const struct board *board = search->board;
    struct piece target = board->pieces.items[board->target];
    struct move move = {board->target, goal_position(board) - target.position};
    for (uint32_t i = 0; i < board->pieces.count; i++)
        if (i != board->target && i != search->without &&
            pieces_meet(piece_sweep(target, move.distance), board->pieces.items[i]))
            return false;
    move_array moves = {&move, move.distance != 0};
    take_answer(attempt, moves_cost(moves, search->metric) < search->cost ? ANSWER_YES : ANSWER_NO,
                moves, true);
    return true;
}

/* If memory runs out, everything is freed and the turns start once more without breadth-first
 * search. The bounds and the best solution are kept. */
bool search_run(struct scope *scope, struct search *search)
{
    struct task *task = scope->task;
    struct attempt attempt = {search, scope, true, UNLIMITED_WORK};
    task_uses(task, "inspection");
    if (drive_straight_out(&attempt))
        return true;
    for (int64_t start = task->work;; attempt.may_use_bfs = false) {
        struct scope *inner = scope_open(scope);
        bool finished = scope_try(inner, take_turns, &attempt);
        scope_close(inner);
        task->standing[0] = '\0';
        if (!finished && !failure_is_limit(&task->failure))
            scope_rethrow(scope);
        if (finished || task->failure.kind != FAILURE_MEMORY || !attempt.may_use_bfs)
            return finished;
        attempt.give_up_at = task->work + GRACE_WORK + GRACE_FACTOR * (task->work - start);
    }
}

void search_finish(struct scope *scope, struct search *search)
{
    if (!search_run(scope, search))
        scope_rethrow(scope);
}
