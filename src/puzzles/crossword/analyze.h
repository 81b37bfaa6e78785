/* What a setter wants to know of a regex crossword. */
#ifndef CROSSWORD_ANALYZE_H
#define CROSSWORD_ANALYZE_H

#include "framework/puzzle_type.h"

command_function crossword_analyze;

#endif
