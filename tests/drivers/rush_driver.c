/* A board gives its fewest moves and steps by each method, whichever the command would choose.
 * -1 is "unsolvable", or for the planner "none within 12". */
#include "driver.h"
#include "puzzles/rush/formats/formats.h"
#include "puzzles/rush/referee.h"
#include "puzzles/rush/solver/bfs/bfs.h"
#include "puzzles/rush/solver/methods.h"

enum { PLANNER_BOUND = 13 };

/* Tidying must keep a solution, and make it no longer by either measure. */
static uint64_t checked_cost(struct scope *scope, const struct board *board, move_array moves,
                             enum metric metric)
{
    uint64_t count = moves_cost(moves, METRIC_MOVES), steps = moves_cost(moves, METRIC_STEPS);
    if (solution_fault(scope, board, moves))
        scope_fault(scope, "a solution is wrong");
    shorten_moves(scope, board, &moves);
    if (solution_fault(scope, board, moves) || moves_cost(moves, METRIC_MOVES) > count ||
        moves_cost(moves, METRIC_STEPS) > steps)
        scope_fault(scope, "tidying spoilt a solution");
    return metric == METRIC_STEPS ? steps : count;
}

static json_int_t by_exploring(struct scope *scope, const struct board *board,
                               const struct car_ranges *ranges, enum metric metric,
                               enum bfs_engine first)
{
    struct bfs *bfs = bfs_new(scope, ranges, metric, true, first);
    if (bfs_run(bfs, UINT64_MAX, UNLIMITED_WORK) == ANSWER_NO)
        return -1;
    return (json_int_t)checked_cost(scope, board, bfs_path(scope, bfs, bfs->solved), metric);
}

/* The number of states at each distance from a solved one. */
static void list_distances(struct scope *scope, const struct car_ranges *ranges,
                           enum bfs_engine first, json_t *sizes)
{
    struct bfs *bfs = bfs_new(scope, ranges, METRIC_MOVES, false, first);
    bfs_run(bfs, UINT64_MAX, UNLIMITED_WORK);
    if (bfs_restart_from_solved(bfs)) {
        bfs_run(bfs, UINT64_MAX, UNLIMITED_WORK);
        for (size_t i = 0; i < bfs->layers.count; i++)
            json_push(scope, sizes,
                      json_integer(bfs->layers.items[i] - (i ? bfs->layers.items[i - 1] : 0)));
    }
}

static json_int_t by_planning(struct scope *scope, const struct board *board,
                              const struct car_ranges *ranges, enum metric metric)
{
    struct planner planner = planner_make(scope, ranges, metric);
    uint64_t bound = PLANNER_BOUND;
    for (move_array moves;
         ranges_allow_exit(ranges) && bound > 0 &&
         planner_find(&planner, bound, UINT64_MAX, UNLIMITED_WORK, &moves) == ANSWER_YES;)
        bound = checked_cost(scope, board, moves, metric);
    return bound == PLANNER_BOUND ? -1 : (json_int_t)bound;
}

/* Whether it is solvable, or null if the method has no answer. */
static json_t *by_shortcut(struct scope *scope, const struct board *board,
                           const struct car_ranges *ranges, bool parks)
{
    move_array moves;
    if (!ranges_allow_exit(ranges) || ranges->movers[ranges->target].piece.position == ranges->goal)
        return json_null();
    enum answer answer =
        parks ? parking_run(parking_new(scope, ranges), UNLIMITED_WORK, &moves)
              : elimination_run(elimination_new(scope, ranges), UNLIMITED_WORK, &moves);
    if (answer == ANSWER_YES)
        checked_cost(scope, board, moves, METRIC_MOVES);
    return answer == ANSWER_UNDECIDED ? json_null() : json_boolean(answer == ANSWER_YES);
}

static void answer_line(struct reading *reading, json_t *answer)
{
    struct scope *scope = reading->scope;
    const struct board *board = RUSH_JSON.read(reading);
    struct car_ranges ranges = car_ranges_make(scope, board, NO_ID);
    json_put(scope, answer, "parking", by_shortcut(scope, board, &ranges, true));
    json_put(scope, answer, "elimination", by_shortcut(scope, board, &ranges, false));
    json_t *distances = json_put(scope, answer, "distances", json_array());
    for (enum bfs_engine first = BFS_FASTEST; first <= BFS_PLAIN; first++)
        list_distances(scope, &ranges, first, json_push(scope, distances, json_array()));
    for (enum metric metric = METRIC_MOVES; metric <= METRIC_STEPS; metric++) {
        json_t *costs =
            json_put(scope, answer, metric == METRIC_STEPS ? "steps" : "moves", json_array());
        for (enum bfs_engine first = BFS_FASTEST; first <= BFS_PLAIN; first++)
            json_push(scope, costs,
                      json_integer(by_exploring(scope, board, &ranges, metric, first)));
        json_push(scope, costs, json_integer(by_planning(scope, board, &ranges, metric)));
    }
}
