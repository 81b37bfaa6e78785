/* Sipser's card puzzle, and its game. Either's puzzle is a `struct cards`, and a solution is
 * that of puzzles/boolean. */
#ifndef PUZZLES_CARDS_TYPE_H
#define PUZZLES_CARDS_TYPE_H

#include "framework/puzzle_type.h"

extern const struct puzzle_type CARDS_TYPE, CARD_GAME_TYPE;

/* The parts of its table, each in the file of its name. */
identify_function identify_cards;
generate_function generate_cards, generate_card_game;
draw_function draw_cards;
/* A game's text form differs only in that no file is taken for it by its shape. */
extern const struct format CARDS_JSON, CARDS_TEXT, CARD_GAME_TEXT;

#endif
