/* For the census: one cluster, its hardest state, and whether that is minimal. */
#ifndef RUSH_CENSUS_CLUSTER_H
#define RUSH_CENSUS_CLUSTER_H

#include "io/text.h"
#include "puzzles/rush/census/bfs.h"

struct cluster_search {
    /* A *box* is a layout of the rows with all that the columns can then reach, and is known by its
     * first state. These are the boxes of the space's clusters so far. */
    struct sweep boxes;
    struct sweep distances, trial;
    ARRAY(size_t) layers;
    struct buffer *rows;
};

struct cluster_search *cluster_search_new(struct scope *scope);

/* Takes a solved box that is new to `boxes`, and adds a row for its cluster if that is interesting.
 */
void survey_cluster(struct cluster_search *cluster_search, const struct space *space,
                    const struct census_state *solved);

/* Forgets the clusters of the space. */
void cluster_search_leave(struct cluster_search *cluster_search, const struct space *space);

#endif
