/* An *extension* is a way to make a legal grid into a larger legal grid. It is one word that
 * crosses the grid, and whatever other words it takes to cover the fragments which that word
 * makes. */
#ifndef CROZZLE_SOLVER_HEURISTIC_EXTENSIONS_H
#define CROZZLE_SOLVER_HEURISTIC_EXTENSIONS_H

#include "base/containers/random.h"
#include "puzzles/crozzle/solver/heuristic/fit_bitsets.h"

enum { MAX_EXTENSION_WORDS = 6 };

/* One word of an extension. A word that is laid in or next to its box rules the extension out. */
struct part {
    struct box box;
    uint32_t word;
    int32_t start; /* a cell of the work grid, negated if the word goes down */
};

struct extension {
    uint64_t hash;
    float gain; /* what it adds to a grid's promise */
    uint32_t first_part;
    uint32_t part_count;
    uint32_t islands; /* a bit for each island that it crosses */
};

/* A grid's promise is its score, less a price for the room and the words that it has used up. */
struct prices {
    float filled, shaded;
    const float *words;
};

struct extender {
    struct work_grid *window;
    struct random *random;
    const struct fit_bitsets *fit_bitsets; /* null for a list so long that it is sampled */
    struct prices prices;
    const uint32_t *islands; /* by cell: a bit for the island that has a letter there */
    uint64_t banned;         /* the hash of a word in a place that it may not take */
    ARRAY(struct extension) extensions;
    ARRAY(struct part) parts;
    /* The extension that is being put together. */
    struct part open[MAX_EXTENSION_WORDS];
    int32_t tries_left;
};

static inline uint64_t part_hash(uint32_t word, int32_t signed_start)
{
    return hash_mix((uint64_t)word << 32 | (uint32_t)signed_start);
}

static inline float promise_of(const struct prices *prices, struct laid laid, uint32_t word)
{
    return (float)laid.score - prices->filled * (float)laid.filled -
           prices->shaded * (float)laid.shaded - prices->words[word];
}

struct part part_make(const struct work_grid *window, uint32_t word, int32_t start, bool down);

/* Appends the extensions whose first word crosses this word, which must be on the work grid. From a
 * very long word list it takes a random sample. */
void grow_from(struct extender *extender, struct part part);

#endif
