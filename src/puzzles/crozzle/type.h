/* Crozzle, as the rest of the library sees it. */
#ifndef CROZZLE_TYPE_H
#define CROZZLE_TYPE_H

#include "framework/puzzle_type.h"

extern const struct puzzle_type CROZZLE_TYPE;

command_function crozzle_solve, crozzle_verify, crozzle_count, crozzle_hint;
extern const struct solution_methods CROZZLE_SOLUTION;

#endif
