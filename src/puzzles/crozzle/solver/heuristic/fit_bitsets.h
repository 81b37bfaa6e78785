/* Tests 64 occurrences of a letter at once against the cells around a crossing, with one bit for
 * each occurrence. The answers are those of work_grid_try, which is the plain way to get them. */
#ifndef CROZZLE_SOLVER_HEURISTIC_FIT_BITSETS_H
#define CROZZLE_SOLVER_HEURISTIC_FIT_BITSETS_H

#include <assert.h>

#include "puzzles/crozzle/solver/work_grid.h"

/* The occurrences that still fit if a certain letter is on one cell of their line, or on the cell
 * to either side of it. "Above" a word that goes down means to its left. */
struct tolerance {
    uint64_t on, above, below;
};

struct fit_bitset {
    const struct occurrence *occurrences;
    uint64_t all;
    int32_t reach; /* the most letters that any of them has on one side of the crossing */
    /* Both tables go by the distance from the crossing, 1 to reach + 1, backward and then
     * forward. */
    uint64_t *covering;           /* the occurrences that have a letter at that distance */
    struct tolerance *tolerances; /* at each distance, one for each letter, and for 0 */
};

struct fit_bitsets {
    struct fit_bitset *items;
    uint32_t first[MAX_LETTERS + 2]; /* by letter: where its bitsets start in `items` */
};

/* Their size in bytes is about the words' total length, times the longest word's length, times the
 * number of letters. */
struct fit_bitsets *fit_bitsets_new(struct scope *scope, const struct lexicon *lexicon);

/* Returns the occurrences that fit through a cell in this direction, whether or not their words are
 * used. One of those has its bit set in `touching` exactly when it would make a fragment. The other
 * bits of `touching` mean nothing. */
ALWAYS_INLINE uint64_t fit_bitset_test(const struct fit_bitset *bitset,
                                       const struct work_grid *window, int32_t at, bool down,
                                       uint64_t *touching)
{
    const int32_t side = work_grid_step(window, !down);
    const size_t stride = window->lexicon->stride;
    uint64_t fitting = bitset->all;
    *touching = 0;
    for (int32_t forward = 0; forward < 2; forward++) {
        const int32_t step = (2 * forward - 1) * work_grid_step(window, down);
        const uint64_t *covering = bitset->covering + forward * (bitset->reach + 1);
        const struct tolerance *tolerance =
            bitset->tolerances + (size_t)(covering - bitset->covering) * stride;
        for (const cell *next = window->cells + at + step;;
             next += step, covering++, tolerance += stride) {
            assert(covering - bitset->covering < (forward + 1) * (bitset->reach + 1));
            if (*next & CELL_BLOCKED) {
                fitting &= ~*covering;
                break;
            }
            uint32_t on = *next & CELL_LETTER, sides = on ? 0 : CELL_LETTER;
            uint32_t above = next[-side] & sides, below = next[side] & sides;
            assert(on < stride && above < stride && below < stride);
            fitting &= tolerance[on].on & tolerance[above].above & tolerance[below].below;
            *touching |= above | below ? *covering : 0;
            if (!(fitting & *covering))
                break;
        }
    }
    return fitting;
}

#endif
