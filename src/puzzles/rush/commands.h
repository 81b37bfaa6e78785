/* The commands of Rush Hour. */
#ifndef RUSH_COMMANDS_H
#define RUSH_COMMANDS_H

#include "framework/puzzle_type.h"

command_function rush_solve, rush_verify, rush_hint; /* in solve.c */
extern const struct solution_methods RUSH_SOLUTION;
command_function rush_count, rush_analyze;

#endif
