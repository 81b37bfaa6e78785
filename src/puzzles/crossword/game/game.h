/* The regex crossword game as a `struct game`, and the search and the patterns behind it. */
#ifndef CROSSWORD_GAME_GAME_H
#define CROSSWORD_GAME_GAME_H

#include "framework/game.h"
#include "puzzles/crossword/game/move_generator.h"

struct game *regex_game_open(struct scope *scope, const void *puzzle);

/* Gives each legal move to `take`, in the order of the alphabet. */
void regex_game_each_move(struct scope *scope, struct game *game, uint32_t position,
                          void (*take)(void *user, struct text move), void *user);

/* ---- Deciding positions: minimax.c ---- */

struct minimax;

struct minimax *minimax_new(struct scope *scope, struct move_generator *generator);

/* If the mover wins, also writes a winning word. */
bool minimax_mover_wins(struct minimax *search, const uint32_t *lines, uint32_t count,
                        struct buffer *word);

/* ---- Labelling moves: patterns.c ---- */

/* Patterns, which stand for many moves in a strategy: one entry a cell, which is a character, a
 * class such as [AB] or [^AB], or a dot for anything. A backslash escapes the next character. */

/* The pattern of the walk's move. Writes nothing if the move is a single word. */
void walk_write_pattern(const struct move_walk *walk, struct buffer *out);

/* For each cell, the set of the alphabet's indexes that the label fits. Null if it is no label for
 * a move of that length. */
const uint64_t *label_sets(struct scope *scope, const index_array *alphabet,
                           struct branch_label label, uint32_t length);

#endif
