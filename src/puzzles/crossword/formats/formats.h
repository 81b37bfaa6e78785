/* The file formats of regex crosswords. docs/regex-crosswords.md describes them. */
#ifndef CROSSWORD_FORMATS_FORMATS_H
#define CROSSWORD_FORMATS_FORMATS_H

#include "puzzles/crossword/model.h"

extern const struct format CROSSWORD_JSON, CROSSWORD_TEXT;
extern const struct format CROSSWORD_SITE, CROSSWORD_JIMBLY, CROSSWORD_TRUX;

/* The names of a family of lines in our own formats. */
struct direction {
    const char *member; /* in JSON; the text form spells it with a hyphen, too */
    const char *every;  /* the text form's key for one clue that all the lines share */
    enum axis axis;
    bool hexagon, upward;
};

enum { DIRECTION_COUNT = 6 };

extern const struct direction DIRECTIONS[DIRECTION_COUNT];

const struct direction *direction_of(const struct crossword *puzzle, enum axis axis);

/* Claims the direction's family for a puzzle being read, or fails at `at` if that conflicts. */
void crossword_use_direction(struct reading *reading, struct crossword *puzzle,
                             const struct direction *direction, const char *at);

/* Fails unless an outside format, whose slanting lines run the given ways, can hold the puzzle. */
void crossword_check_fits(const struct writing *writing, const char *format, bool columns_upward,
                          bool diagonals_upward);

#endif
