/* Decides quantified Boolean formulas, from any position of their game. */
#ifndef LOGIC_QBF_QBF_H
#define LOGIC_QBF_QBF_H

#include "logic/formula/formula.h"

struct qbf_solver;

/* A position is an assignment to the start of the prefix, in an array over all the variables. The
 * solver answers for the `base` position and those that follow it, and learns as it goes. */
struct qbf_solver *qbf_solver_new(struct scope *scope, const struct formula *formula,
                                  const int8_t *base);

bool qbf_is_true(struct qbf_solver *solver, const int8_t *position);

/* The value, as a literal, that the last search ended on for the next variable. If its player wins,
 * this is nearly always a winning move. */
int qbf_likely_move(const struct qbf_solver *solver, int variable);

#endif
