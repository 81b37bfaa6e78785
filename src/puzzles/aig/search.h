/* The solver. */
#ifndef AIG_SEARCH_H
#define AIG_SEARCH_H

#include "logic/sat/sat.h"
#include "puzzles/aig/model.h"

struct run_search {
    const struct aig *aig;
    const char *state;   /* to start from, or null for any that the circuit allows */
    uint64_t max_cycles; /* UINT64_MAX for any number */
    int64_t work;        /* after about so much it is undecided */

    uint64_t safe_cycles; /* no run of so many is bad; it rises as the search goes on */
    struct aig_run run;   /* a shortest one, after ANSWER_YES */
};

/* A search from the circuit's own start, within its own bound, with no limit on work. */
struct run_search run_search_of(const struct aig *aig);

enum answer run_search(struct scope *scope, struct run_search *search);

#endif
