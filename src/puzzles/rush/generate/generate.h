/* Random Rush Hour boards: minimal ones that take a given number of moves, or unsolvable ones. */
#ifndef RUSH_GENERATE_GENERATE_H
#define RUSH_GENERATE_GENERATE_H

struct generation;

void generate_rush(struct generation *generation);

#endif
