/* Questions that are answered by running the solver with a cell restricted or some clues disabled.
 * The solver is complete, so each "no" is a proof. An undecided search is never taken for one.
 *
 * The cells that all solutions share are known as the backbone. Each is found by forbidding its
 * symbol and failing to solve, and each solution that turns up rules out the cells in which it
 * differs. The reasons for a deduction are a minimal unsatisfiable subset of the clues, found by
 * deletion: a clue is dropped for good if the rest are still unsolvable without it. */
#include "puzzles/crossword/explain/queries.h"

#include <assert.h>

#include "puzzles/crossword/solver/solver.h"

struct queries queries_make(struct scope *scope, struct network *network)
{
    return (struct queries){scope, network, NEW(scope, uint32_t, network->layout->cell_count)};
}

enum answer query_solvable(struct queries *queries, int64_t work)
{
    struct network *network = queries->network;
    network_queue_all(network);
    struct solver *solver = solver_open(queries->scope, network, FIND_ONE);
    enum answer answer = solver_next(solver, work);
    for (uint32_t cell = 0; answer == ANSWER_YES && cell < network->layout->cell_count; cell++)
        queries->solution[cell] = solver->solution[cell];
    solver_close(solver);
    return answer;
}

enum answer query_solvable_if(struct queries *queries, uint32_t cell, uint32_t symbol, bool holds,
                              int64_t work)
{
    struct network *network = queries->network;
    size_t mark = network_mark(network);
    if (cell != NO_ID && holds)
        network_assign(network, cell, symbol);
    else if (cell != NO_ID && bits_only(domain_of(network, cell), network->words) == symbol)
        return ANSWER_NO;
    else if (cell != NO_ID)
        network_exclude(network, cell, symbol);
    enum answer answer = query_solvable(queries, work);
    network_undo(network, mark);
    return answer;
}

/* Tries to drop large blocks of constraints first, and halves their size down to single ones. */
index_array query_reasons(struct queries *queries, uint32_t cell, uint32_t symbol, int64_t work,
                          int64_t work_per_clue)
{
    struct network *network = queries->network;
    const struct task *task = queries->scope->task;
    uint32_t count = network->constraint_count;
    bool *spared = NEW(queries->scope, bool, count);
    int64_t limit = task->work + work;
    for (uint32_t block = MAX(count / 4, 1); block > 0; block /= 2) {
        for (uint32_t end = count; end > 0 && task->work < limit; end -= MIN(end, block)) {
            uint32_t start = end - MIN(end, block), dropped = 0;
            for (uint32_t i = 0; i < count; i++) {
                network->constraints[i].enabled = !spared[i] && (i < start || i >= end);
                dropped += !spared[i] && !network->constraints[i].enabled;
            }
            if (dropped &&
                query_solvable_if(queries, cell, symbol, false, work_per_clue) == ANSWER_NO)
                for (uint32_t i = start; i < end; i++)
                    spared[i] = true;
        }
    }
    index_array reasons = {0};
    for (uint32_t i = 0; i < count; i++)
        if (!spared[i])
            ARRAY_PUSH(queries->scope, reasons, i);
    network_enable_all(network, true);
    return reasons;
}

uint32_t query_next_agreed(struct queries *queries, uint32_t *agreed, uint32_t from)
{
    struct network *network = queries->network;
    uint32_t count = network->layout->cell_count;
    for (uint32_t cell = from; cell < count; cell++) {
        if (agreed[cell] != NO_ID && symbol_size(&network->symbols, agreed[cell]) > 1)
            agreed[cell] = NO_ID;
        if (agreed[cell] == NO_ID)
            continue;
        network->avoided = agreed; /* so that one solution rules out many cells */
        enum answer answer = query_solvable_if(queries, cell, agreed[cell], false, UNLIMITED_WORK);
        network->avoided = NULL;
        if (answer == ANSWER_NO)
            return cell;
        assert(queries->solution[cell] != agreed[cell]);
        for (uint32_t other = cell; other < count; other++)
            if (agreed[other] != queries->solution[other])
                agreed[other] = NO_ID;
    }
    return NO_ID;
}

void report_clues(struct report *report, const struct network *network, const char *member,
                  index_array constraints)
{
    const struct crossword *puzzle = network->layout->puzzle;
    json_t *list = report_is_json(report) ? report_array(report, member) : NULL;
    for (size_t i = 0; i < constraints.count; i++) {
        const struct line *line = line_of(network, constraints.items[i]);
        struct text clue = clue_text_of(network, constraints.items[i]);
        if (list)
            json_push(report->scope, list,
                      json_pack("{s:s,s:i,s:s%}", "line", axis_name(puzzle, line->axis), "index",
                                (int)line->index, "clue", clue.start, text_size(clue)));
        else
            report_print(report, "  %s: %s\n", line_name(report->scope, network->layout, line),
                         clue_for_message(report->scope, clue));
    }
}
