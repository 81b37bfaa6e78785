/* The search for a cheapest solution, which is how the commands use the solvers. portfolio.c says
 * how the methods take turns. */
#ifndef RUSH_SOLVER_PORTFOLIO_H
#define RUSH_SOLVER_PORTFOLIO_H

#include "puzzles/rush/model.h"

#define NO_SOLUTION UINT64_MAX

struct search {
    const struct board *board;
    enum metric metric;
    bool any;             /* stop at the first solution */
    uint32_t without;     /* a piece to leave out, or NO_ID */
    uint64_t cost;        /* only cheaper solutions are wanted; it falls as they are found */
    uint64_t lower_bound; /* no solution is cheaper than this */
    bool found;
    bool is_bounded; /* its first `cost` is the puzzle's own bound, not that of a solution */
    move_array moves;
};

static inline struct search search_for(const struct board *board, enum metric metric)
{
    return (struct search){board, metric, .without = NO_ID, .cost = NO_SOLUTION};
}

/* For a solution that keeps within the board's bound on moves, if it has one. */
static inline struct search search_within_bound(const struct board *board, enum metric metric)
{
    struct search search = search_for(board, metric);
    search.is_bounded = board->max_moves != NO_MOVE_LIMIT;
    search.cost = search.is_bounded ? board->max_moves + 1 : NO_SOLUTION;
    return search;
}

/* Returns false if a limit stopped it, with the cause in the task. The moves live in `scope`. */
bool search_run(struct scope *scope, struct search *search);

/* The same, but unwinds at a limit. */
void search_finish(struct scope *scope, struct search *search);

/* Whether nothing is cheaper than `cost`. The solution is then optimal or, if none was found, there
 * is none within the bound. */
static inline bool search_is_proved(const struct search *search)
{
    return search->lower_bound >= search->cost;
}

#endif
