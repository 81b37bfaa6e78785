/* Formulas as puzzle types. Either's puzzle is a `struct choices`, and a solution is that of
 * puzzles/boolean. */
#ifndef PUZZLES_FORMULA_TYPE_H
#define PUZZLES_FORMULA_TYPE_H

#include "puzzles/boolean/boolean.h"

/* Its own options, which type.c describes. */
struct formula_options {
    struct number_option variables, clauses;
};

extern const struct option_entry FORMULA_OPTIONS[];
#define FORMULA_OPTION(options, member)                                                            \
    (((const struct formula_options *)own_values(options, FORMULA_OPTIONS))->member)

extern const struct puzzle_type CNF_TYPE, QBF_TYPE;

struct choices *formula_puzzle(struct scope *scope, const struct formula *formula);

/* The parts of its table, each in the file of its name. */
identify_function identify_cnf, identify_qbf;
generate_function generate_cnf, generate_qbf;
draw_function draw_formula;

#endif
