/* The grids that the optimiser works on, which are kept unlike one another. */
#ifndef CROZZLE_SOLVER_HEURISTIC_ARCHIVE_H
#define CROZZLE_SOLVER_HEURISTIC_ARCHIVE_H

#include "puzzles/crozzle/model.h"

enum { MAX_NICHES = 100, SKETCH_WORDS = 16 };

/* A grid, which stands for all those that are much like it. */
struct niche {
    placement_array grid;
    int64_t score, best_score;
    double work; /* that has been spent on it, where building a grid is about 1 */
    double priority;
    uint64_t sketch[SKETCH_WORDS]; /* a bit for the hash of each word in its place */
};

struct archive {
    double unit; /* what a word typically earns */
    struct niche niches[MAX_NICHES];
    size_t count;
    int64_t best_score;
    size_t idle; /* the offers since that last rose */
};

/* The niches keep their arrays, to be used again. */
void archive_clear(struct archive *archive);

/* Takes the grid if it is unlike the others and better than the worst of them, or if it scores at
 * most `tolerance` less than the one that it is like. `grid` then gets another array in exchange.
 */
void archive_offer(struct archive *archive, placement_array *grid, int64_t score, double tolerance);

/* The niche to work on next. There must be one. */
struct niche *archive_choose(struct archive *archive);

void archive_charge(const struct archive *archive, struct niche *niche, double work);

#endif
