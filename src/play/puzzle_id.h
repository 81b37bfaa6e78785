/* The id of a puzzle of any type: see framework/identity.h. */
#ifndef PLAY_PUZZLE_ID_H
#define PLAY_PUZZLE_ID_H

#include "framework/identity.h"
#include "framework/writing.h"

/* A game's history counts, since it changes who wins. It fails if a move of that is illegal. A
 * puzzle's saved progress does not count, since the puzzle is still solved from its start. */
struct puzzle_id problem_id(struct scope *scope, struct problem problem);

#endif
