/* A Crozzle: words, a board to lay them on, and the rules for scoring. Nothing here depends on the
 * board's area. */
#ifndef CROZZLE_MODEL_H
#define CROZZLE_MODEL_H

#include "base/containers/interner.h"
#include "framework/puzzle_type.h"

/* Its own options, which type.c describes. */
struct crozzle_options {
    struct number_option words, goal, points, groups;
    const char *values;
};

extern const struct option_entry CROZZLE_OPTIONS[];
#define CROZZLE_OPTION(options, member)                                                            \
    (((const struct crozzle_options *)own_values(options, CROZZLE_OPTIONS))->member)

enum { MAX_LETTERS = 250, MAX_WORD_LENGTH = 10000, MAX_POINTS = 1000000, MAX_GROUPS = 1000000 };
enum { DEFAULT_HEIGHT = 10, DEFAULT_WIDTH = 15, DEFAULT_POINTS = 10 };

#define MAX_CROZZLE_SIDE INT64_C(1000000000000000000)
#define NO_GOAL (-1)

struct letter {
    uint32_t character; /* in upper case */
    int64_t value;
};

struct crozzle {
    int64_t height, width;
    int64_t points; /* for each word */
    int64_t groups; /* the most that a grid may have */
    int64_t goal;
    struct letter letters[MAX_LETTERS + 1]; /* from 1; A to Z come first */
    uint32_t letter_count;
    struct interner words; /* as letter numbers, one a byte */
};

struct word {
    const uint8_t *letters;
    int32_t length;
};

/* Where a word's first letter is. Searches work near the origin, whatever the board's size. */
struct placement {
    uint32_t word;
    int32_t row, column;
    bool down;
};

typedef ARRAY(struct placement) placement_array;

/* The user's partial grid, which is legal but for being connected. */
struct given {
    placement_array words;
    int64_t groups;
    bool pinned;       /* to its place on the board; otherwise it may be moved as a whole */
    int64_t top, left; /* the user's row and column for the origin of `words` */
};

static inline uint32_t word_count(const struct crozzle *puzzle)
{
    return interner_count(&puzzle->words);
}

static inline struct word word_at(const struct crozzle *puzzle, uint32_t word)
{
    return (struct word){interner_key(&puzzle->words, word),
                         (int32_t)interner_size(&puzzle->words, word)};
}

/* Across or down. */
static inline bool word_fits(const struct crozzle *puzzle, uint32_t word)
{
    return word_at(puzzle, word).length <= MAX(puzzle->height, puzzle->width);
}

/* With the magazine's rules, and no words. */
struct crozzle *crozzle_new(struct scope *scope);

/* The magazine's value for letter 1 to 26. */
int64_t default_value(uint32_t letter);

/* The number of a character, in either case; 0 if it has no value. */
uint8_t letter_of(const struct crozzle *puzzle, uint32_t character);

/* False if there is no room for another letter. */
bool crozzle_set_value(struct crozzle *puzzle, uint32_t character, int64_t value);

void write_word(struct buffer *out, const struct crozzle *puzzle, struct word word);

/* Rows and columns that hold letters, inclusive. */
struct box {
    int32_t top, left, bottom, right;
};

static inline struct box box_of(const struct crozzle *puzzle, struct placement placement)
{
    int32_t last = word_at(puzzle, placement.word).length - 1;
    return (struct box){placement.row, placement.column,
                        placement.row + (placement.down ? last : 0),
                        placement.column + (placement.down ? 0 : last)};
}

static inline struct box box_union(struct box a, struct box b)
{
    return (struct box){MIN(a.top, b.top), MIN(a.left, b.left), MAX(a.bottom, b.bottom),
                        MAX(a.right, b.right)};
}

/* The steps from one to the other: 0 if they share a cell, 1 if they touch. */
static inline int32_t box_gap(struct box a, struct box b)
{
    int32_t rows = MAX(a.top - b.bottom, b.top - a.bottom),
            columns = MAX(a.left - b.right, b.left - a.right);
    return MAX(rows, 0) + MAX(columns, 0);
}

/* Of one placement or more. */
struct box box_around(const struct crozzle *puzzle, placement_array placements);

#endif
