/* Formulas as puzzle types. Either's puzzle is a `struct choices`. */
#ifndef FORMULA_TYPE_H
#define FORMULA_TYPE_H

#include "puzzles/boolean/boolean.h"

extern const struct puzzle_type CNF_TYPE, QBF_TYPE;

struct choices *formula_puzzle(struct scope *scope, const struct formula *formula);

#endif
