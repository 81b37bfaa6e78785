/* Looks for a solution below a bound, with the formula of encode_rounds.h. It starts with few
 * rounds, where solutions are quick to find and to improve, and adds rounds only when they hold no
 * cheaper one.
 *
 * A solution that costs less than the bound has at most bound - 1 moves, whether the cost is in
 * moves or in steps, so it fits in that many rounds. Only with that many does the planner answer
 * "no", which is therefore a proof. With no bound it can never answer "no". The bound never rises,
 * so a clause that enforces an earlier bound can stay in the formula.
 *
 * This is planning as satisfiability (Kautz and Selman, 1992), with a horizon that grows
 * geometrically. */
#include <assert.h>

#include "puzzles/rush/solver/methods.h"

enum { FIRST_ROUND_COUNT = 4 };

struct planner planner_make(struct scope *scope, const struct car_ranges *ranges,
                            enum metric metric)
{
    return (struct planner){ranges, metric, FIRST_ROUND_COUNT, scope_open(scope)};
}

static void set_round_count(struct planner *planner, uint64_t count)
{
    scope_clear(planner->scope);
    *planner = (struct planner){planner->ranges, planner->metric, (uint32_t)MIN(count, INT32_MAX),
                                planner->scope};
}

static enum answer solve_below(struct planner *planner, uint64_t bound, int64_t work)
{
    if (!planner->sat) {
        planner->sat = sat_new(planner->scope);
        sat_set(planner->sat, "phase", 0);
        planner->rounds = rounds_encode(planner->scope, sat_cnf(planner->sat), planner->ranges,
                                        planner->round_count);
    }
    if (bound != UINT64_MAX && planner->costs.count == 0)
        planner->costs = rounds_count_cost(&planner->rounds, planner->metric, (size_t)bound);
    if (bound <= planner->costs.count)
        CNF_CLAUSE(sat_cnf(planner->sat), -planner->costs.items[bound - 1]);
    return sat_solve(planner->sat, NULL, 0, work);
}

enum answer planner_find(struct planner *planner, uint64_t bound, uint64_t most_rounds,
                         int64_t work, move_array *moves)
{
    assert(bound >= 1);
    const struct task *task = planner->scope->task;
    uint64_t enough = bound - 1;
    if (planner->round_count > 2 * MIN(enough, INT32_MAX))
        set_round_count(planner, enough);
    for (int64_t limit = task->work + work;
         task->work <= limit && planner->round_count <= most_rounds;) {
        enum answer answer = solve_below(planner, bound, limit - task->work);
        if (answer == ANSWER_YES)
            *moves = rounds_decode(planner->scope, &planner->rounds, planner->sat);
        assert(answer != ANSWER_YES || moves_cost(*moves, planner->metric) < bound);
        if (answer != ANSWER_NO || planner->round_count >= enough)
            return answer;
        uint64_t more = (uint64_t)planner->round_count * 3 / 2 + 1;
        set_round_count(planner, more * 4 / 3 >= enough ? enough : more);
    }
    return ANSWER_UNDECIDED;
}
