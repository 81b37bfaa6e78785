/* Grades a solvable puzzle by filling it in as a person might. At each step it uses the simplest
 * kind of reasoning that gives any cell, and it counts the cells that each kind gave.
 *
 * Short of a search, a cell is filled only when the clues' filters leave it one character. So if
 * those steps fill the whole grid, they prove that the puzzle has no second solution, which the
 * generator relies on. Grading by the deductions needed is also how Simon Tatham's puzzles do it.
 * The four kinds and their weights are our own. */
#include "puzzles/crossword/explain/reasoning.h"

#include <assert.h>

static const uint32_t WEIGHTS[REASONING_COUNT] = {1, 2, 5, 20};

enum { CELLS_PER_HARD_STEP = 5 };

struct grader {
    struct scope *scope;
    struct network *network; /* its domains are the pencil marks, which only propagation uses */
    struct grade grade;
    uint64_t *written;  /* by cell: its symbol if it is filled, and otherwise all of them */
    uint64_t *crossing; /* by cell: what each clue through it allows, given the filled cells */
    bool *filled, *is_stale;
    index_array stale; /* lines in which a cell has been filled since their clues were read */
    /* Cells that each reasoning has shown, in that order. Some may have been filled since. */
    index_array shown[BY_SEARCH];
    size_t next_propagated, trail_seen;
    bool has_marks;
};

static void make_stale(struct grader *grader, uint32_t line)
{
    if (!grader->is_stale[line])
        ARRAY_PUSH(grader->scope, grader->stale, line);
    grader->is_stale[line] = true;
}

static void fill(struct grader *grader, uint32_t cell, const uint64_t *symbol,
                 enum reasoning reasoning)
{
    const struct layout *layout = grader->network->layout;
    size_t words = grader->network->words;
    assert(!grader->filled[cell] && bits_count(symbol, words) == 1);
    bits_copy(grader->written + cell * words, symbol, words);
    grader->filled[cell] = true;
    grader->grade.cells[reasoning]++;
    for (enum axis axis = 0; axis < axis_count(layout->puzzle); axis++)
        make_stale(grader, line_through(layout, cell, axis));
}

static void read_clue(struct grader *grader, uint32_t constraint)
{
    struct network *network = grader->network;
    const struct line *line = line_of(network, constraint);
    size_t words = network->words;
    for (uint32_t i = 0; i < line->length; i++)
        bits_copy(network->line_domains + i * words, grader->written + line->cells[i] * words,
                  words);
    if (!graph_filter(network->constraints[constraint].form->graph, &network->filter,
                      network->line_domains, network->supported))
        scope_fault(grader->scope, "a puzzle that is being graded has no solution");
    for (uint32_t i = 0; i < line->length; i++) {
        uint32_t cell = line->cells[i];
        uint64_t *crossing = grader->crossing + cell * words;
        if (grader->filled[cell])
            continue;
        bits_and(crossing, crossing, network->supported + i * words, words);
        if (forced_symbol(network, network->supported + i * words) != NO_BIT)
            ARRAY_PUSH(grader->scope, grader->shown[BY_ONE_CLUE], cell);
        else if (forced_symbol(network, crossing) != NO_BIT)
            ARRAY_PUSH(grader->scope, grader->shown[BY_CROSSING], cell);
    }
}

static void read_stale_lines(struct grader *grader)
{
    const uint32_t *first = grader->network->first_constraint;
    for (size_t i = 0; i < grader->stale.count; i++) {
        uint32_t line = grader->stale.items[i];
        assert(grader->is_stale[line]);
        grader->is_stale[line] = false;
        for (uint32_t constraint = first[line]; constraint < first[line + 1]; constraint++)
            read_clue(grader, constraint);
    }
    grader->stale.count = 0;
}

/* Fills all the cells that this reasoning has shown at once, so their order does not matter. */
static bool fill_plain_cells(struct grader *grader, enum reasoning reasoning)
{
    index_array *shown = &grader->shown[reasoning];
    uint32_t before = grader->grade.cells[reasoning];
    for (size_t i = 0; i < shown->count; i++)
        if (!grader->filled[shown->items[i]])
            fill(grader, shown->items[i],
                 grader->crossing + shown->items[i] * grader->network->words, reasoning);
    shown->count = 0;
    return grader->grade.cells[reasoning] > before;
}

/* Lists the cells that propagation fixes, by when it last narrows them. */
static void propagate_marks(struct grader *grader)
{
    struct network *network = grader->network;
    index_array *shown = &grader->shown[BY_PROPAGATION];
    network_propagate(network);
    size_t first = shown->count;
    bool *listed = NEW(grader->scope, bool, network->layout->cell_count);
    for (size_t i = network->trail.count; i-- > grader->trail_seen;) {
        uint32_t cell = network->trail.items[i];
        if (!listed[cell] && forced_symbol(network, domain_of(network, cell)) != NO_BIT)
            ARRAY_PUSH(grader->scope, *shown, cell);
        listed[cell] = true;
    }
    for (size_t low = first, high = shown->count; low + 1 < high; low++, high--) {
        uint32_t kept = shown->items[low];
        shown->items[low] = shown->items[high - 1];
        shown->items[high - 1] = kept;
    }
    grader->trail_seen = network->trail.count;
    scope_free(grader->scope, listed);
}

static bool fill_by_propagation(struct grader *grader)
{
    if (!grader->has_marks) {
        network_queue_all(grader->network);
        propagate_marks(grader);
        grader->has_marks = true;
    }
    const index_array *shown = &grader->shown[BY_PROPAGATION];
    while (grader->next_propagated < shown->count) {
        uint32_t cell = shown->items[grader->next_propagated++];
        if (!grader->filled[cell]) {
            fill(grader, cell, domain_of(grader->network, cell), BY_PROPAGATION);
            return true;
        }
    }
    return false;
}

/* A person tries the cell with the fewest candidates. */
static bool fill_by_search(struct grader *grader, const uint32_t *solution)
{
    assert(grader->has_marks && solution);
    struct network *network = grader->network;
    uint32_t best = NO_ID, fewest = UINT32_MAX;
    scope_tick(grader->scope, network->layout->cell_count);
    for (uint32_t cell = 0; cell < network->layout->cell_count; cell++) {
        uint32_t count = bits_count(domain_of(network, cell), network->words);
        if (!grader->filled[cell] && solution[cell] != NO_ID && count < fewest) {
            best = cell;
            fewest = count;
        }
    }
    if (best == NO_ID)
        return false;
    network_assign(network, best, solution[best]);
    fill(grader, best, domain_of(network, best), BY_SEARCH);
    propagate_marks(grader);
    return true;
}

uint64_t missing_bits(const struct network *network, const uint64_t *candidates)
{
    uint64_t bits = 0;
    for (uint32_t cell = 0; cell < network->layout->cell_count;
         cell++, candidates += network->words)
        if (forced_symbol(network, candidates) == NO_BIT)
            bits += bit_length(bits_count(candidates, network->words));
    return bits;
}

struct grade grade_of(struct scope *scope, struct network *network, const uint32_t *solution,
                      enum reasoning strongest)
{
    const struct layout *layout = network->layout;
    size_t mark = network_mark(network), set_size = network->words * sizeof(uint64_t);
    scope = scope_open(scope);
    struct grader grader = {
        scope,
        network,
        .written = scope_copy(scope, network->domains, layout->cell_count, set_size),
        .crossing = scope_copy(scope, network->domains, layout->cell_count, set_size),
        .filled = NEW(scope, bool, layout->cell_count),
        .is_stale = NEW(scope, bool, layout->line_count),
        .trail_seen = mark,
    };
    for (uint32_t line = 0; line < layout->line_count; line++)
        make_stale(&grader, line);
    /* With an alphabet of one character, a cell needs no clue at all. */
    for (uint32_t cell = 0; cell < layout->cell_count; cell++)
        if (forced_symbol(network, domain_of(network, cell)) != NO_BIT)
            fill(&grader, cell, domain_of(network, cell), BY_ONE_CLUE);
    do
        read_stale_lines(&grader);
    while (fill_plain_cells(&grader, BY_ONE_CLUE) || fill_plain_cells(&grader, BY_CROSSING) ||
           (strongest >= BY_PROPAGATION && fill_by_propagation(&grader)) ||
           (strongest >= BY_SEARCH && fill_by_search(&grader, solution)));

    grader.grade.missing_bits =
        missing_bits(network, grader.has_marks ? network->domains : grader.crossing);
    network_undo(network, mark);
    scope_close(scope);
    return grader.grade;
}

uint64_t grade_score(struct grade grade)
{
    uint64_t score = 0;
    for (int reasoning = 0; reasoning < REASONING_COUNT; reasoning++)
        score += (uint64_t)WEIGHTS[reasoning] * grade.cells[reasoning];
    return score;
}

uint32_t propagations_for_hard(uint32_t cell_count)
{
    return MAX((cell_count + CELLS_PER_HARD_STEP - 1) / CELLS_PER_HARD_STEP, 2);
}

enum difficulty grade_level(struct grade grade)
{
    uint32_t propagated = grade.cells[BY_PROPAGATION];
    uint32_t filled = grade.cells[BY_ONE_CLUE] + grade.cells[BY_CROSSING] + propagated;
    if (grade.cells[BY_SEARCH] || propagated >= propagations_for_hard(filled))
        return HARD;
    return propagated ? MEDIUM : EASY;
}
