/* Weighted sums in CNF, for demanding that they reach a bound. */
#ifndef LOGIC_SAT_WEIGHTED_SUM_H
#define LOGIC_SAT_WEIGHTED_SUM_H

#include "logic/sat/cnf.h"

/* The literal can be true only if the sum is at least the value. */
struct threshold {
    int64_t value;
    int literal;
};

/* A sum is a threshold for each value above 0 that it can take, in rising order. */
typedef ARRAY(struct threshold) sum;
typedef ARRAY(sum) sum_array;

/* Adds the terms in a balanced tree, neighbours first, so terms that limit each other should stand
 * together. A total past `most` counts as `most`. Unless `parts` is null, it gets each term and
 * each subtotal, and a subtotal comes after those that it is made of. */
sum cnf_add_sums(struct scope *scope, struct cnf *cnf, sum_array terms, int64_t most,
                 sum_array *parts);

#endif
