/* Filled and partly filled grids: printing them, and reading them back as people write them. */
#ifndef CROSSWORD_GRID_H
#define CROSSWORD_GRID_H

#include "puzzles/crossword/layout.h"

/* Rows as the user gave them, which may not fit the puzzle. */
struct grid {
    index_array cells; /* characters or EMPTY_CELL, in reading order */
    index_array row_lengths;
};

typedef ARRAY(struct grid) grid_array;

/* How a space is shown. */
enum { SPACE_SIGN = 0x2423 };

/* Every grid in the attachment: `solve --all` prints several. Only in a `partial` one do the
 * characters . _ and ? stand for an empty cell. */
grid_array grids_read(struct scope *scope, const struct crossword *puzzle,
                      const struct attachment *attachment, bool partial);

uint32_t *empty_cells(struct scope *scope, const struct layout *layout);

/* One cell, visibly: a space as ␣, an empty cell as ·, and the unprintable as \uXXXX. */
void write_cell(struct buffer *out, uint32_t character);

/* The rows as strings in that member, or a picture of the grid. */
void report_grid(struct report *report, const char *member, const struct layout *layout,
                 const uint32_t *cells);

#endif
