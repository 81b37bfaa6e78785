#include "puzzles/crossword/solver/backtrack.h"

struct backtracker backtracker_make(struct scope *scope, struct network *network,
                                    bool skip_unconstrained)
{
    struct backtracker search = {scope, network, skip_unconstrained};
    search.weights = NEW(scope, uint32_t, network->layout->line_count);
    for (uint32_t i = 0; i < network->constraint_count; i++)
        if (network->constraints[i].enabled)
            search.weights[network->constraints[i].line] = 1;
    return search;
}

/* The open cell with the fewest symbols for the trouble that its lines have given; or NO_ID. */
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

enum answer backtracker_next(struct backtracker *search, int64_t work)
{
    struct network *network = search->network;
    const struct task *task = search->scope->task;
    for (int64_t limit = task->work + work; task->work <= limit;) {
        if (search->at_dead_end) {
            if (search->decisions.count == 0)
                return ANSWER_NO;
            struct decision last = search->decisions.items[--search->decisions.count];
            network_undo(network, last.mark);
            network_exclude(network, last.cell, last.symbol);
        } else {
            uint32_t cell = choose_cell(search);
            if (cell == NO_ID) {
                search->at_dead_end = true;
                return ANSWER_YES;
            }
            uint32_t symbol = bits_next(domain_of(network, cell), network->words, 0);
            ARRAY_PUSH(search->scope, search->decisions,
                       (struct decision){cell, symbol, network_mark(network)});
            network_assign(network, cell, symbol);
        }
        search->at_dead_end = !network_propagate(network);
        if (search->at_dead_end)
            search->weights[network->constraints[network->failed].line]++;
    }
    return ANSWER_UNDECIDED;
}
