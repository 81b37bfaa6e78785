/* Grids as people write them, as pictures or lists of placements, and as we print them. */
#ifndef CROZZLE_GRID_H
#define CROZZLE_GRID_H

#include "puzzles/crozzle/verify.h"

struct typed_grid {
    mark_array marks;
    const char *fault;   /* if a placement lies off the board */
    bool is_whole_board; /* it is a picture of just the board's size */
};

struct typed_grid grid_read(struct scope *scope, const struct crozzle *puzzle,
                            const struct attachment *attachment);

/* One placement as it is typed, "WORD ROW COLUMN across". Reading adds its letters, or returns what
 * is wrong with it. */
bool is_placement(struct text line);
const char *placement_read(struct scope *scope, const struct crozzle *puzzle, struct text line,
                           mark_array *marks);

/* The letters of a typed word, laid across from the corner. */
mark_array word_marks(struct scope *scope, const struct crozzle *puzzle, struct text word);

/* The caller owns it. */
json_t *placement_json(struct scope *scope, const struct crozzle *puzzle, struct run run);

/* The members `solution` and `placements`, or a picture: the smallest box around the words. */
void report_placements(struct report *report, const struct crozzle *puzzle,
                       placement_array placements);

/* The next step from the given words towards a `full` grid that has this score: the word that gains
 * most, or the few words of a solid block. It is in hint.c. */
void report_next_words(const struct request *request, struct given given, placement_array full,
                       int64_t score);

#endif
