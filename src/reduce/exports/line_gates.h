/* The condition under which a line of a regex grid matches, as gates in CNF. */
#ifndef REDUCE_EXPORTS_LINE_GATES_H
#define REDUCE_EXPORTS_LINE_GATES_H

#include "logic/sat/cnf.h"
#include "puzzles/crossword/layout.h"
#include "regex/fixed_length/circuit.h"

/* Set the first four members, and zero the rest. */
struct line_gates {
    struct scope *scope;
    struct cnf *cnf;
    struct circuits *circuits;
    const int *holds; /* by cell and symbol: the literal which says that the cell holds it */
    struct interner tests;
    literal_array test_literals;
};

/* A literal that is true exactly when the circuit is true of the line's cells. */
int line_matches(struct line_gates *gates, const struct line *line, uint32_t root);

#endif
