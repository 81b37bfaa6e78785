/* Shortens a solution without searching. */
#ifndef RUSH_SOLVER_SHORTEN_H
#define RUSH_SOLVER_SHORTEN_H

#include "puzzles/rush/model.h"

/* Joins two moves of a car where those between allow it, drops moves that nothing needs, and
 * shortens slides that go further than anything needs. Neither moves nor steps increase. */
void shorten_moves(struct scope *scope, const struct board *board, move_array *moves);

#endif
