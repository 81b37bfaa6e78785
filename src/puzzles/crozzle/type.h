/* Crozzle. Its puzzle is a `struct crozzle`, and a solution is a `placement_array`. */
#ifndef PUZZLES_CROZZLE_TYPE_H
#define PUZZLES_CROZZLE_TYPE_H

#include "framework/rules.h"

extern const struct puzzle_type CROZZLE_TYPE;

/* The parts of its table, each in the file of its name. */
extern const struct format CROZZLE_JSON, CROZZLE_TEXT;
command_function crozzle_solve, crozzle_verify, crozzle_count, crozzle_hint; /* commands.c */
command_function crozzle_analyze;
extern const struct solution_methods CROZZLE_SOLUTION; /* commands.c */
extern const struct rules CROZZLE_RULES;
identify_function identify_crozzle;
generate_function generate_crozzle;
draw_function draw_crozzle;

#endif
