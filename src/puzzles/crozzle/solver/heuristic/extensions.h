/* An *extension* is a way to make a legal grid into a larger legal grid. It is one word that
 * crosses the grid, and whatever other words it takes to cover the fragments which that word
 * makes. */
#ifndef CROZZLE_SOLVER_HEURISTIC_EXTENSIONS_H
#define CROZZLE_SOLVER_HEURISTIC_EXTENSIONS_H

#include "puzzles/crozzle/solver/heuristic/fit_bitsets.h"
#include "puzzles/crozzle/solver/heuristic/prices.h"

enum { MAX_EXTENSION_WORDS = 6 };

/* One word of an extension. A word that is laid in or next to its box rules the extension out. */
struct part {
    struct box box;
    uint32_t word;
    int32_t start; /* a cell of the work grid, negated if the word goes down */
};

struct extension {
    struct part first;
    uint64_t hash;
    float gain;
    uint32_t islands; /* a bit for each island that it crosses */
    uint32_t part_count;
    uint32_t second; /* where the other parts start, in the extender's list */
};

struct extender {
    struct work_grid *window;
    struct random *random;
    const struct fit_bitsets *fit_bitsets; /* null for a list so long that it is sampled */
    const struct prices *prices;
    const uint32_t *islands; /* by cell: a bit for the island that has a letter there */
    uint64_t banned;         /* the hash of a word in a place that it may not take */
    ARRAY(struct extension) extensions;
    ARRAY(struct part) parts;
    /* The extension that is being put together. */
    struct part open[MAX_EXTENSION_WORDS];
    int32_t tries_left;
    ARRAY(float) arms; /* the gains along the line that is being tried */
};

static inline uint64_t part_hash(uint32_t word, int32_t signed_start)
{
    return hash_mix((uint64_t)word << 32 | (uint32_t)signed_start);
}

static inline const struct part *extension_part(const struct extender *extender,
                                                const struct extension *extension, uint32_t index)
{
    assert(index < extension->part_count);
    return index ? &extender->parts.items[extension->second + index - 1] : &extension->first;
}

struct part part_make(const struct work_grid *window, uint32_t word, int32_t start, bool down);

/* Appends the extensions whose first word crosses this word, which must be on the work grid. From a
 * very long word list it takes a random sample. */
void grow_from(struct extender *extender, struct part part);

#endif
