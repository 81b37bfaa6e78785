/* Builds the index by counting sort. The first pass over the words counts the occurrences of each
 * key, running totals turn the counts into offsets, and the second pass puts each occurrence in its
 * place. */
#include "puzzles/crozzle/solver/lexicon.h"

#include <assert.h>

/* Counts the occurrence in the first pass, when there are no items yet, and stores it in the
 * second. */
static void note(struct lexicon *lexicon, uint32_t key, struct occurrence occurrence)
{
    assert(key >= lexicon->stride && key < lexicon->stride * lexicon->stride);
    if (lexicon->items)
        lexicon->items[lexicon->starts[key + 1]++] = occurrence;
    else
        lexicon->starts[key + 2]++;
}

static void note_all(struct scope *scope, struct lexicon *lexicon)
{
    for (uint32_t i = 0; i < lexicon->word_count; i++) {
        struct word word = lexicon->words[i];
        assert(word.length <= INT16_MAX);
        scope_tick(scope, (size_t)word.length);
        for (int32_t at = 0; at < word.length; at++) {
            struct occurrence occurrence = {i, (int16_t)at, (int16_t)(word.length - 1 - at)};
            note(lexicon, word.letters[at] * lexicon->stride, occurrence);
            if (occurrence.after)
                note(lexicon, word.letters[at] * lexicon->stride + word.letters[at + 1],
                     occurrence);
        }
    }
}

struct lexicon lexicon_make(struct scope *scope, const struct crozzle *puzzle)
{
    uint32_t count = word_count(puzzle), stride = puzzle->letter_count + 1, keys = stride * stride;
    struct lexicon lexicon = {puzzle, NEW(scope, struct word, count), count, stride,
                              .starts = NEW(scope, uint32_t, keys + 2)};
    for (uint32_t i = 0; i < count; i++) {
        if (word_fits(puzzle, i))
            lexicon.words[i] = word_at(puzzle, i);
        lexicon.total_length += lexicon.words[i].length;
        lexicon.longest = MAX(lexicon.longest, lexicon.words[i].length);
    }
    note_all(scope, &lexicon);
    for (uint32_t key = 2; key < keys + 2; key++)
        lexicon.starts[key] += lexicon.starts[key - 1];
    lexicon.items = NEW(scope, struct occurrence, lexicon.starts[keys + 1]);
    note_all(scope, &lexicon);
    assert(lexicon.starts[keys] == lexicon.starts[keys + 1]);
    return lexicon;
}
