/* Sliding the cars move by move. */
#ifndef RUSH_RULES_H
#define RUSH_RULES_H

#include "framework/rules.h"
#include "puzzles/rush/referee.h"

extern const struct rules RUSH_RULES;

/* The cars as they stand on a table of these rules. */
const struct referee *rush_referee(const void *table);

#endif
