/* Lists every interesting puzzle of a size, in units of work that can be done in any order.
 * docs/census.md says which puzzles are interesting. */
#ifndef RUSH_CENSUS_CENSUS_H
#define RUSH_CENSUS_CENSUS_H

#include "io/text.h"
#include "puzzles/rush/census/bfs.h"

/* ---- One cluster, in cluster.c: its states, its hardest one, and whether that is minimal ---- */

/* Working memory for one thread, which is reused from cluster to cluster. */
struct cluster_search {
    /* The boxes (see cluster.c) of all the clusters found so far in the present space. */
    struct state_queue boxes;
    struct state_queue distances; /* the present cluster, by distance from a solved state */
    struct state_queue trial;     /* the search with one piece taken off */
    ARRAY(size_t) layers;         /* where each distance ends in `distances` */
    size_t solved_count;          /* those are not in `distances`, whose first layer is empty */
    struct buffer *rows;          /* the output, which the caller supplies */
    /* A space with more numbers than this is hashed. It starts at the size of the bitmap. A test
     * may lower it between units, which changes no result. */
    uint64_t bitmap_limit;
};

struct cluster_search *cluster_search_new(struct scope *scope);

/* Searches the cluster of a solved box, given by its places, that is not yet in the queue `boxes`,
 * and adds a row to the output if its hardest state is minimal. */
void cluster_search_run(struct cluster_search *search, const struct space *space, uint64_t places);

/* Forgets the clusters of the space. */
void cluster_search_leave(struct cluster_search *search, const struct space *space);

/* ---- Units, in census.c ---- */

struct census;

/* Fails unless the size is one that a census can have. */
const struct census *census_new(struct scope *scope, uint64_t height, uint64_t width,
                                uint64_t walls);

uint64_t census_unit_count(const struct census *census);

/* Adds the unit's rows to the search's `rows`. Units are numbered in a scrambled order, so that any
 * run of them, or every nth, is a fair sample. Checkpoints and shards rely on that order. */
void census_run_unit(const struct census *census, struct cluster_search *search, uint64_t unit);

#endif
