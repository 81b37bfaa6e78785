/* Lists a network's solutions, each once. It backtracks for as long as that goes well, and then
 * hands over to SAT. */
#ifndef CROSSWORD_SOLVER_SOLVER_H
#define CROSSWORD_SOLVER_SOLVER_H

#include "puzzles/crossword/solver/backtrack.h"
#include "puzzles/crossword/solver/sat_search.h"

enum solver_goal {
    FIND_ALL,
    FIND_ONE, /* solver_next is called until it answers, and not after */
};

struct solver {
    struct scope *scope;
    struct network *network;
    enum solver_goal goal;
    uint32_t *solution; /* after ANSWER_YES: a symbol for each cell */
    int64_t patience;   /* the work that backtracking may take from one solution to the next */

    size_t first_mark, propagated_mark;
    bool exhausted, within_orbit;
    struct backtracker backtracker;
    int64_t work_since_solution;
    struct interner seen; /* what backtracking found, which the SAT search must skip */
    struct orbit_search *orbits;
};

/* Propagates whatever is queued, and searches within the domains that are left. */
struct solver *solver_open(struct scope *scope, struct network *network, enum solver_goal goal);
enum answer solver_next(struct solver *solver, int64_t work);

/* Gives the network back the domains that it had. */
void solver_close(struct solver *solver);

#endif
