/* An incremental SAT solver (CaDiCaL) that keeps to the task's budget. It lives as long as its
 * scope.
 *
 * Set any options first. After that, clauses may be added and sat_solve called in any order. What
 * may be asked depends on the last answer: sat_is_true after ANSWER_YES, sat_failed after
 * ANSWER_NO, and neither after ANSWER_UNDECIDED. The next sat_solve or sat_constrain ends that. */
#ifndef LOGIC_SAT_SAT_H
#define LOGIC_SAT_SAT_H

#include <stdio.h>

#include "logic/sat/cnf.h"

enum answer { ANSWER_NO, ANSWER_YES, ANSWER_UNDECIDED };

struct sat;

struct sat *sat_new(struct scope *scope);

/* One of CaDiCaL's options. Only before the first clause. */
void sat_set(struct sat *sat, const char *option, int value);

/* Makes the solver write each clause that it learns or drops, as a proof in DRAT's text form. Only
 * before the first clause. The stream must outlive the solver, and the caller flushes it. */
void sat_trace(struct sat *sat, FILE *stream);

/* The formula to add clauses to. Each sat_solve moves them into the solver. */
struct cnf *sat_cnf(struct sat *sat);

/* Returns ANSWER_UNDECIDED after about `work`, which is estimated from the number of conflicts. The
 * assumptions must not be constants. */
enum answer sat_solve(struct sat *sat, const int *assumptions, size_t count, int64_t work);

/* After ANSWER_YES: whether the model has this literal, which may be a constant. */
bool sat_is_true(struct sat *sat, int literal);

/* After ANSWER_NO: whether the refutation needed this assumption. */
bool sat_failed(struct sat *sat, int assumption);

/* A clause, not empty, for the next sat_solve alone. */
void sat_constrain(struct sat *sat, const int *literals, size_t count);

#endif
