/* A crossword as a constraint network: the symbols that each cell may still hold, one constraint
 * for each clue of each line, and propagation between them that can be undone. */
#ifndef CROSSWORD_SOLVER_NETWORK_H
#define CROSSWORD_SOLVER_NETWORK_H

#include <assert.h>

#include "puzzles/crossword/layout.h"
#include "regex/fixed_length/graph.h"
#include "regex/fixed_length/unroll.h"

/* A clue unrolled for one length, shared by all the lines that have both. */
struct form {
    uint32_t circuit;
    uint32_t diagram;     /* NO_ID unless it has been built */
    int64_t diagram_work; /* the most that was spent trying */
    const struct graph *graph;
};

struct constraint {
    uint32_t line, clue;
    struct form *form;
    bool enabled; /* a disabled constraint is ignored */
    bool queued;
};

struct network {
    struct scope *scope;
    const struct layout *layout;
    struct symbols symbols;
    struct circuits *circuits;
    size_t words;
    uint64_t *domains; /* a set of symbols for each cell */
    struct constraint *constraints;
    uint32_t constraint_count;
    uint32_t *first_constraint; /* of each line, and then the count */
    size_t arc_count;           /* over all constraints */
    uint32_t failed;            /* the constraint at which propagation last failed */

    const uint32_t *avoided; /* if not null: by cell, a symbol for a search to try last */

    index_array trail; /* the cells that were narrowed, oldest first */
    ARRAY(uint64_t) old_domains;
    uint32_t *queue;
    uint32_t queue_start, queue_count;
    struct filter filter;
    uint64_t *line_domains, *supported; /* a set for each position of the gathered line */
};

/* `givens` is null, or a grid whose filled cells are fixed. Every constraint starts queued. */
struct network *network_new(struct scope *scope, const struct layout *layout,
                            const uint32_t *givens, enum merging merging);

static inline uint64_t *domain_of(const struct network *network, uint32_t cell)
{
    assert(cell < network->layout->cell_count);
    return network->domains + (size_t)cell * network->words;
}

static inline const struct line *line_of(const struct network *network, uint32_t constraint)
{
    assert(constraint < network->constraint_count);
    return &network->layout->lines[network->constraints[constraint].line];
}

static inline struct text clue_text_of(const struct network *network, uint32_t constraint)
{
    return network->layout->puzzle->clues.items[network->constraints[constraint].clue].text;
}

/* If the set has one symbol, which stands for one character, returns that symbol; else NO_BIT. */
static inline uint32_t forced_symbol(const struct network *network, const uint64_t *set)
{
    uint32_t symbol = bits_only(set, network->words);
    return symbol != NO_BIT && symbol_size(&network->symbols, symbol) == 1 ? symbol : NO_BIT;
}

/* Unrolls a clue. If it is not one of the puzzle's own, the network's symbols must still tell apart
 * all the characters that it does. */
struct form *network_form(struct network *network, struct unroller *unroller,
                          const struct regex *regex, uint32_t length);

/* Copies a line's domains to network->line_domains. */
void network_gather(struct network *network, const struct line *line);

/* Runs one constraint's filter, into network->supported. Narrows nothing. */
bool network_filter(struct network *network, uint32_t constraint);

/* Whether the latest run of the filter found the arc to lie on a path. */
static inline bool arc_is_live(const struct network *network, uint32_t arc)
{
    const uint64_t *passing = network->filter.passing.items + arc * network->words;
    return bits_meet(passing, passing, network->words);
}

/* The form's diagram, or NO_ID if building it takes more than `work`. */
uint32_t network_diagram(struct network *network, struct form *form, int64_t work);

/* These narrow a domain, which must not become empty, and queue the constraints through it. */
void network_narrow(struct network *network, uint32_t cell, const uint64_t *domain);
void network_assign(struct network *network, uint32_t cell, uint32_t symbol);
void network_exclude(struct network *network, uint32_t cell, uint32_t symbol);

void network_enable_all(struct network *network, bool enabled);
void network_queue(struct network *network, uint32_t index);
void network_queue_all(struct network *network);

/* Filters until nothing changes. False if some clue can no longer match. */
bool network_propagate(struct network *network);

/* A point on the trail. network_undo restores the domains to what they were at that point. */
static inline size_t network_mark(const struct network *network)
{
    return network->trail.count;
}

void network_undo(struct network *network, size_t mark);

#endif
