/* A relaxation for puzzles whose lines are mostly interchangeable. In place of a copy of their clue
 * for each such line it has one, through which they all flow: it asks only which symbols occur at
 * each position, once or more often, and not in which line. That is far smaller, and has none of
 * their symmetry. */
#ifndef CROSSWORD_SOLVER_SYMMETRIC_RELAXATION_H
#define CROSSWORD_SOLVER_SYMMETRIC_RELAXATION_H

#include "logic/sat/sat.h"
#include "puzzles/crossword/solver/symmetry.h"

/* ANSWER_NO proves that the network has no solution. Otherwise, if `solution` is not null, the
 * relaxation's model guides a short search for one. The network must be propagated, and is left as
 * it was. */
enum answer pooled_search(struct scope *scope, struct network *network,
                          const struct symmetry *symmetry, uint32_t *solution);

#endif
