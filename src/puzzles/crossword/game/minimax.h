/* Decides positions of the regex crossword game. */
#ifndef CROSSWORD_GAME_MINIMAX_H
#define CROSSWORD_GAME_MINIMAX_H

#include "puzzles/crossword/game/move_generator.h"

struct minimax;

struct minimax *minimax_new(struct scope *scope, struct move_generator *generator);

/* If the mover wins, also writes a winning word. */
bool minimax_mover_wins(struct minimax *search, const uint32_t *lines, uint32_t count,
                        struct buffer *word);

#endif
