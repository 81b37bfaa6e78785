/* Laying words one at a time. */
#ifndef CROZZLE_RULES_H
#define CROZZLE_RULES_H

#include "framework/rules.h"

extern const struct rules CROZZLE_RULES;

#endif
