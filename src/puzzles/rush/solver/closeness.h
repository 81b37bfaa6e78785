/* How near a list of moves comes to solving a board. It never decides whether they do. */
#ifndef RUSH_SOLVER_CLOSENESS_H
#define RUSH_SOLVER_CLOSENESS_H

#include "puzzles/rush/model.h"

/* From 0 to 1, for the position that the moves reach before any illegal one. */
double moves_closeness(struct scope *scope, const struct board *board, move_array moves);

#endif
