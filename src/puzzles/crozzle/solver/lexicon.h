/* An index of the words that fit the board. It lists the places in them at which each letter, and
 * each pair of neighbouring letters, occurs. */
#ifndef CROZZLE_SOLVER_LEXICON_H
#define CROZZLE_SOLVER_LEXICON_H

#include <assert.h>

#include "puzzles/crozzle/model.h"

struct occurrence {
    uint32_t word;
    int16_t before, after; /* how many letters of the word come before this one, and after it */
};

struct occurrences {
    const struct occurrence *start, *end;
};

struct lexicon {
    const struct crozzle *puzzle;
    struct word *words; /* one that does not fit the board has length 0 */
    uint32_t word_count, stride;
    int64_t total_length; /* of the words that fit */
    int32_t longest;
    uint32_t *starts; /* into `items`, at letter * stride + the next letter, or + 0 for any */
    struct occurrence *items;
};

struct lexicon lexicon_make(struct scope *scope, const struct crozzle *puzzle);

/* The occurrences of `first` followed by `second`, or all those of `first` if `second` is 0. */
static inline struct occurrences lexicon_find(const struct lexicon *lexicon, uint32_t first,
                                              uint32_t second)
{
    assert(first < lexicon->stride && second < lexicon->stride);
    const uint32_t *range = lexicon->starts + first * lexicon->stride + second;
    return (struct occurrences){lexicon->items + range[0], lexicon->items + range[1]};
}

static inline bool lexicon_has(const struct lexicon *lexicon, uint32_t first, uint32_t second)
{
    struct occurrences found = lexicon_find(lexicon, first, second);
    return found.start != found.end;
}

#endif
