/* Circuits: conditions on the cells of one line of fixed length.
 *
 * A node is a list of edges, and is true when some edge passes its test and leads to a true
 * node. Equal nodes are stored once, so lines and clues share whatever they have in common, and
 * a node's number is larger than those of the nodes it depends on. */
#ifndef REGEX_FIXED_LENGTH_CIRCUIT_H
#define REGEX_FIXED_LENGTH_CIRCUIT_H

#include <assert.h>

#include "base/containers/bits.h"
#include "regex/fixed_length/symbols.h"

enum { NODE_FALSE, NODE_TRUE };
enum { SET_EMPTY, SET_FULL };

enum test {
    TEST_IN,    /* the cell at `position` is in set `operand` */
    TEST_SAME,  /* the cell at `position` equals the one at `operand` */
    TEST_HOLDS, /* a guard: node `operand` is true */
    TEST_FAILS, /* a guard: node `operand` is false */
};

struct edge {
    uint32_t target;
    uint32_t test, position, operand;
};

static inline bool is_guard(uint32_t test)
{
    return test >= TEST_HOLDS;
}

struct visit {
    uint32_t walk, index;
};

struct circuits {
    struct scope *scope;
    const struct symbols *symbols;
    size_t words;
    struct interner nodes, sets;
    uint64_t *spare_set;
    ARRAY(struct edge) pending;
    index_array order, stack; /* of the latest walk */
    ARRAY(struct visit) visits;
    uint32_t walk;
};

struct circuits *circuits_new(struct scope *scope, const struct symbols *symbols);

uint32_t circuit_add_set(struct circuits *circuits, const uint64_t *set);
uint32_t circuit_single_set(struct circuits *circuits, uint32_t symbol);
uint32_t circuit_intersect_sets(struct circuits *circuits, uint32_t a, uint32_t b);
uint32_t circuit_subtract_sets(struct circuits *circuits, uint32_t a, uint32_t b);

/* Valid until a set is added. */
static inline const uint64_t *circuit_set(const struct circuits *circuits, uint32_t set)
{
    return interner_key(&circuits->sets, set);
}

static inline size_t circuit_edge_count(const struct circuits *circuits, uint32_t node)
{
    return interner_size(&circuits->nodes, node) / sizeof(struct edge);
}

static inline struct edge circuit_edge(const struct circuits *circuits, uint32_t node, size_t index)
{
    assert(index < circuit_edge_count(circuits, node));
    return ((const struct edge *)interner_key(&circuits->nodes, node))[index];
}

/* To build a node, add edges and whole nodes between begin and end. Builds may nest. */
static inline size_t circuit_begin(const struct circuits *circuits)
{
    return circuits->pending.count;
}

void circuit_add_edge(struct circuits *circuits, struct edge edge);
void circuit_add_node(struct circuits *circuits, uint32_t node);
uint32_t circuit_end(struct circuits *circuits, size_t begun);

/* The node with one edge. */
uint32_t circuit_step(struct circuits *circuits, enum test test, uint32_t position,
                      uint32_t operand, uint32_t target);
uint32_t circuit_or(struct circuits *circuits, uint32_t a, uint32_t b);

/* Lists in circuits->order the two constants, and then the nodes that the roots lead to, each
 * after those it depends on. The list and its indexes last until the next walk. */
void circuit_walk(struct circuits *circuits, const uint32_t *roots, size_t root_count,
                  bool into_guards);

/* A node's index in circuits->order. The latest walk must have reached it. */
static inline uint32_t circuit_index(const struct circuits *circuits, uint32_t node)
{
    assert(node < circuits->visits.count && circuits->visits.items[node].walk == circuits->walk);
    return circuits->visits.items[node].index;
}

/* The same condition, simplified for cells that stay within `domains`, one set a position. A
 * cell that is fixed no longer occurs in it. A decision diagram stays one. */
uint32_t circuit_restrict(struct circuits *circuits, uint32_t root, const uint64_t *domains);

#endif
