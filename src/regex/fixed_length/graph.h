/* A layered circuit as flat arrays, and the filter that runs on it: given the symbols that each
 * cell may hold, which of them lie on a path? One graph serves every line with the same clue.
 *
 * The filter is exact for a graph that only tests sets. With comparisons or guards it may keep
 * too much, though never once all the cells are fixed. */
#ifndef REGEX_FIXED_LENGTH_GRAPH_H
#define REGEX_FIXED_LENGTH_GRAPH_H

#include "regex/fixed_length/circuit.h"

/* An edge. The operand of a guard is a node of `guards`; sets are still the circuits'. */
struct arc {
    uint32_t from, to;
    uint16_t test, position;
    uint32_t operand;
};

/* Nodes 0 and 1 are the constants. Arcs are sorted by `from`, which is larger than `to`. */
struct arcs {
    struct arc *items;
    uint32_t count, node_count;
};

struct graph {
    const struct circuits *circuits;
    uint32_t length, root;
    struct arcs paths, guards;
    bool has_comparisons; /* in the paths or in the guards */
    /* Captured cells whose symbols the filter follows along each path. */
    uint32_t followed_count;
    uint32_t *followed; /* by position: its number among those, or NO_ID */
};

const struct graph *graph_new(struct scope *scope, struct circuits *circuits, uint32_t root,
                              uint32_t length);

static inline bool graph_is_exact(const struct graph *graph)
{
    return !graph->has_comparisons && graph->guards.count == 0;
}

/* Working memory for graph_filter: zero it and set `scope`. */
struct filter {
    struct scope *scope;
    ARRAY(uint64_t) passing; /* afterwards, by arc: the symbols with which it lies on a path */
    ARRAY(uint64_t) allowed;
    ARRAY(uint8_t) marks, truths;
};

/* Writes one set a position to `supported`. Returns false, and nothing useful, if no path is left.
 * A guard that lies on a path passes with a set that is not empty. */
bool graph_filter(const struct graph *graph, struct filter *filter, const uint64_t *domains,
                  uint64_t *supported);

#endif
