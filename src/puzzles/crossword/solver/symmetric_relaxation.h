/* A cheap test for puzzles whose lines are mostly interchangeable, which often refutes or solves
 * them before the full SAT encoding is built. symmetric_relaxation.c explains it. */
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
