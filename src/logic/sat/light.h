/* A small SAT solver for the case of very many easy calls, each under hundreds of assumptions. On
 * the published QBFs CaDiCaL takes several times as long for those, since it gives each assumption
 * a decision level and each variable a value. A call that is not easy is left to it. */
#ifndef LOGIC_SAT_LIGHT_H
#define LOGIC_SAT_LIGHT_H

#include "logic/sat/sat.h"

struct light_sat;

/* It solves whatever clauses `cnf` has at each call, and those may only be added to. It branches on
 * the first `decided` variables alone. Once those have values that falsify no clause, making the
 * rest true where they are not yet implied must satisfy them all. */
struct light_sat *light_sat_new(struct scope *scope, const struct cnf *cnf, int decided);

/* ANSWER_UNDECIDED after a few hundred conflicts. The assumptions are of different variables. */
enum answer light_sat_solve(struct light_sat *sat, const int *assumptions, size_t count);

/* As sat_is_true, for a decided variable, and sat_failed. */
bool light_sat_is_true(const struct light_sat *sat, int variable);
bool light_sat_failed(const struct light_sat *sat, int assumption);

#endif
