/* The regex crossword game as a `struct game`. */
#ifndef CROSSWORD_GAME_GAME_H
#define CROSSWORD_GAME_GAME_H

#include "framework/game.h"

struct game *duel_open_game(struct scope *scope, const void *puzzle);

#endif
