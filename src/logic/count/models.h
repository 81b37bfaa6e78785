/* Listing a formula's models, and counting them. */
#ifndef LOGIC_COUNT_MODELS_H
#define LOGIC_COUNT_MODELS_H

#include "framework/tally.h"
#include "logic/formula/formula.h"
#include "logic/sat/sat.h"

/* ---- In model_enumeration.c ---- */

struct model_lister;

/* A solver that holds the formula. */
struct sat *sat_of(struct scope *scope, const struct cnf *cnf);

/* Models differ in the first `shown` variables. */
struct model_lister *model_lister_new(struct scope *scope, const struct cnf *cnf, int shown);

/* Values for those variables, which last until the next call; or null when there are no more. */
const int8_t *model_lister_next(struct model_lister *lister);

/* ---- In model_count.c ---- */

/* Raises the tally until it is exact or has reached its limit. With a `projection`, it counts the
 * assignments to those variables that extend to a model. */
void count_models(struct scope *scope, const struct cnf *cnf, const index_array *projection,
                  struct tally *tally);

#endif
