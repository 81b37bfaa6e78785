/* The picture of a stack of cards. */
#ifndef CARDS_DRAW_H
#define CARDS_DRAW_H

#include "framework/puzzle_type.h"

draw_function draw_cards;

#endif
