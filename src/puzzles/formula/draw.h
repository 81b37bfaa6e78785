/* The picture of a formula. */
#ifndef FORMULA_DRAW_H
#define FORMULA_DRAW_H

#include "framework/puzzle_type.h"

draw_function draw_formula;

#endif
