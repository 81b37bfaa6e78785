/* Filling a grid move by move: alone, or as Rose against Colin. */
#ifndef CROSSWORD_RULES_H
#define CROSSWORD_RULES_H

#include "framework/rules.h"
#include "puzzles/crossword/solver/network.h"

extern const struct rules CROSSWORD_RULES, REGEX_GAME_RULES;

enum clue_state { CLUE_POSSIBLE, CLUE_SATISFIED, CLUE_BROKEN };

extern const char *const CLUE_STATES[];

/* The network has the filled cells as its givens. */
enum clue_state clue_state(struct network *network, uint32_t constraint, const uint32_t *cells);

#endif
