/* Finds the letters to blame when clues clash with a partly filled grid. First it takes letters out
 * for as long as those clues still clash, which leaves a few that cannot all be right. Of those, a
 * letter is wrong by itself if the whole puzzle has no solution with it. If there is only one
 * solution, at least one of them is.
 *
 * Each search is bounded, and an undecided one blames nothing that is not proved. */
#include "puzzles/crossword/explain/queries.h"
#include "puzzles/crossword/explain/reasoning.h"

enum { WORK = 400000000, WORK_PER_LETTER = 40000000 };

/* Whether the enabled clues are proved to clash with these cells' letters. */
static bool clashes(struct queries *queries, const uint32_t *givens, const uint32_t *cells,
                    size_t count)
{
    struct network *network = queries->network;
    size_t mark = network_mark(network);
    for (size_t i = 0; i < count; i++)
        network_assign(network, cells[i], symbols_find(&network->symbols, givens[cells[i]]));
    bool is_refuted = query_solvable(queries, WORK_PER_LETTER) == ANSWER_NO;
    network_undo(network, mark);
    return is_refuted;
}

/* Enables only these constraints, and returns the filled cells of their lines. */
static index_array confine(struct scope *scope, struct network *network, const uint32_t *givens,
                           index_array constraints)
{
    index_array cells = {0};
    network_enable_all(network, false);
    for (size_t i = 0; i < constraints.count; i++) {
        const struct line *line = line_of(network, constraints.items[i]);
        network->constraints[constraints.items[i]].enabled = true;
        for (uint32_t j = 0; j < line->length; j++)
            if (givens[line->cells[j]] != EMPTY_CELL)
                ARRAY_PUSH(scope, cells, line->cells[j]);
    }
    sorted_make(&cells);
    return cells;
}

struct mistake find_mistake(struct scope *scope, const struct network *network,
                            const uint32_t *givens, index_array clash)
{
    /* The same symbols, with every cell open again. */
    struct network *open = network_new(scope, network->layout, givens, MERGE_TO_FIND);
    for (uint32_t cell = 0; cell < open->layout->cell_count; cell++)
        bits_copy(domain_of(open, cell), circuit_set(open->circuits, SET_FULL), open->words);
    struct queries queries = queries_make(scope, open);
    if (clashes(&queries, givens, NULL, 0))
        return (struct mistake){{0}};

    int64_t limit = scope->task->work + WORK;
    index_array cells = confine(scope, open, givens, clash), wrong = {0};
    for (size_t i = cells.count; i-- > 0 && scope->task->work < limit;) {
        uint32_t cell = cells.items[i];
        cells.items[i] = ARRAY_LAST(cells);
        ARRAY_LAST(cells) = cell;
        cells.count -= clashes(&queries, givens, cells.items, cells.count - 1);
    }
    sorted_make(&cells);
    network_enable_all(open, true);
    limit = scope->task->work + WORK;
    for (size_t i = 0; i < cells.count && scope->task->work < limit; i++)
        if (cells.count == 1 || clashes(&queries, givens, &cells.items[i], 1))
            ARRAY_PUSH(scope, wrong, cells.items[i]);
    return (struct mistake){wrong.count ? wrong : cells, wrong.count > 0};
}
