/* A regex crossword: its clues, its alphabet, and the lines that the clues describe. */
#ifndef CROSSWORD_MODEL_H
#define CROSSWORD_MODEL_H

#include "framework/puzzle_type.h"
#include "regex/fixed_length/symbols.h"

/* Its own options, which type.c describes. */
struct crossword_options {
    struct size_option max_size;
    bool hexagon;
    const char *message, *hide, *alphabet;
};

extern const struct option_entry CROSSWORD_OPTIONS[];
#define CROSSWORD_OPTION(options, member)                                                          \
    (((const struct crossword_options *)own_values(options, CROSSWORD_OPTIONS))->member)

enum { MAX_CROSSWORD_SIDE = 10000, MAX_CROSSWORD_CELLS = 10000000 };

/* In a grid, a cell that is not filled. */
#define EMPTY_CELL UINT32_MAX

/* The families of lines. A rectangle has two. In a hexagon the "columns" run down to the left,
 * the diagonals run down to the right, and both are numbered from left to right. */
enum axis { AXIS_ROW, AXIS_COLUMN, AXIS_DIAGONAL, AXIS_COUNT };

struct clue {
    struct text text;
    const struct regex *regex;
};

/* A run of crossword.clue_ids. */
struct clue_list {
    uint32_t first, count;
};

struct family {
    bool shared; /* its one list of clues is for every line */
    bool upward; /* in a hexagon, its lines are read from the bottom */
    ARRAY(struct clue_list) lists;
};

struct crossword {
    bool hexagon;
    uint32_t height, width; /* rows, and cells in the longest row; 0 if the puzzle leaves it open */
    struct family families[AXIS_COUNT];
    ARRAY(struct clue) clues; /* each text once */
    struct interner clue_texts;
    index_array clue_ids;
    index_array alphabet;       /* sorted */
    struct text given_alphabet; /* empty for the default one */
    index_array named; /* sorted: the characters that the clues or the given alphabet write */
    index_array solution_map; /* for each cell, its place in a hidden message; or none */
    index_array marked;       /* or else the cells that spell one, in its order */
    uint32_t warning_count;   /* of its clues, so far */
};

static inline enum axis axis_count(const struct crossword *puzzle)
{
    return puzzle->hexagon ? AXIS_COUNT : AXIS_DIAGONAL;
}

/* The clues of a line, by its index in the family. */
static inline struct clue_list clues_of(const struct crossword *puzzle, enum axis axis,
                                        uint32_t index)
{
    const struct family *family = &puzzle->families[axis];
    return family->lists.items[family->shared ? 0 : index];
}

static inline uint32_t clue_id(const struct crossword *puzzle, struct clue_list list,
                               uint32_t index)
{
    return puzzle->clue_ids.items[list.first + index];
}

/* "row", "column", or a direction such as "up-left". */
const char *axis_name(const struct crossword *puzzle, enum axis axis);

/* The alphabet as symbols, with the `given` characters singled out. */
struct symbols crossword_symbols(struct scope *scope, const struct crossword *puzzle,
                                 const uint32_t *given, size_t given_count, enum merging merging);

/* ---- Building a puzzle, for the readers ---- */

struct crossword *crossword_new(struct reading *reading);

/* Starts the family's next line, with no clues yet. */
void crossword_add_line(struct reading *reading, struct crossword *puzzle, enum axis axis);

/* Adds a clue to that line, unless it is empty. The text is that of the JSON `string`, or stands
 * in the source if that is null. */
void crossword_add_clue(struct reading *reading, struct crossword *puzzle, enum axis axis,
                        struct text text, const json_t *string);

/* Settles the size and the alphabet, with the options' say. `height` and `width` are what the
 * file states, or 0. */
struct crossword *crossword_finish(struct reading *reading, struct crossword *puzzle,
                                   uint64_t height, uint64_t width);

/* Fails unless such a grid exists and is within the limits. */
void crossword_check_size(struct reading *reading, const struct crossword *puzzle, uint64_t height,
                          uint64_t width);

#endif
