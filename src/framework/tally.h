/* What `count` is for every type: a lower bound that rises until it is exact, reaches --limit, or
 * runs out of budget. */
#ifndef FRAMEWORK_TALLY_H
#define FRAMEWORK_TALLY_H

#include "base/containers/bignum.h"
#include "framework/puzzle_type.h"

struct tally {
    struct scope *scope;
    bignum count;
    uint64_t limit; /* UINT64_MAX for none */
};

/* Says that there are at least this many. */
void tally_raise(struct tally *tally, const bignum *bound);
bool tally_has_enough(const struct tally *tally);

/* Returns once the tally is exact or has enough. It may allocate freely in `scope`. */
typedef void counting_function(const struct request *request, struct scope *scope,
                               struct tally *tally);

/* Counts, and reports the result or, at a limit, the bound. */
void tally_run(const struct request *request, counting_function *count, const char *noun);

#endif
