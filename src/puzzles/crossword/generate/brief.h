/* The setter's brief: the shape, the clues to keep and the cells to fix. brief.c works it out from
 * the options, and clue_search.c writes the clues that it lacks. */
#ifndef CROSSWORD_GENERATE_BRIEF_H
#define CROSSWORD_GENERATE_BRIEF_H

#include "puzzles/crossword/generate/clues.h"
#include "puzzles/crossword/layout.h"

enum { MAX_GENERATED_SIDE = 100 };

struct brief {
    struct clue_style style;
    const struct layout *frame; /* of the puzzle as it was given, or of one with no clues */
    index_array open_lines;     /* those that have no clue there */
    /* The same with a placeholder on each open line. That matches anything, and makes a network
     * tell apart all the characters that a new clue can. */
    const struct layout *layout;
    uint32_t *cells;    /* a grid that every clue matches */
    bool *is_secret;    /* by cell: it holds part of the message, and cannot change */
    index_array marked; /* the cells of a hidden text */
    bool takes_any_level;
};

/* Fails, with the reason, if no puzzle can meet it. */
struct brief brief_make(struct generation *generation, struct buffer *scratch);

/* Fills `object` with the frame in our JSON form, and a clue for each open line. */
void brief_write(const struct brief *brief, const struct text *clues, json_t *object);

/* The characters of --alphabet, sorted. */
index_array given_letters(struct scope *scope, const char *alphabet);

/* Marks so many cells, at random but evenly. */
void spread_marks(struct brief *brief, size_t count);

/* ---- In kept_clues.c ---- */

/* Chooses a grid that the frame's clues match, and in which they leave nothing open that new clues
 * could not settle. It keeps the secret cells, and finds cells for any hidden text. */
void fit_kept_clues(struct brief *brief, index_array hidden);

/* ---- In clue_search.c ---- */

/* A clue for each open line, such that deduction at the wanted level fills the grid. It may change
 * the grid. If the answer wanted is no, one clue is written for another text, so that propagation
 * finds a contradiction. Null if it gives up; a later `attempt` is less choosy. */
struct text *find_clues(struct brief *brief, uint32_t attempt);

#endif
