/* Clues for known texts. clue_writer.c writes one as a few short phrases, each of which matches the
 * next few cells. clue_search.c finds them for a whole grid. */
#ifndef CROSSWORD_GENERATE_CLUES_H
#define CROSSWORD_GENERATE_CLUES_H

#include "framework/generation.h"
#include "puzzles/crossword/layout.h"

enum { MAX_PHRASE_SIZE = 96 };

struct phrase {
    uint8_t cells, size, groups;
    bool refers;    /* back to one of its own groups */
    bool stretches; /* it matches any text, of any length */
    char text[MAX_PHRASE_SIZE];
};

/* A line's phrases. There is room for one a cell. */
struct wording {
    struct phrase *phrases;
    uint32_t count;
};

struct clue_style {
    struct generation *generation;
    index_array letters;    /* sorted: those in the grid, which also serve as decoys */
    uint32_t referring;     /* the percentage of chances for a backreference that it takes */
    uint32_t vagueness;     /* the percentage of phrases that are wildcards for their own sake */
    struct buffer *scratch; /* is overwritten */
};

static inline uint32_t draw_letter(const struct clue_style *style)
{
    return style->letters.items[draw(style->generation, 0, (uint32_t)style->letters.count - 1)];
}

static inline struct wording wording_new(struct scope *scope, uint32_t length)
{
    return (struct wording){NEW(scope, struct phrase, length)};
}

/* Writes phrases for the whole text. */
void word_line(const struct clue_style *style, const uint32_t *text, uint32_t length,
               struct wording *out);

/* The same as `old`, but for new phrases around one position. */
void reword_line(const struct clue_style *style, const uint32_t *text, uint32_t length,
                 struct wording old, uint32_t position, struct wording *out);

bool wording_refers(struct wording wording);

/* False if it is all wildcards, has a wildcard next to one that stretches, or repeats a phrase. */
bool wording_reads_well(struct wording wording);

/* Replaces the buffer's contents with the clue. */
void write_wording(struct buffer *out, struct wording wording);

/* Finds clues that make a filled grid the only solution, at a wanted level of difficulty.
 *
 * The layout's puzzle has the alphabet, and one placeholder clue on each line. Returns a wording
 * for each line, or null if the search gives up on this grid. If the answer wanted is no, one
 * line's clue is written for another text, so that propagation finds a contradiction. Clues may be
 * `slack` characters longer than usual. */
struct wording *find_clues(const struct clue_style *style, const struct layout *layout,
                           const uint32_t *cells, uint32_t slack);

#endif
