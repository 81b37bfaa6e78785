/* The search for hard puzzles: CaDiCaL lists the solutions whose interchangeable lines are in
 * order, one for each orbit. Without that order it would refute each arrangement on its own. */
#ifndef CROSSWORD_SOLVER_SAT_SEARCH_H
#define CROSSWORD_SOLVER_SAT_SEARCH_H

#include "logic/sat/sat.h"
#include "puzzles/crossword/solver/encode.h"
#include "puzzles/crossword/solver/symmetry.h"

struct orbit_search {
    enum answer shortcut; /* what pooling.h said, which may leave SAT nothing to do */
    struct sat *sat;
    struct encoding *encoding;
    struct symmetry symmetry;
    uint32_t *sorted; /* the latest solution: a symbol for each cell */
};

/* The network must be propagated and not have failed. It is free to change afterwards. */
struct orbit_search *orbit_search_new(struct scope *scope, struct network *network,
                                      bool one_will_do);

/* After ANSWER_YES the symmetry is at the start of the new orbit. */
enum answer orbit_search_next(struct orbit_search *search, int64_t work);

#endif
