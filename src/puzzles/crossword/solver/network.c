/* Constraint propagation. Each clue of each line is a constraint, whose filter (graph.h) removes
 * the symbols that lie on no path through the clue's graph. When a cell's domain shrinks, the
 * constraints through that cell are queued, and filtering goes on until the queue is empty.
 *
 * A filter removes only symbols with which its own clue cannot match. So propagation never loses a
 * solution, and if it fails, there is none within the current domains. Domains only shrink, so it
 * ends. Each old domain is saved on a trail, from which a search can restore it.
 *
 * This is AC-3 (Mackworth, "Consistency in Networks of Relations", 1977) with a queue of
 * constraints. */
#include "puzzles/crossword/solver/network.h"

#include <assert.h>

#include "regex/fixed_length/diagram.h"

/* The filter is inexact on guards, so this much work is spent on replacing a graph that has them
 * with its decision diagram, which has none. That is not tried if the clue compares cells, because
 * such a diagram grows with the alphabet. */
enum { GUARD_WORK = 300000, GUARD_WORK_PER_ARC = 300 };

uint32_t network_diagram(struct network *network, struct form *form, int64_t work)
{
    work += (int64_t)(form->graph->paths.count + form->graph->guards.count) * GUARD_WORK_PER_ARC;
    if (form->diagram == NO_ID && work > form->diagram_work) {
        form->diagram = diagram_of(network->circuits, form->circuit, work);
        form->diagram_work = work;
    }
    return form->diagram;
}

struct form *network_form(struct network *network, struct unroller *unroller,
                          const struct regex *regex, uint32_t length)
{
    struct circuits *circuits = network->circuits;
    struct form *form = NEW(network->scope, struct form, 1);
    form->circuit = unroll(unroller, regex, length);
    form->diagram = NO_ID;
    form->graph = graph_new(network->scope, circuits, form->circuit, length);
    if (form->graph->guards.count && !form->graph->has_comparisons &&
        network_diagram(network, form, GUARD_WORK) != NO_ID)
        form->graph = graph_new(network->scope, circuits,
                                diagram_layered(circuits, form->diagram, length), length);
    return form;
}

static void add_constraints(struct network *network)
{
    const struct layout *layout = network->layout;
    size_t total = 0;
    for (uint32_t i = 0; i < layout->line_count; i++)
        total += layout->lines[i].clues.count;
    network->constraints = NEW(network->scope, struct constraint, total);
    network->queue = NEW(network->scope, uint32_t, total);
    network->first_constraint = NEW(network->scope, uint32_t, layout->line_count + 1);

    struct scope *scratch = scope_open(network->scope);
    struct unroller *unroller = unroller_new(scratch, network->circuits);
    struct interner keys = {.scope = scratch};
    struct form **forms = NEW(scratch, struct form *, total);
    for (uint32_t i = 0; i < layout->line_count; i++) {
        const struct line *line = &layout->lines[i];
        for (uint32_t j = 0; j < line->clues.count; j++) {
            uint32_t clue = clue_id(layout->puzzle, line->clues, j), key[] = {clue, line->length};
            struct form **form = &forms[interner_add(&keys, key, sizeof key)];
            if (!*form)
                *form = network_form(network, unroller, layout->puzzle->clues.items[clue].regex,
                                     line->length);
            network->constraints[network->constraint_count++] =
                (struct constraint){i, clue, *form, .enabled = true};
            network->arc_count += (*form)->graph->paths.count;
        }
        network->first_constraint[i + 1] = network->constraint_count;
    }
    scope_close(scratch);
}

struct network *network_new(struct scope *scope, const struct layout *layout,
                            const uint32_t *givens, enum merging merging)
{
    struct network *network = NEW(scope, struct network, 1);
    network->scope = network->filter.scope = scope;
    network->layout = layout;
    network->symbols =
        crossword_symbols(scope, layout->puzzle, givens, givens ? layout->cell_count : 0, merging);
    network->circuits = circuits_new(scope, &network->symbols);
    size_t words = network->words = network->symbols.words;
    size_t longest = MAX(layout->height, layout->width);
    network->line_domains = scope_alloc(scope, longest, words * sizeof(uint64_t));
    network->supported = scope_alloc(scope, longest, words * sizeof(uint64_t));
    network->domains = scope_alloc(scope, layout->cell_count, words * sizeof(uint64_t));
    for (uint32_t cell = 0; cell < layout->cell_count; cell++) {
        scope_tick(scope, words);
        if (givens && givens[cell] != EMPTY_CELL)
            bits_add(domain_of(network, cell), symbols_find(&network->symbols, givens[cell]));
        else
            bits_copy(domain_of(network, cell), circuit_set(network->circuits, SET_FULL), words);
    }
    add_constraints(network);
    network_queue_all(network);
    return network;
}

void network_gather(struct network *network, const struct line *line)
{
    assert(line->length <= MAX(network->layout->height, network->layout->width));
    size_t words = network->words;
    if (words == 1)
        for (uint32_t i = 0; i < line->length; i++)
            network->line_domains[i] = network->domains[line->cells[i]];
    else
        for (uint32_t i = 0; i < line->length; i++)
            bits_copy(network->line_domains + i * words, domain_of(network, line->cells[i]), words);
}

bool network_filter(struct network *network, uint32_t constraint)
{
    assert(network->constraints[constraint].form->graph->length ==
           line_of(network, constraint)->length);
    network_gather(network, line_of(network, constraint));
    return graph_filter(network->constraints[constraint].form->graph, &network->filter,
                        network->line_domains, network->supported);
}

void network_queue(struct network *network, uint32_t index)
{
    struct constraint *constraint = &network->constraints[index];
    if (constraint->queued || !constraint->enabled)
        return;
    assert(network->queue_count < network->constraint_count);
    constraint->queued = true;
    network->queue[(network->queue_start + network->queue_count++) % network->constraint_count] =
        index;
}

void network_enable_all(struct network *network, bool enabled)
{
    for (uint32_t i = 0; i < network->constraint_count; i++)
        network->constraints[i].enabled = enabled;
}

void network_queue_all(struct network *network)
{
    for (uint32_t i = 0; i < network->constraint_count; i++)
        network_queue(network, i);
}

/* Saves a domain that is about to change, queues the constraints on its cell, and returns it. */
static uint64_t *begin_change(struct network *network, uint32_t cell)
{
    uint64_t *domain = domain_of(network, cell);
    size_t saved = network->trail.count * network->words;
    ARRAY_RESERVE(network->scope, network->old_domains, saved + network->words);
    bits_copy(network->old_domains.items + saved, domain, network->words);
    ARRAY_PUSH(network->scope, network->trail, cell);
    for (enum axis axis = 0; axis < axis_count(network->layout->puzzle); axis++) {
        const uint32_t *range =
            network->first_constraint + line_through(network->layout, cell, axis);
        for (uint32_t i = range[0]; i < range[1]; i++)
            network_queue(network, i);
    }
    return domain;
}

void network_narrow(struct network *network, uint32_t cell, const uint64_t *domain)
{
    assert(bits_meet(domain, domain, network->words));
    assert(bits_subset(domain, domain_of(network, cell), network->words));
    bits_copy(begin_change(network, cell), domain, network->words);
}

void network_assign(struct network *network, uint32_t cell, uint32_t symbol)
{
    assert(bits_has(domain_of(network, cell), symbol));
    uint64_t *domain = begin_change(network, cell);
    bits_clear(domain, network->words);
    bits_add(domain, symbol);
}

void network_exclude(struct network *network, uint32_t cell, uint32_t symbol)
{
    assert(bits_has(domain_of(network, cell), symbol));
    assert(bits_count(domain_of(network, cell), network->words) > 1);
    bits_remove(begin_change(network, cell), symbol);
}

static bool revise(struct network *network, uint32_t index)
{
    struct constraint *constraint = &network->constraints[index];
    if (!network_filter(network, index)) {
        network->failed = index;
        return false;
    }
    /* Running an exact filter on its own results removes nothing more. So it is marked as queued
     * for now, which keeps the changes below from queueing it. */
    constraint->queued = graph_is_exact(constraint->form->graph);
    const struct line *line = line_of(network, index);
    size_t words = network->words;
    for (uint32_t i = 0; i < line->length; i++)
        if (!bits_subset(network->line_domains + i * words, network->supported + i * words, words))
            network_narrow(network, line->cells[i], network->supported + i * words);
    if (graph_is_exact(constraint->form->graph))
        constraint->queued = false;
    return true;
}

bool network_propagate(struct network *network)
{
    bool consistent = true;
    while (network->queue_count) {
        uint32_t index = network->queue[network->queue_start];
        network->queue_start = (network->queue_start + 1) % network->constraint_count;
        network->queue_count--;
        assert(network->constraints[index].queued);
        network->constraints[index].queued = false;
        if (consistent && network->constraints[index].enabled)
            consistent = revise(network, index);
    }
    return consistent;
}

void network_undo(struct network *network, size_t mark)
{
    assert(mark <= network->trail.count);
    while (network->trail.count > mark) {
        size_t at = --network->trail.count;
        assert(bits_subset(domain_of(network, network->trail.items[at]),
                           network->old_domains.items + at * network->words, network->words));
        bits_copy(domain_of(network, network->trail.items[at]),
                  network->old_domains.items + at * network->words, network->words);
    }
}
