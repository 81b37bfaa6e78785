/* Tiles. The puzzle is a `struct gadget`, and a solution is a `move_array` that breaks it. */
#ifndef RUSH_TILE_TYPE_H
#define RUSH_TILE_TYPE_H

#include "framework/rules.h"

extern const struct puzzle_type TILE_TYPE;

/* The parts of its table. */
extern const struct format TILE_JSON, TILE_TEXT;     /* formats.c */
command_function tile_solve, tile_verify, tile_hint; /* solve.c */
extern const struct solution_methods TILE_SOLUTION;  /* solve.c */
command_function tile_analyze;
extern const struct rules TILE_RULES;
identify_function identify_tile;
generate_function generate_tile; /* builtin/instances.c */
draw_function draw_tile;

#endif
