/* A network as CNF, which has a model exactly when the network has a solution. */
#ifndef CROSSWORD_SOLVER_ENCODE_H
#define CROSSWORD_SOLVER_ENCODE_H

#include "logic/sat/cnf.h"
#include "puzzles/crossword/solver/network.h"

struct encoding {
    struct scope *scope;
    struct network *network;
    struct cnf *cnf;
    uint64_t *domains;         /* the network's, at the time of encoding */
    uint32_t *leader;          /* by cell: the first of the cells that are bound to equal it */
    int *first_variable;       /* by leader */
    struct interner test_keys; /* tests of cells that have a literal, which is in test_literals */
    literal_array test_literals;
    literal_array clause;
};

/* Encodes the enabled constraints of a network that is propagated and has not failed. */
struct encoding *encode_network(struct scope *scope, struct network *network, struct cnf *cnf);

static inline const uint64_t *encoded_domain(const struct encoding *encoding, uint32_t cell)
{
    return encoding->domains + (size_t)cell * encoding->network->words;
}

/* The literal that is true when the cell holds the symbol. It may be a constant. */
int cell_literal(const struct encoding *encoding, uint32_t cell, uint32_t symbol);

/* Demands that one line's text comes no later than another's, in the order of the symbols. */
void encode_order(struct encoding *encoding, const struct line *earlier, const struct line *later);

#endif
