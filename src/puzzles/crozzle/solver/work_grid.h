/* The grid on which the searches lay words and take them back. It is a window on the board, with a
 * border of blocked cells. A laid word is never lengthened, so the cells at its ends must stay
 * empty.
 *
 * Laying a word beside another leaves *fragments*: neighbouring letters that are in no word yet.
 * The grid is legal again once words have been laid over them, which is how solid blocks arise. */
#ifndef CROZZLE_SOLVER_WORK_GRID_H
#define CROZZLE_SOLVER_WORK_GRID_H

#include <assert.h>

#include "base/containers/bits.h"
#include "puzzles/crozzle/solver/lexicon.h"

typedef uint16_t cell;

enum {
    CELL_LETTER = 0xFF, /* 0 if it is empty */
    CELL_ACROSS = 1 << 8,
    CELL_DOWN = 1 << 9,
    CELL_BLOCKED = 1 << 10, /* must stay empty */
    CELL_BESIDE = 1 << 11,  /* next to a letter */
};

struct change {
    int32_t at;
    cell before;
};

struct work_grid {
    struct scope *scope;
    const struct lexicon *lexicon;
    int32_t height, width, stride;
    size_t cell_count;
    cell *cells;
    uint64_t *used; /* the set of words that are laid */
    ARRAY(struct change) changes;
};

struct work_grid work_grid_make(struct scope *scope, const struct lexicon *lexicon, int32_t height,
                                int32_t width);
void work_grid_clear(struct work_grid *window);

static inline int32_t work_grid_index(const struct work_grid *window, int32_t row, int32_t column)
{
    assert(row >= 0 && row < window->height);
    assert(column >= 0 && column < window->width);
    return (row + 1) * window->stride + column + 1;
}

static inline int32_t work_grid_step(const struct work_grid *window, bool down)
{
    return down ? window->stride : 1;
}

static inline cell cell_in_word(bool down)
{
    return down ? CELL_DOWN : CELL_ACROSS;
}

/* Whether a letter has a neighbour in this direction, and is in no word that way. */
static inline bool work_grid_is_fragment(const struct work_grid *window, int32_t at, bool down)
{
    assert(window->cells[at] & CELL_LETTER);
    int32_t step = work_grid_step(window, down);
    return !(window->cells[at] & cell_in_word(down)) &&
           ((window->cells[at - step] | window->cells[at + step]) & CELL_LETTER);
}

/* The places of words that might pass through a letter in this direction, and how many cells there
 * are for them before and after it. */
struct openings {
    struct occurrences list;
    int32_t at; /* the cell that the occurrences are of: the letter, or the one before it */
    int32_t before, after;
};

struct openings work_grid_openings(const struct work_grid *window, int32_t at, bool down);

/* Returns how many fragments a word would make here. Returns -1 if it clashes with a letter, or
 * would put two letters side by side that no word has together. The word must lie within its
 * opening, because blocked cells are not checked. */
ALWAYS_INLINE int work_grid_try(const struct work_grid *window, struct word word, int32_t start,
                                bool down)
{
    int32_t step = work_grid_step(window, down), side = work_grid_step(window, !down);
    assert(start >= step && (size_t)(start + word.length * step) < window->cell_count);
    const cell *next = window->cells + start;
    if ((next[-step] | next[word.length * step]) & CELL_LETTER)
        return -1;
    int fragments = 0;
    for (int32_t i = 0; i < word.length; i++, next += step) {
        uint32_t letter = word.letters[i];
        if (!*next)
            continue;
        if (*next & CELL_LETTER) {
            if ((*next & CELL_LETTER) != letter)
                return -1;
            continue;
        }
        uint32_t above = next[-side] & CELL_LETTER, below = next[side] & CELL_LETTER;
        if ((above && !lexicon_has(window->lexicon, above, letter)) ||
            (below && !lexicon_has(window->lexicon, letter, below)))
            return -1;
        fragments += above || below;
    }
    return fragments;
}

/* Whether the word is unused and can lie there, within the window. It may make any fragments. */
bool work_grid_has_room(const struct work_grid *window, struct placement placement);

/* Returns what the word adds to the score. It must have room, as work_grid_has_room defines it. */
int64_t work_grid_lay(struct work_grid *window, uint32_t word, int32_t start, bool down);

/* Forbids a word through this letter in that direction. */
void work_grid_close(struct work_grid *window, int32_t at, bool down);

/* Undoes the changes after the first `count`, and frees a word unless it is NO_ID. */
void work_grid_undo(struct work_grid *window, size_t count, uint32_t word);

static inline struct placement work_grid_placement(const struct work_grid *window, uint32_t word,
                                                   int32_t start, bool down)
{
    return (struct placement){word, start / window->stride - 1, start % window->stride - 1, down};
}

#endif
