/* A grid's *promise* is what the beam search compares grids by. It is the score, less a price for
 * the room that is used up, plus a part of the value of each letter that is not yet crossed. A
 * word's *gain* is what laying it adds to the promise. */
#ifndef CROZZLE_SOLVER_HEURISTIC_PRICES_H
#define CROZZLE_SOLVER_HEURISTIC_PRICES_H

#include "base/containers/random.h"
#include "puzzles/crozzle/solver/work_grid.h"

enum { CELL_STATES = 2 * CELL_BESIDE / CELL_ACROSS };

struct prices {
    float unit;                       /* what a word typically earns */
    float room;                       /* the usual price of a cell */
    float crossings[MAX_LETTERS + 1]; /* the gain, by letter, and nothing for an empty cell */
    float filling[CELL_STATES];       /* the price of using a cell up, by its flags */
    float shading;                    /* the price of coming beside an untouched cell */
    float *words, *steady_words;      /* each word's own gain, with noise and without */
};

struct prices prices_make(struct scope *scope, const struct work_grid *window);

/* Draws the prices anew, so that no two searches go quite the same way. */
void prices_vary(struct prices *prices, const struct lexicon *lexicon, struct random *random);

/* The price of keeping this cell empty, at the end of a word. */
ALWAYS_INLINE float end_price(const struct prices *prices, const cell *at)
{
    return prices->filling[*at / CELL_ACROSS];
}

/* The gain from passing through a cell. `side` is the step to its neighbours beside the word. */
ALWAYS_INLINE float cell_gain(const struct prices *prices, const cell *at, int32_t side)
{
    return prices->crossings[*at & CELL_LETTER] - end_price(prices, at) -
           prices->shading * (float)(!at[-side] + !at[side]);
}

ALWAYS_INLINE float word_gain(const struct prices *prices, const struct work_grid *window,
                              uint32_t word, int32_t start, bool down)
{
    int32_t step = work_grid_step(window, down), side = work_grid_step(window, !down);
    const cell *next = window->cells + start;
    float gain = prices->words[word] - end_price(prices, next - step);
    for (int32_t i = window->lexicon->words[word].length; i > 0; i--, next += step)
        gain += cell_gain(prices, next, side);
    return gain - end_price(prices, next);
}

#endif
