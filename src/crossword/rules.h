/* Filling a grid move by move: alone, or as Rose against Colin. */
#ifndef CROSSWORD_RULES_H
#define CROSSWORD_RULES_H

#include "core/rules.h"

extern const struct rules CROSSWORD_RULES, REGEX_GAME_RULES;

#endif
