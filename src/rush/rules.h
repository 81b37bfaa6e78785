/* Sliding the cars move by move. */
#ifndef RUSH_RULES_H
#define RUSH_RULES_H

#include "core/rules.h"

extern const struct rules RUSH_RULES;

#endif
