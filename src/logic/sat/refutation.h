/* A proof that a formula has no model. */
#ifndef LOGIC_SAT_REFUTATION_H
#define LOGIC_SAT_REFUTATION_H

#include "logic/sat/cnf.h"

/* Gets the proof piece by piece. It is called from inside the solver, so it must not unwind. */
typedef void proof_sink(void *user, const char *piece);

/* Writes a refutation in DRAT's text form. False if the formula has a model after all. */
bool refute(struct scope *scope, const struct cnf *cnf, proof_sink *sink, void *user);

#endif
