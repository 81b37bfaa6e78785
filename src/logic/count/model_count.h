/* Counts the models of a formula without listing them. */
#ifndef LOGIC_COUNT_MODEL_COUNT_H
#define LOGIC_COUNT_MODEL_COUNT_H

#include "framework/tally.h"
#include "logic/sat/cnf.h"

/* Raises the tally until it is exact or has reached its limit. With a `projection`, it counts the
 * assignments to those variables that extend to a model. */
void count_models(struct scope *scope, const struct cnf *cnf, const index_array *projection,
                  struct tally *tally);

#endif
