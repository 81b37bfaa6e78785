/* The command `hint`. */
#ifndef CROSSWORD_HINT_H
#define CROSSWORD_HINT_H

#include "framework/puzzle_type.h"

command_function crossword_hint;

#endif
