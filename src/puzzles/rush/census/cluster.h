/* The census's work on one cluster: finding its states, its hardest state, and whether that state
 * is minimal. cluster.c explains the method. */
#ifndef RUSH_CENSUS_CLUSTER_H
#define RUSH_CENSUS_CLUSTER_H

#include "io/text.h"
#include "puzzles/rush/census/bfs.h"

/* Working memory for one thread, which is reused from cluster to cluster. */
struct cluster_search {
    /* The boxes (see cluster.c) of all the clusters found so far in the present space. */
    struct state_queue boxes;
    struct state_queue distances; /* the present cluster, by distance from a solved state */
    struct state_queue trial;     /* the search with one piece taken off */
    ARRAY(size_t) layers;         /* where each distance ends in `distances` */
    struct buffer *rows;          /* the output, which the caller supplies */
    /* A space with more numbers than this is hashed. It starts at the size of the bitmap. A test
     * may lower it between units, which changes no result. */
    uint64_t bitmap_limit;
};

struct cluster_search *cluster_search_new(struct scope *scope);

/* Searches the cluster of a solved box that is not yet in the queue `boxes`, and adds a row to the
 * output if its hardest state is minimal. */
void cluster_search_run(struct cluster_search *search, const struct space *space,
                        const struct census_state *solved);

/* Forgets the clusters of the space. */
void cluster_search_leave(struct cluster_search *search, const struct space *space);

#endif
