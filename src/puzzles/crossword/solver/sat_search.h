/* The search for hard puzzles. A SAT solver lists one solution of each orbit (symmetry.h): the one
 * whose interchangeable lines are in order. */
#ifndef CROSSWORD_SOLVER_SAT_SEARCH_H
#define CROSSWORD_SOLVER_SAT_SEARCH_H

#include "logic/sat/sat.h"
#include "puzzles/crossword/solver/encode.h"
#include "puzzles/crossword/solver/symmetry.h"

struct orbit_search {
    enum answer shortcut; /* from the relaxation; SAT runs only if this is undecided */
    struct sat *sat;
    struct encoding *encoding;
    struct symmetry symmetry;
    uint32_t *sorted; /* the latest solution: a symbol for each cell */
};

/* The network must be propagated without failure, and is free to change afterwards. With
 * `one_will_do`, the first solution need not be sorted, and no second one may be asked for. */
struct orbit_search *orbit_search_new(struct scope *scope, struct network *network,
                                      bool one_will_do);

/* After ANSWER_YES the symmetry is at the start of the new orbit. */
enum answer orbit_search_next(struct orbit_search *search, int64_t work);

#endif
