/* Counts the models of a formula without listing them. */
#ifndef LOGIC_MODEL_COUNT_H
#define LOGIC_MODEL_COUNT_H

#include "core/tally.h"
#include "logic/cnf.h"

/* A counting function's work: returns once the tally is exact or has enough. */
void count_models(struct scope *scope, const struct cnf *cnf, struct tally *tally);

#endif
