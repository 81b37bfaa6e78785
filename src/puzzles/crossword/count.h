/* The command `count`. */
#ifndef CROSSWORD_COUNT_H
#define CROSSWORD_COUNT_H

#include "framework/puzzle_type.h"

command_function crossword_count;

#endif
