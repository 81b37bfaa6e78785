/* Counts the models of a formula without listing them. */
#ifndef LOGIC_COUNT_MODEL_COUNT_H
#define LOGIC_COUNT_MODEL_COUNT_H

#include "framework/tally.h"
#include "logic/sat/cnf.h"

/* A counting function's work: returns once the tally is exact or has enough. With a
 * `projection`, it counts the assignments to those variables that extend to a model. */
void count_models(struct scope *scope, const struct cnf *cnf, const index_array *projection,
                  struct tally *tally);

#endif
