/* Decides positions of the regex crossword game. */
#ifndef CROSSWORD_GAME_MINIMAX_H
#define CROSSWORD_GAME_MINIMAX_H

#include "puzzles/crossword/game/move_generator.h"

struct duel_search;

struct duel_search *duel_search_new(struct scope *scope, struct duel *duel);

/* If the mover wins, also writes a winning word. */
bool duel_mover_wins(struct duel_search *search, const uint32_t *lines, uint32_t count,
                     struct buffer *word);

#endif
