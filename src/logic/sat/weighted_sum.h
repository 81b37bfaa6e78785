/* Weighted sums in CNF, for demanding that they reach a bound. */
#ifndef LOGIC_SAT_WEIGHTED_SUM_H
#define LOGIC_SAT_WEIGHTED_SUM_H

#include "logic/sat/cnf.h"

/* The literal can be true only if the sum is at least the value. */
struct threshold {
    int64_t value;
    int literal;
};

/* By rising value, all above 0. */
typedef ARRAY(struct threshold) sum;
typedef ARRAY(sum) sum_array;

/* Adds neighbours first, so terms that limit each other should stand together. Values past `most`
 * count as that. Unless `parts` is null it gets the terms and every subtotal, each after its own.
 */
sum cnf_add_sums(struct scope *scope, struct cnf *cnf, sum_array terms, int64_t most,
                 sum_array *parts);

#endif
