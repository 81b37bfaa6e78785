/* Builds the tables for fit_bitset_test. Whether a word fits through a crossing is a conjunction of
 * conditions, each on one cell at a known distance from the crossing. So for each distance, and
 * each letter that might be there, a table holds the set of occurrences that meet the condition.
 * The test then only has to AND one entry for each cell.
 *
 * This is bit-parallel matching, in the manner of the Shift-And algorithm. The tables are
 * particular to this problem. */
#include "puzzles/crozzle/solver/heuristic/fit_bitsets.h"

#include <assert.h>

static void add_occurrence(struct fit_bitset *bitset, const struct lexicon *lexicon, uint32_t index)
{
    struct occurrence occurrence = bitset->occurrences[index];
    const uint8_t *letter = lexicon->words[occurrence.word].letters + occurrence.before;
    assert(MAX(occurrence.before, occurrence.after) <= bitset->reach);
    uint64_t bit = (uint64_t)1 << index;
    bitset->all |= bit;
    for (int32_t forward = 0; forward < 2; forward++) {
        int32_t length = forward ? occurrence.after : occurrence.before;
        for (int32_t distance = 1; distance <= bitset->reach + 1; distance++) {
            size_t place = (size_t)(forward * (bitset->reach + 1) + distance - 1);
            struct tolerance *tolerance = bitset->tolerances + place * lexicon->stride;
            uint32_t own = distance <= length ? letter[forward ? distance : -distance] : 0;
            bitset->covering[place] |= own ? bit : 0;
            for (uint32_t other = 0; other < lexicon->stride; other++) {
                tolerance[other].on |= !other || other == own || distance > length + 1 ? bit : 0;
                tolerance[other].above |=
                    !other || !own || lexicon_has(lexicon, other, own) ? bit : 0;
                tolerance[other].below |=
                    !other || !own || lexicon_has(lexicon, own, other) ? bit : 0;
            }
        }
    }
}

static struct fit_bitset make_fit_bitset(struct scope *scope, const struct lexicon *lexicon,
                                         const struct occurrence *start, uint32_t count)
{
    assert(count > 0 && count <= 64);
    struct fit_bitset bitset = {start};
    for (uint32_t i = 0; i < count; i++)
        bitset.reach = MAX(bitset.reach, MAX(start[i].before, start[i].after));
    size_t places = 2 * (size_t)bitset.reach + 2;
    bitset.covering = NEW(scope, uint64_t, places);
    bitset.tolerances = NEW(scope, struct tolerance, places * lexicon->stride);
    for (uint32_t i = 0; i < count; i++) {
        add_occurrence(&bitset, lexicon, i);
        scope_tick(scope, 2 * places * lexicon->stride);
    }
    return bitset;
}

struct fit_bitsets *fit_bitsets_new(struct scope *scope, const struct lexicon *lexicon)
{
    struct fit_bitsets *bitsets = NEW(scope, struct fit_bitsets, 1);
    ARRAY(struct fit_bitset) all = {0};
    for (uint32_t letter = 1; letter < lexicon->stride; letter++) {
        struct occurrences found = lexicon_find(lexicon, letter, 0);
        for (size_t done = 0, count = (size_t)(found.end - found.start); done < count; done += 64)
            ARRAY_PUSH(scope, all,
                       make_fit_bitset(scope, lexicon, found.start + done,
                                       (uint32_t)MIN(count - done, 64)));
        bitsets->first[letter + 1] = (uint32_t)all.count;
    }
    bitsets->items = all.items;
    return bitsets;
}
