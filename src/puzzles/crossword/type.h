/* The regex crossword, and its game. Either's puzzle is a `struct crossword`. A crossword's
 * solution is a `uint32_t` character for each cell. */
#ifndef PUZZLES_CROSSWORD_TYPE_H
#define PUZZLES_CROSSWORD_TYPE_H

#include "framework/puzzle_type.h"

extern const struct puzzle_type CROSSWORD_TYPE, REGEX_GAME_TYPE;

/* The parts of its table, each in the file of its name. */
command_function crossword_solve, crossword_verify, crossword_count, crossword_hint,
    crossword_analyze;
extern const struct solution_methods CROSSWORD_SOLUTION;
identify_function identify_crossword;
generate_function generate_crossword, generate_regex_game;
draw_function draw_crossword;
grade_function crossword_grade; /* in analyze.c */

#endif
