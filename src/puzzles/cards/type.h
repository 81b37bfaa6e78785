/* Sipser's card puzzle, and its game. Either's puzzle is a `struct cards`. */
#ifndef CARDS_TYPE_H
#define CARDS_TYPE_H

#include "framework/puzzle_type.h"

extern const struct puzzle_type CARDS_TYPE, CARD_GAME_TYPE;

#endif
