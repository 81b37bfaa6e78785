/* Lists the models of a formula, each once, in memory that does not grow with their number. */
#ifndef LOGIC_COUNT_MODEL_ENUMERATION_H
#define LOGIC_COUNT_MODEL_ENUMERATION_H

#include "logic/formula/formula.h"
#include "logic/sat/sat.h"

struct model_lister;

/* A solver that holds the formula. */
struct sat *sat_of(struct scope *scope, const struct cnf *cnf);

/* Models differ in the first `shown` variables. */
struct model_lister *model_lister_new(struct scope *scope, const struct cnf *cnf, int shown);

/* Values for those variables, which last until the next call; or null when there are no more. */
const int8_t *model_lister_next(struct model_lister *lister);

#endif
