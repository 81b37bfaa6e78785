/* The picture of a regex crossword or game. */
#ifndef CROSSWORD_DRAW_H
#define CROSSWORD_DRAW_H

#include "framework/puzzle_type.h"

draw_function draw_crossword;

#endif
