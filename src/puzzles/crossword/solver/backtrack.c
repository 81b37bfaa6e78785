/* Backtracking search that propagates after every decision. It picks an open cell and first tries
 * its lowest symbol. At a dead end it undoes the latest decision, removes that symbol from the
 * cell, and propagates again.
 *
 * The two branches, "the cell holds this symbol" and "it does not", cover every solution and share
 * none, and propagation removes only symbols that are in no solution. So each solution is found
 * exactly once, and running out of decisions proves that there are no more. A grid whose cells are
 * all fixed is a solution, because the filter of each clue is exact on fixed cells.
 *
 * This is MAC, maintaining arc consistency (Sabin and Freuder, 1994). Cells are chosen by the
 * dom/wdeg heuristic (Boussemart, Hemery, Lecoutre and Sais, "Boosting Systematic Search by
 * Weighting Constraints", 2004), with a weight for each line. */
#include "puzzles/crossword/solver/backtrack.h"

#include <assert.h>

struct backtracker backtracker_make(struct scope *scope, struct network *network,
                                    bool skip_unconstrained)
{
    assert(network->queue_count == 0);
    struct backtracker search = {scope, network, skip_unconstrained};
    search.weights = NEW(scope, uint32_t, network->layout->line_count);
    for (uint32_t i = 0; i < network->constraint_count; i++)
        if (network->constraints[i].enabled)
            search.weights[network->constraints[i].line] = 1;
    return search;
}

/* The open cell with the least ratio of its symbols to the weight of its lines; or NO_ID. */
static uint32_t choose_cell(const struct backtracker *search)
{
    const struct network *network = search->network;
    const struct layout *layout = network->layout;
    uint32_t best = NO_ID;
    uint64_t best_size = 0, best_weight = 0;
    scope_tick(search->scope, layout->cell_count * network->words);
    for (uint32_t cell = 0; cell < layout->cell_count; cell++) {
        if (bits_only(domain_of(network, cell), network->words) != NO_BIT)
            continue;
        uint64_t size = bits_count(domain_of(network, cell), network->words), weight = 0;
        for (enum axis axis = 0; axis < axis_count(layout->puzzle); axis++)
            weight += search->weights[line_through(layout, cell, axis)];
        assert(size > 1);
        if (weight == 0 && search->skip_unconstrained)
            continue;
        if (best == NO_ID || size * best_weight < best_size * weight) {
            best = cell;
            best_size = size;
            best_weight = weight;
        }
    }
    return best;
}

static uint32_t choose_symbol(const struct network *network, uint32_t cell)
{
    const uint64_t *domain = domain_of(network, cell);
    uint32_t symbol = bits_next(domain, network->words, 0);
    return network->avoided && network->avoided[cell] == symbol
               ? bits_next(domain, network->words, symbol + 1)
               : symbol;
}

enum answer backtracker_next(struct backtracker *search, int64_t work)
{
    struct network *network = search->network;
    struct task *task = search->scope->task;
    for (int64_t limit = task->work + work; task->work <= limit;) {
        if (search->at_dead_end) {
            if (search->decisions.count == 0)
                return ANSWER_NO;
            struct decision last = search->decisions.items[--search->decisions.count];
            assert(last.mark < network_mark(network));
            search->has_retreated |= search->decisions.count < search->floor;
            search->floor = search->decisions.count;
            network_undo(network, last.mark);
            network_exclude(network, last.cell, last.symbol);
        } else {
            uint32_t cell = choose_cell(search);
            if (cell == NO_ID) {
                search->at_dead_end = true;
                search->has_retreated = false;
                search->floor = 0;
                return ANSWER_YES;
            }
            uint32_t symbol = choose_symbol(network, cell);
            ARRAY_PUSH(search->scope, search->decisions,
                       (struct decision){cell, symbol, network_mark(network)});
            task_uses(task, "backtracking");
            task_count(task, STATISTIC_DECISIONS, 1);
            network_assign(network, cell, symbol);
        }
        search->at_dead_end = !network_propagate(network);
        if (search->at_dead_end)
            search->weights[network->constraints[network->failed].line]++;
    }
    return ANSWER_UNDECIDED;
}
