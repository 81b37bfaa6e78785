/* Where each letter, and each pair of neighbouring letters, occurs in the words that fit the board.
 */
#ifndef CROZZLE_SOLVER_LEXICON_H
#define CROZZLE_SOLVER_LEXICON_H

#include "puzzles/crozzle/model.h"

struct occurrence {
    uint32_t word;
    int16_t before, after; /* the letters of the word before and after this one */
};

struct occurrences {
    const struct occurrence *start, *end;
};

struct lexicon {
    const struct crozzle *puzzle;
    struct word *words;
    uint32_t word_count, stride;
    int64_t total_length; /* of the words that fit */
    int32_t longest;
    uint32_t *starts; /* by letter and the letter after it; 0 for "any" */
    struct occurrence *items;
};

struct lexicon lexicon_make(struct scope *scope, const struct crozzle *puzzle);

/* With a `second` of 0, those of the letter itself. */
static inline struct occurrences lexicon_find(const struct lexicon *lexicon, uint32_t first,
                                              uint32_t second)
{
    const uint32_t *range = lexicon->starts + first * lexicon->stride + second;
    return (struct occurrences){lexicon->items + range[0], lexicon->items + range[1]};
}

static inline bool lexicon_has(const struct lexicon *lexicon, uint32_t first, uint32_t second)
{
    struct occurrences found = lexicon_find(lexicon, first, second);
    return found.start != found.end;
}

#endif
