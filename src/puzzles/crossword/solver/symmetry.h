/* Interchangeable rows or columns. Two rows are interchangeable when they allow the same texts and
 * exchanging them makes no difference to any column's clue. That is decided on the clues' canonical
 * diagrams, so it does not depend on how they are written.
 *
 * A solution's *orbit* is the set of solutions that come from permuting such lines. Each orbit has
 * exactly one member whose lines are in ascending order within each group. */
#ifndef CROSSWORD_SOLVER_SYMMETRY_H
#define CROSSWORD_SOLVER_SYMMETRY_H

#include "base/containers/bignum.h"
#include "logic/sat/sat.h"
#include "puzzles/crossword/solver/network.h"

struct symmetry {
    const struct layout *layout;
    index_array lines;  /* of the layout: group after group, each of two or more */
    index_array starts; /* where each group starts in `lines`, and then their number */
    uint32_t *sources;  /* for each of `lines`: the line of the sorted solution that goes there */
};

/* Considers the network's enabled constraints and current domains. Returns the groups of rows or
 * those of columns, whichever have more interchangeable pairs. A hexagon gets none. */
struct symmetry symmetry_find(struct scope *scope, struct network *network);

/* Starts on the orbit of a sorted solution, which is its first member. */
void orbit_begin(struct symmetry *symmetry, const uint32_t *sorted);

/* Writes the next member over the one before, or returns false after the last. */
bool orbit_next(struct symmetry *symmetry, const uint32_t *sorted, uint32_t *member);

/* Just after orbit_begin: multiplies `number` by the orbit's size. */
void orbit_scale(struct scope *scope, const struct symmetry *symmetry, bignum *number);

/* A cheap test for puzzles whose lines are mostly interchangeable, which often refutes or solves
 * them before the full SAT encoding is built. symmetric_relaxation.c explains it.
 *
 * ANSWER_NO proves that the network has no solution. Otherwise, if `solution` is not null, the
 * relaxation's model guides a short search for one. The network must be propagated, and is left as
 * it was. */
enum answer pooled_search(struct scope *scope, struct network *network,
                          const struct symmetry *symmetry, uint32_t *solution);

#endif
