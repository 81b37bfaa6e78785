/* Rush Hour. Its puzzle is a `struct board`, and a solution is a `move_array`. */
#ifndef PUZZLES_RUSH_TYPE_H
#define PUZZLES_RUSH_TYPE_H

#include "framework/rules.h"

extern const struct puzzle_type RUSH_TYPE;

/* The parts of its table, each in the file of its name. */
command_function rush_solve, rush_verify, rush_hint; /* solve.c */
command_function rush_count, rush_analyze;
extern const struct solution_methods RUSH_SOLUTION; /* solve.c */
extern const struct rules RUSH_RULES;
identify_function identify_rush, identify_lanes;
generate_function generate_rush;
draw_function draw_rush;

grade_function rush_grade; /* in generate/generate.c, with the levels */

#endif
