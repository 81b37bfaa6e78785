/* A first grid for a puzzle that keeps some of the setter's clues, or the reason why there is none.
 * Each choice rests on whether a solution exists, so it does not depend on which one the solver
 * finds. */
#include "puzzles/crossword/explain/queries.h"
#include "puzzles/crossword/generate/brief.h"
#include "puzzles/crossword/grid.h"

enum { GRIDS_TRIED = 40, PLACINGS_TRIED = 20, MOST_CLUES_NAMED = 6 };

struct fitting {
    struct brief *brief;
    struct generation *generation;
    struct network *network;
    struct queries queries;
};

static struct location place_of_frame(const struct fitting *fitting)
{
    const struct reading *reading = fitting->generation->dictionary->reading;
    return source_locate(reading->source, reading->start);
}

static void require_solvable(struct fitting *fitting, const char *fault)
{
    struct scope *scope = fitting->generation->scope;
    const struct network *network = fitting->network;
    if (query_solvable(&fitting->queries, UNLIMITED_WORK) == ANSWER_YES)
        return;
    index_array clash =
        query_reasons(&fitting->queries, NO_ID, NO_ID, UNLIMITED_WORK, UNLIMITED_WORK);
    struct buffer names = {.scope = scope};
    for (size_t i = 0; i < MIN(clash.count, MOST_CLUES_NAMED); i++)
        buffer_print(&names, "%s%s %s", i ? ", " : "",
                     line_name(scope, network->layout, line_of(network, clash.items[i])),
                     clue_for_message(scope, clue_text_of(network, clash.items[i])));
    scope_fail(scope, place_of_frame(fitting), "%s: %s%s", fault, buffer_string(&names),
               clash.count > MOST_CLUES_NAMED ? " and others" : "");
}

/* Fixes the cell, if there is a solution with that symbol there. */
static bool try_symbol(struct fitting *fitting, uint32_t cell, uint32_t symbol)
{
    struct network *network = fitting->network;
    if (!bits_has(domain_of(network, cell), symbol) ||
        query_solvable_if(&fitting->queries, cell, symbol, true, UNLIMITED_WORK) == ANSWER_NO)
        return false;
    network_assign(network, cell, symbol);
    network_propagate(network);
    return true;
}

static uint32_t symbol_of(const struct fitting *fitting, uint32_t letter)
{
    return symbols_find(&fitting->network->symbols, letter);
}

/* Each character goes into the first cell that can take it, from where an even spread would put
 * it. The last try takes the earliest cells, which leaves the most room. */
static void place_hidden_text(struct fitting *fitting, index_array hidden)
{
    struct brief *brief = fitting->brief;
    size_t mark = network_mark(fitting->network);
    for (int tries = 1; tries <= PLACINGS_TRIED; tries++) {
        network_undo(fitting->network, mark);
        spread_marks(brief, hidden.count);
        uint32_t cell = 0, placed = 0;
        for (; cell < brief->frame->cell_count && placed < hidden.count; cell++)
            if ((cell >= brief->marked.items[placed] || tries == PLACINGS_TRIED) &&
                try_symbol(fitting, cell, symbol_of(fitting, hidden.items[placed])))
                brief->marked.items[placed++] = cell;
        if (placed == hidden.count)
            return;
    }
    scope_fail(fitting->generation->scope, place_of_frame(fitting),
               "no cells were found in which the kept clues allow the hidden text");
}

/* A letter of the palette if one will do. */
static void draw_grid(struct fitting *fitting)
{
    struct brief *brief = fitting->brief;
    const struct symbols *symbols = &fitting->network->symbols;
    uint32_t count = brief->frame->cell_count,
             *order = numbers_below(fitting->generation->scope, count);
    draw_some(fitting->generation, order, count, count);
    for (const uint32_t *cell = order; cell < order + count; cell++) {
        uint32_t symbol = symbol_of(fitting, draw_letter(&brief->style));
        for (int tries = 0; !try_symbol(fitting, *cell, symbol); tries++)
            symbol = tries < MAX_PALETTE ? symbol_of(fitting, draw_letter(&brief->style))
                                         : (symbol + 1) % symbols->count;
        brief->cells[*cell] = symbol_member(symbols, symbol, 0);
    }
}

/* A cell that propagation leaves open even when every open line is spelled out, or NO_ID. */
static uint32_t unsettled_cell(struct fitting *fitting)
{
    const struct brief *brief = fitting->brief;
    struct scope *scope = scope_open(fitting->generation->scope);
    uint32_t *givens = empty_cells(scope, brief->layout), cell = 0;
    for (size_t i = 0; i < brief->open_lines.count; i++) {
        const struct line *line = &brief->layout->lines[brief->open_lines.items[i]];
        for (uint32_t j = 0; j < line->length; j++)
            givens[line->cells[j]] = brief->cells[line->cells[j]];
    }
    struct network *network = network_new(scope, brief->layout, givens, MERGE_TO_FIND);
    network_propagate(network);
    while (cell < brief->layout->cell_count &&
           forced_symbol(network, domain_of(network, cell)) != NO_BIT)
        cell++;
    scope_close(scope);
    return cell < brief->layout->cell_count ? cell : NO_ID;
}

void fit_kept_clues(struct brief *brief, index_array hidden)
{
    struct generation *generation = brief->style.generation;
    struct scope *scope = generation->scope;
    const struct layout *layout = brief->layout;
    uint32_t *givens = empty_cells(scope, layout);
    struct fitting fitting = {brief, generation, network_new(scope, layout, NULL, MERGE_TO_FIND)};
    fitting.queries = queries_make(scope, fitting.network);
    require_solvable(&fitting, "the kept clues clash");

    for (uint32_t cell = 0; cell < layout->cell_count; cell++)
        givens[cell] = brief->is_secret[cell] ? brief->cells[cell] : EMPTY_CELL;
    for (size_t i = 0; i < MIN(hidden.count, brief->marked.count); i++)
        givens[brief->marked.items[i]] = hidden.items[i];
    fitting.queries.network = fitting.network = network_new(scope, layout, givens, MERGE_TO_FIND);
    require_solvable(&fitting, hidden.count ? "the kept clues do not allow the hidden text"
                                            : "the kept clues do not allow the message");
    network_queue_all(fitting.network);
    network_propagate(fitting.network);

    size_t mark = network_mark(fitting.network);
    bool places_text = hidden.count && brief->marked.count == 0;
    uint32_t cell = NO_ID;
    for (int tries = 0; tries < GRIDS_TRIED; tries++) {
        network_undo(fitting.network, mark);
        if (places_text)
            place_hidden_text(&fitting, hidden);
        draw_grid(&fitting);
        if ((cell = unsettled_cell(&fitting)) == NO_ID)
            return;
    }
    struct buffer name = {.scope = scope};
    describe_cell(&name, layout, cell);
    scope_fail(
        scope, place_of_frame(&fitting),
        "in each of %d grids tried, the kept clues leave a cell open or to guesswork, such as "
        "%s, and no new clue could settle it; take away a clue through that cell",
        GRIDS_TRIED, buffer_string(&name));
}
