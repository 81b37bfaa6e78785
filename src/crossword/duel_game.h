/* The regex crossword game as a `struct game`. */
#ifndef CROSSWORD_DUEL_GAME_H
#define CROSSWORD_DUEL_GAME_H

#include "core/game.h"

struct game *duel_open_game(struct scope *scope, const void *puzzle);

#endif
