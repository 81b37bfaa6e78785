/* The searches' working grid: a window on the board with a border, on which words are laid and
 * taken back. A laid word is final: the cells at its ends must stay empty.
 *
 * Laying a word beside another leaves *fragments*: neighbouring letters that are in no word yet.
 * The grid is legal again once words have been laid over them, which is how solid blocks arise. */
#ifndef CROZZLE_SOLVER_WORK_GRID_H
#define CROZZLE_SOLVER_WORK_GRID_H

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

struct sheet {
    struct scope *scope;
    const struct lexicon *lexicon;
    int32_t height, width, stride;
    size_t cell_count;
    cell *cells;
    uint64_t *used; /* words */
    ARRAY(struct change) changes;
};

/* What laying a word did. */
struct laid {
    int64_t score;
    int32_t filled; /* cells that can no longer be used */
    int32_t shaded; /* cells that are now beside a letter, less those of them that got filled */
};

struct sheet sheet_make(struct scope *scope, const struct lexicon *lexicon, int32_t height,
                        int32_t width);
void sheet_clear(struct sheet *sheet);

static inline int32_t sheet_index(const struct sheet *sheet, int32_t row, int32_t column)
{
    return (row + 1) * sheet->stride + column + 1;
}

static inline int32_t sheet_step(const struct sheet *sheet, bool down)
{
    return down ? sheet->stride : 1;
}

static inline cell cell_in_word(bool down)
{
    return down ? CELL_DOWN : CELL_ACROSS;
}

/* Whether a letter has a neighbour in this direction, and is in no word that way. */
static inline bool sheet_is_fragment(const struct sheet *sheet, int32_t at, bool down)
{
    int32_t step = sheet_step(sheet, down);
    return !(sheet->cells[at] & cell_in_word(down)) &&
           ((sheet->cells[at - step] | sheet->cells[at + step]) & CELL_LETTER);
}

/* The places of words that might pass through a letter in this direction, and how many cells there
 * are for them before and after it. */
struct openings {
    struct occurrences list;
    int32_t at; /* the cell that the occurrences are of: the letter, or the one before it */
    int32_t before, after;
};

struct openings sheet_openings(const struct sheet *sheet, int32_t at, bool down);

/* The fragments that a word, which must lie within its opening, would make; -1 if it does not fit,
 * or would make one that no word has in it. */
ALWAYS_INLINE int sheet_try(const struct sheet *sheet, struct word word, int32_t start, bool down)
{
    int32_t step = sheet_step(sheet, down), side = sheet_step(sheet, !down);
    const cell *next = sheet->cells + start;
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
        if ((above && !lexicon_has(sheet->lexicon, above, letter)) ||
            (below && !lexicon_has(sheet->lexicon, letter, below)))
            return -1;
        fragments += above || below;
    }
    return fragments;
}

/* Whether the word is unused and can lie there, within the window. It may make any fragments. */
bool sheet_has_room(const struct sheet *sheet, struct placement placement);

struct laid sheet_lay(struct sheet *sheet, uint32_t word, int32_t start, bool down);

ALWAYS_INLINE void laid_fill(struct laid *laid, cell before)
{
    laid->filled += !(before & (CELL_LETTER | CELL_BLOCKED));
    laid->shaded -= before == CELL_BESIDE;
}

/* What sheet_lay would return. */
ALWAYS_INLINE struct laid sheet_measure(const struct sheet *sheet, uint32_t word, int32_t start,
                                        bool down)
{
    const struct crozzle *puzzle = sheet->lexicon->puzzle;
    int32_t step = sheet_step(sheet, down), side = sheet_step(sheet, !down);
    const cell *next = sheet->cells + start;
    struct laid laid = {puzzle->points};
    laid_fill(&laid, next[-step]);
    for (int32_t i = sheet->lexicon->words[word].length; i > 0; i--, next += step) {
        laid_fill(&laid, *next);
        laid.score += puzzle->letters[*next & CELL_LETTER].value;
        laid.shaded += !next[-side] + !next[side];
    }
    laid_fill(&laid, *next);
    return laid;
}

/* Forbids a word through this letter in that direction. */
void sheet_close(struct sheet *sheet, int32_t at, bool down);

/* Undoes the changes after the first `count`, and frees a word unless it is NO_ID. */
void sheet_undo(struct sheet *sheet, size_t count, uint32_t word);

static inline struct placement sheet_placement(const struct sheet *sheet, uint32_t word,
                                               int32_t start, bool down)
{
    return (struct placement){word, start / sheet->stride - 1, start % sheet->stride - 1, down};
}

#endif
