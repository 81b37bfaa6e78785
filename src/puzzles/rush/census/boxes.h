/* Finds all the boxes of a cluster. cluster.c says what a box is. */
#ifndef RUSH_CENSUS_BOXES_H
#define RUSH_CENSUS_BOXES_H

#include "puzzles/rush/census/bfs.h"

/* Adds every box that can be reached from those in the queue from `next` on. */
void flood_boxes(struct state_queue *boxes, const struct space *space, size_t next);

#endif
