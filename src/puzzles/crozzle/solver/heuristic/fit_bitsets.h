/* Tests 64 occurrences of a letter at once against the cells around it, with one bit for each. The
 * answers are those of work_grid_try, which is the plain way to get them. */
#ifndef CROZZLE_SOLVER_HEURISTIC_FIT_BITSETS_H
#define CROZZLE_SOLVER_HEURISTIC_FIT_BITSETS_H

#include "puzzles/crozzle/solver/work_grid.h"

/* The occurrences that can live with some letter at, or beside, one cell of their line. */
struct tolerance {
    uint64_t on, above, below;
};

struct fit_bitset {
    const struct occurrence *occurrences;
    uint64_t all;
    int32_t reach; /* of the longest, either way */
    /* For each distance from 1, backward and then forward: those that cover that cell... */
    uint64_t *covering;
    struct tolerance *tolerances; /* ...and an entry for each letter */
};

struct fit_bitsets {
    struct fit_bitset *items;
    uint32_t first[MAX_LETTERS + 2]; /* of each letter */
};

/* They take about a byte for the words' total length, times the longest, times the letters. */
struct fit_bitsets *fit_bitsets_new(struct scope *scope, const struct lexicon *lexicon);

/* The occurrences that fit through a cell in this direction, used or not. `touching` gets those,
 * among others, that would make fragments. */
ALWAYS_INLINE uint64_t fit_bitset_test(const struct fit_bitset *fit_bitset,
                                       const struct work_grid *window, int32_t at, bool down,
                                       uint64_t *touching)
{
    const int32_t side = work_grid_step(window, !down);
    const size_t stride = window->lexicon->stride;
    uint64_t fitting = fit_bitset->all;
    *touching = 0;
    for (int32_t forward = 0; forward < 2; forward++) {
        const int32_t step = (2 * forward - 1) * work_grid_step(window, down);
        const uint64_t *covering = fit_bitset->covering + forward * (fit_bitset->reach + 1);
        const struct tolerance *tolerance =
            fit_bitset->tolerances + (size_t)(covering - fit_bitset->covering) * stride;
        for (const cell *next = window->cells + at + step;;
             next += step, covering++, tolerance += stride) {
            if (*next & CELL_BLOCKED) {
                fitting &= ~*covering;
                break;
            }
            uint32_t on = *next & CELL_LETTER, sides = on ? 0 : CELL_LETTER;
            uint32_t above = next[-side] & sides, below = next[side] & sides;
            fitting &= tolerance[on].on & tolerance[above].above & tolerance[below].below;
            *touching |= above | below ? *covering : 0;
            if (!(fitting & *covering))
                break;
        }
    }
    return fitting;
}

#endif
