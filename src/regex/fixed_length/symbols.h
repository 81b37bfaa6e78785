/* Symbols: an alphabet with the characters that no regex tells apart merged into one.
 *
 * Backreferences do tell equal characters from merged ones. But if they only ever demand
 * equality, then writing the same member for each symbol everywhere keeps every match, so merged
 * symbols still decide whether there is a solution. They no longer count solutions. */
#ifndef REGEX_FIXED_LENGTH_SYMBOLS_H
#define REGEX_FIXED_LENGTH_SYMBOLS_H

#include <assert.h>

#include "base/containers/sorted_set.h"
#include "regex/match/program.h"

enum merging {
    MERGE_NOTHING,
    /* A match stays one whichever member of its symbol each cell holds. */
    MERGE_TO_COUNT,
    /* A match stays one if all cells hold their symbols' first members, or all the second. */
    MERGE_TO_FIND,
};

struct symbols {
    uint32_t count;
    size_t words;      /* of a bit set of symbols */
    uint32_t *first;   /* symbol s has the members from first[s] up to first[s + 1] */
    uint32_t *members; /* capitals first, since those read best in an open cell */
    bool has_astral;   /* an astral character is always a symbol by itself */
};

struct symbol_sources {
    const uint32_t *alphabet; /* sorted */
    size_t alphabet_size;
    const struct regex *const *regexes;
    size_t regex_count;
    const uint32_t *singled_out; /* characters that must be symbols by themselves */
    size_t singled_out_count;
};

struct symbols symbols_make(struct scope *scope, struct symbol_sources sources,
                            enum merging merging);

/* NO_ID if the character is not in the alphabet. */
uint32_t symbols_find(const struct symbols *symbols, uint32_t character);

static inline uint32_t symbol_size(const struct symbols *symbols, uint32_t symbol)
{
    assert(symbol < symbols->count);
    return symbols->first[symbol + 1] - symbols->first[symbol];
}

static inline uint32_t symbol_member(const struct symbols *symbols, uint32_t symbol, uint32_t index)
{
    assert(index < symbol_size(symbols, symbol));
    return symbols->members[symbols->first[symbol] + index];
}

#endif
