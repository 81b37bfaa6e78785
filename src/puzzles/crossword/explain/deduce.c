/* Finds a forced cell or a conflict for a hint. It tries four kinds of reasoning, from the
 * simplest: one clue alone, the clues through one cell, propagation, and search.
 *
 * The first three only remove symbols that some clue rules out, so a cell that is left with one
 * character has it in every solution. The search proves the same by showing that the puzzle is
 * unsolvable with any other. The order of the four is our own model of how people solve these
 * puzzles. */
#include "puzzles/crossword/explain/reasoning.h"

#include <assert.h>

#include "puzzles/crossword/explain/queries.h"

/* The work allowed for checks that improve a hint but are not essential. Each takes a fraction of a
 * second. */
enum { CHECK_WORK = 200000000, TRIM_WORK = 400000000, TRIM_WORK_PER_CLUE = 20000000 };

const char *const REASONING_NAMES[REASONING_COUNT] = {"clue", "crossing", "propagation", "search"};

struct deducer {
    struct scope *scope;
    struct network *network;
    const uint32_t *givens;
    struct deduction result;
    uint64_t **allowed; /* by constraint: a set for each position; null if it cannot match */
    struct queries queries;
    int64_t limit; /* of the work on exact candidates */
};

/* Finds exactly what one clue allows at each position, or null if it cannot match. If its filter is
 * not exact, a symbol is kept only when a search finds a matching text that has it, or when the
 * work for such searches has run out. */
static uint64_t *find_allowed(struct deducer *deducer, uint32_t constraint)
{
    struct network *network = deducer->network;
    const struct line *line = line_of(network, constraint);
    size_t words = network->words;
    if (!network_filter(network, constraint))
        return NULL;
    uint64_t *possible =
        scope_copy(deducer->scope, network->supported, line->length * words, sizeof *possible);
    if (graph_is_exact(network->constraints[constraint].form->graph))
        return possible;

    uint64_t *witnessed = NEW(deducer->scope, uint64_t, line->length * words);
    network->constraints[constraint].enabled = true;
    for (uint32_t i = 0; i < line->length; i++) {
        BITS_FOR_EACH (symbol, possible + i * words, words) {
            int64_t work = deducer->limit - deducer->scope->task->work;
            enum answer answer =
                bits_has(witnessed + i * words, symbol) || work <= 0
                    ? ANSWER_UNDECIDED
                    : query_solvable_if(&deducer->queries, line->cells[i], symbol, true, work);
            if (answer == ANSWER_UNDECIDED)
                bits_add(witnessed + i * words, symbol);
            if (answer != ANSWER_YES)
                continue;
            assert(deducer->queries.solution[line->cells[i]] == symbol);
            for (uint32_t j = 0; j < line->length; j++)
                bits_add(witnessed + j * words, deducer->queries.solution[line->cells[j]]);
        }
    }
    network->constraints[constraint].enabled = false;
    for (uint32_t i = 0; i < line->length; i++)
        if (bits_count(witnessed + i * words, words) == 0)
            return NULL;
    return witnessed;
}

static void find_candidates(struct deducer *deducer)
{
    struct network *network = deducer->network;
    size_t words = network->words;
    uint64_t *candidates = deducer->result.candidates = scope_copy(
        deducer->scope, network->domains, network->layout->cell_count, words * sizeof *candidates);
    network_enable_all(network, false);
    for (uint32_t i = 0; i < network->constraint_count; i++) {
        const struct line *line = line_of(network, i);
        const uint64_t *allowed = deducer->allowed[i] = find_allowed(deducer, i);
        for (uint32_t j = 0; allowed && j < line->length; j++) {
            uint64_t *set = candidates + line->cells[j] * words;
            bits_and(set, set, allowed + j * words, words);
        }
    }
    network_enable_all(network, true);
}

static bool conclude(struct deducer *deducer, enum finding finding, enum reasoning reasoning,
                     uint32_t cell, uint32_t symbol)
{
    assert(finding != FOUND_FORCED_CELL || (deducer->givens[cell] == EMPTY_CELL &&
                                            symbol_size(&deducer->network->symbols, symbol) == 1));
    deducer->result = (struct deduction){finding, reasoning, cell, symbol,
                                         .candidates = deducer->result.candidates};
    return true;
}

static void add_reason(struct deducer *deducer, uint32_t constraint)
{
    ARRAY_PUSH(deducer->scope, deducer->result.reasons, constraint);
}

static const uint64_t *allowed_at(const struct deducer *deducer, uint32_t constraint, uint32_t cell)
{
    const struct line *line = line_of(deducer->network, constraint);
    uint32_t position = 0;
    while (line->cells[position] != cell)
        position++;
    assert(deducer->allowed[constraint] && position < line->length);
    return deducer->allowed[constraint] + position * deducer->network->words;
}

/* Gives as reasons the clues through the cell, without those that its candidates do not need. */
static void add_crossing_reasons(struct deducer *deducer, uint32_t cell)
{
    const struct network *network = deducer->network;
    size_t words = network->words;
    index_array *reasons = &deducer->result.reasons;
    for (enum axis axis = 0; axis < axis_count(network->layout->puzzle); axis++) {
        const uint32_t *range =
            network->first_constraint + line_through(network->layout, cell, axis);
        for (uint32_t i = range[0]; i < range[1]; i++)
            add_reason(deducer, i);
    }
    uint64_t *set = NEW(deducer->scope, uint64_t, words);
    for (size_t dropped = reasons->count; dropped-- > 0;) {
        bits_copy(set, domain_of(network, cell), words);
        for (size_t i = 0; i < reasons->count; i++)
            if (i != dropped)
                bits_and(set, set, allowed_at(deducer, reasons->items[i], cell), words);
        if (!bits_subset(set, deducer->result.candidates + cell * words, words))
            continue;
        reasons->count--;
        for (size_t i = dropped; i < reasons->count; i++)
            reasons->items[i] = reasons->items[i + 1];
    }
}

static bool find_plain_conflict(struct deducer *deducer)
{
    const struct network *network = deducer->network;
    for (uint32_t i = 0; i < network->constraint_count; i++) {
        if (!deducer->allowed[i]) {
            conclude(deducer, FOUND_CONFLICT, BY_ONE_CLUE, NO_ID, NO_ID);
            add_reason(deducer, i);
            return true;
        }
    }
    for (uint32_t cell = 0; cell < network->layout->cell_count; cell++) {
        if (bits_count(deducer->result.candidates + cell * network->words, network->words) == 0) {
            conclude(deducer, FOUND_CONFLICT, BY_CROSSING, cell, NO_ID);
            add_crossing_reasons(deducer, cell);
            return true;
        }
    }
    return false;
}

static bool find_plainly_forced(struct deducer *deducer)
{
    const struct network *network = deducer->network;
    for (uint32_t i = 0; i < network->constraint_count; i++) {
        const struct line *line = line_of(network, i);
        for (uint32_t j = 0; j < line->length; j++) {
            uint32_t symbol = forced_symbol(network, deducer->allowed[i] + j * network->words);
            if (symbol != NO_BIT && deducer->givens[line->cells[j]] == EMPTY_CELL) {
                conclude(deducer, FOUND_FORCED_CELL, BY_ONE_CLUE, line->cells[j], symbol);
                add_reason(deducer, i);
                return true;
            }
        }
    }
    for (uint32_t cell = 0; cell < network->layout->cell_count; cell++) {
        uint32_t symbol =
            forced_symbol(network, deducer->result.candidates + cell * network->words);
        if (symbol != NO_BIT && deducer->givens[cell] == EMPTY_CELL) {
            conclude(deducer, FOUND_FORCED_CELL, BY_CROSSING, cell, symbol);
            add_crossing_reasons(deducer, cell);
            return true;
        }
    }
    return false;
}

/* Of the cells that propagation fixes, the one that it fixes first. */
static bool find_forced_by_propagation(struct deducer *deducer)
{
    struct network *network = deducer->network;
    size_t mark = network_mark(network);
    bool *narrowed_later = NEW(deducer->scope, bool, network->layout->cell_count);
    network_queue_all(network);
    network_propagate(network);
    bool found = false;
    for (size_t i = network->trail.count; i-- > mark;) {
        uint32_t cell = network->trail.items[i],
                 symbol = forced_symbol(network, domain_of(network, cell));
        if (symbol != NO_BIT && !narrowed_later[cell])
            found = conclude(deducer, FOUND_FORCED_CELL, BY_PROPAGATION, cell, symbol);
        narrowed_later[cell] = true;
    }
    network_undo(network, mark);
    return found;
}

/* The latest query must have found a solution. */
static bool find_forced_by_search(struct deducer *deducer)
{
    uint32_t count = deducer->network->layout->cell_count;
    uint32_t *agreed = scope_copy(deducer->scope, deducer->queries.solution, count, sizeof *agreed);
    for (uint32_t cell = 0; cell < count; cell++)
        if (deducer->givens[cell] != EMPTY_CELL)
            agreed[cell] = NO_ID;
    uint32_t cell = query_next_agreed(&deducer->queries, agreed, 0);
    return cell != NO_ID && conclude(deducer, FOUND_FORCED_CELL, BY_SEARCH, cell, agreed[cell]);
}

struct deduction deduce(struct scope *scope, struct network *network, const uint32_t *givens,
                        bool is_solvable)
{
    assert(network_mark(network) == 0);
    struct deducer deducer = {
        scope,
        network,
        givens,
        .allowed = NEW(scope, uint64_t *, network->constraint_count),
        .queries = queries_make(scope, network),
        .limit = scope->task->work + CHECK_WORK,
    };
    find_candidates(&deducer);
    if (find_plain_conflict(&deducer))
        return deducer.result;

    /* A forced cell is no help in a grid that has already gone wrong. */
    bool plain = find_plainly_forced(&deducer);
    if (plain && is_solvable)
        return deducer.result;
    if (query_solvable(&deducer.queries, plain ? CHECK_WORK : UNLIMITED_WORK) == ANSWER_NO)
        conclude(&deducer, FOUND_CONFLICT, BY_SEARCH, NO_ID, NO_ID);
    else if (plain)
        return deducer.result;
    else if (!find_forced_by_propagation(&deducer) && !find_forced_by_search(&deducer))
        conclude(&deducer, FOUND_NOTHING, BY_SEARCH, NO_ID, NO_ID);
    if (deducer.result.finding != FOUND_NOTHING)
        deducer.result.reasons =
            query_reasons(&deducer.queries, deducer.result.cell, deducer.result.symbol, TRIM_WORK,
                          TRIM_WORK_PER_CLUE);
    return deducer.result;
}
