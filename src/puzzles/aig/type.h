/* Sequential circuits. The puzzle is a `struct aig`, and a solution is a `struct aig_run`. */
#ifndef PUZZLES_AIG_TYPE_H
#define PUZZLES_AIG_TYPE_H

#include "framework/rules.h"

extern const struct puzzle_type AIG_TYPE;

/* The parts of its table, each in the file of its name. */
extern const struct format AIG_JSON, AIG_TEXT, AIGER;          /* formats/ */
command_function aig_solve, aig_verify, aig_hint, aig_analyze; /* commands.c */
extern const struct solution_methods AIG_SOLUTION;             /* commands.c */
extern const struct rules AIG_RULES;
identify_function identify_aig;
generate_function generate_aig;
draw_function draw_aig;

/* In formats/binary.c. Binary AIGER is no text, so it is turned into the ASCII form before the file
 * is decoded. */
bool is_binary_aiger(struct text start);
struct text aiger_to_ascii(struct scope *scope, const char *name, struct text bytes);

#endif
