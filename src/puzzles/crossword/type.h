/* The regex crossword, as the rest of the library sees it. */
#ifndef CROSSWORD_TYPE_H
#define CROSSWORD_TYPE_H

#include "framework/puzzle_type.h"

extern const struct puzzle_type CROSSWORD_TYPE, REGEX_GAME_TYPE;

#endif
