/* The regex crossword game as a `struct game`. */
#ifndef CROSSWORD_GAME_GAME_H
#define CROSSWORD_GAME_GAME_H

#include "framework/game.h"

struct game *regex_game_open(struct scope *scope, const void *puzzle);

#endif
