/* Solutions of any type, as reductions pass them along:
 *
 *   cnf, cards        int8_t by variable (logic/formula.h), auxiliary ones included
 *   regex-crossword   uint32_t by cell
 *   rush-hour         move_array
 *   crozzle           placement_array
 *   a game            struct game_witness */
#ifndef REDUCE_WITNESS_H
#define REDUCE_WITNESS_H

#include "reduce/chain.h"

struct game_witness {
    int winner;
    struct adviser *adviser; /* wins for him */
    bool is_strategy;        /* it came as a whole strategy, and so should go on as one */
};

/* Reads and verifies the attachment. Null, with the fault in words, if it is invalid. With a null
 * `fault` it is the position of a puzzle in play, and is not verified. */
const void *witness_read(const struct request *request, struct problem problem,
                         const struct attachment *attachment, const char **fault);

/* Verifies it, and reports it as `solve` would. */
void witness_report(const struct request *request, struct problem problem, const void *witness);

/* Through all the links. Embedding gives null if there is no solution to be had. */
const void *chain_embed(chain links, const void *witness);
const void *chain_lift(chain links, const void *witness);

#endif
