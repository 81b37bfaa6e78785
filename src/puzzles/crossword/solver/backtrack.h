/* Depth-first search with propagation: the quickest way through an easy puzzle, and through a
 * long list of solutions. */
#ifndef CROSSWORD_SOLVER_BACKTRACK_H
#define CROSSWORD_SOLVER_BACKTRACK_H

#include "logic/sat/sat.h"
#include "puzzles/crossword/solver/network.h"

struct decision {
    uint32_t cell, symbol;
    size_t mark;
};

struct backtracker {
    struct scope *scope;
    struct network *network;
    bool skip_unconstrained; /* leave open the cells that no enabled clue reads */
    ARRAY(struct decision) decisions;
    uint32_t *weights; /* by line: 1 if it has a clue, and 1 more for each dead end there */
    bool at_dead_end;
    /* Since the last solution, a cell has run out of symbols. Until then the search is greedy. */
    bool has_retreated;
    size_t floor; /* the decisions that were left after the last dead end */
};

/* The network must be propagated. The search narrows it, and the caller undoes that. */
struct backtracker backtracker_make(struct scope *scope, struct network *network,
                                    bool skip_unconstrained);

/* ANSWER_YES leaves the next solution in the network's domains, and ANSWER_NO means that there are
 * no more. After ANSWER_UNDECIDED the work has run out, and another call carries on from there. */
enum answer backtracker_next(struct backtracker *search, int64_t work);

#endif
