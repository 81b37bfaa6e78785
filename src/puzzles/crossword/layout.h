/* The cells and lines of a crossword at one size, and the words for them in messages. Cells are
 * numbered in reading order. */
#ifndef CROSSWORD_LAYOUT_H
#define CROSSWORD_LAYOUT_H

#include "puzzles/crossword/model.h"

struct line {
    enum axis axis;
    uint32_t index, length;
    uint32_t *cells; /* in the order in which its clues read them */
    struct clue_list clues;
};

struct layout {
    const struct crossword *puzzle;
    uint32_t height, width, cell_count, line_count;
    struct line *lines;      /* the rows, the columns, and then any diagonals */
    uint32_t *lines_through; /* axis_count() for each cell */
};

size_t grid_cell_count(const struct crossword *puzzle, uint32_t height, uint32_t width);

/* The size must have passed crossword_check_size. */
const struct layout *layout_new(struct scope *scope, const struct crossword *puzzle,
                                uint32_t height, uint32_t width);

/* The same with another text for one of a line's clues, or for its first if it has none. The
 * alphabet stays as it was. */
const struct layout *layout_with_clue(struct scope *scope, const struct layout *layout,
                                      uint32_t line, uint32_t clue, struct text text);

static inline uint32_t line_through(const struct layout *layout, uint32_t cell, enum axis axis)
{
    return layout->lines_through[(size_t)cell * axis_count(layout->puzzle) + axis];
}

static inline uint32_t row_of(const struct layout *layout, uint32_t cell)
{
    return line_through(layout, cell, AXIS_ROW);
}

static inline uint32_t place_in_row(const struct layout *layout, uint32_t cell)
{
    return cell - layout->lines[row_of(layout, cell)].cells[0];
}

/* For people, so counting from 1: "row 2", "up-left line 3", "row 2, column 5". */
void describe_line(struct buffer *out, const struct crossword *puzzle, enum axis axis,
                   uint32_t index);
const char *line_name(struct scope *scope, const struct layout *layout, const struct line *line);
void describe_cell(struct buffer *out, const struct layout *layout, uint32_t cell);

/* Writes a character as a regex has to. */
void write_letter(struct buffer *out, uint32_t letter, bool in_class);

/* The clue as a JavaScript literal, between slashes. */
void write_clue_literal(struct buffer *out, struct text clue);

/* The same, cut short if it is long. */
const char *clue_for_message(struct scope *scope, struct text clue);

/* The same regex, with an escape for each control character. */
void write_clue(struct buffer *out, struct text clue, bool escapes_slashes);

#endif
