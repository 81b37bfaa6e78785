#include "puzzles/crossword/solve.h"

#include "puzzles/crossword/type.h"
#include "puzzles/crossword/verify.h"

const struct layout *sized_layout(const struct request *request)
{
    const struct crossword *puzzle = request->puzzle;
    if (!puzzle->height || !puzzle->width)
        PUZZLE_FAIL(
            request->reading,
            "the puzzle has no %s; give it one, or use --size HxW (or solve --max-size HxW)",
            puzzle->width    ? "height"
            : puzzle->height ? "width"
                             : "size");
    return layout_new(request->scope, puzzle, puzzle->height, puzzle->width);
}

void spell_solution(const struct solver *solver, uint32_t which, uint32_t *cells)
{
    const struct network *network = solver->network;
    for (uint32_t cell = 0; cell < network->layout->cell_count; cell++) {
        uint32_t symbol = solver->solution[cell];
        cells[cell] = symbol_member(&network->symbols, symbol,
                                    which < symbol_size(&network->symbols, symbol) ? which : 0);
    }
    if (grid_clue_fault(solver->scope, network->layout, cells))
        scope_fault(solver->scope, "the solver's grid does not match the clues");
}

static void report_hidden_message(struct report *report, const struct layout *layout,
                                  const uint32_t *cells)
{
    struct scope *scope = scope_open(report->scope);
    index_array map = layout->puzzle->solution_map, marked = layout->puzzle->marked;
    uint32_t *ordered = NEW(scope, uint32_t, map.count + marked.count);
    for (size_t cell = 0; cell < map.count; cell++)
        ordered[map.items[cell]] = cells[cell];
    for (size_t i = 0; i < marked.count; i++)
        ordered[i] = cells[marked.items[i]];
    struct buffer message = {.scope = scope};
    for (size_t i = 0; i < map.count + marked.count; i++) {
        if (report_is_json(report) || ordered[i] == ' ')
            buffer_add_character(&message, ordered[i]);
        else
            write_cell(&message, ordered[i]);
    }
    report_string(report, "hidden_message", buffer_text(&message));
    report_print(report, "Hidden message: %s\n", buffer_string(&message));
    scope_close(scope);
}

static void report_solution(struct report *report, const struct layout *layout,
                            const uint32_t *cells)
{
    const struct crossword *puzzle = layout->puzzle;
    report->status = STATUS_SOLVED;
    if (!puzzle->height || !puzzle->width) {
        report_number(report, "height", layout->height);
        report_number(report, "width", layout->width);
        report_headline(report, " at %ux%u, the smallest size", layout->height, layout->width);
    }
    report_grid(report, "solution", layout, cells);
    if (puzzle->solution_map.count || puzzle->marked.count)
        report_hidden_message(report, layout, cells);
}

bool uses_merged_symbol(const struct solver *solver)
{
    for (uint32_t cell = 0; cell < solver->network->layout->cell_count; cell++)
        if (symbol_size(&solver->network->symbols, solver->solution[cell]) > 1)
            return true;
    return false;
}

bool spell_another(struct solver *solver, uint32_t *cells)
{
    bool merged = uses_merged_symbol(solver);
    if (!merged && solver_next(solver, UNLIMITED_WORK) == ANSWER_NO)
        return false;
    spell_solution(solver, merged, cells);
    return true;
}

static void report_the_rest(const struct request *request, struct solver *solver, uint32_t *cells)
{
    struct report *report = request->report;
    /* Each result waits for the next solution only if it has to say whether there is one. */
    bool must_know = request->options->unique;
    if (!must_know)
        report_send(report);
    while (spell_another(solver, cells)) {
        if (report->status != STATUS_NONE) {
            report_uniqueness(report, false);
            report_send(report);
        }
        report_solution(report, solver->network->layout, cells);
        if (must_know)
            report_uniqueness(report, false);
        report_send(report);
    }
    if (report->status != STATUS_NONE)
        report_uniqueness(report, true);
}

/* The cells of the first solution, or null. The solver can go on from there. */
static uint32_t *find_first(const struct options *options, struct scope *scope,
                            const struct layout *layout, struct solver **solver)
{
    struct network *network =
        network_new(scope, layout, NULL, options->all ? MERGE_NOTHING : MERGE_TO_FIND);
    *solver = solver_open(scope, network, options->all || options->unique ? FIND_ALL : FIND_ONE);
    if (solver_next(*solver, UNLIMITED_WORK) == ANSWER_NO)
        return NULL;
    uint32_t *cells = NEW(scope, uint32_t, layout->cell_count);
    spell_solution(*solver, 0, cells);
    return cells;
}

/* Reports nothing, and returns false, if there is no solution. */
static bool solve_layout(const struct request *request, struct scope *scope,
                         const struct layout *layout)
{
    struct solver *solver;
    uint32_t *cells = find_first(request->options, scope, layout, &solver);
    if (!cells)
        return false;
    report_solution(request->report, layout, cells);
    if (request->options->all)
        report_the_rest(request, solver, cells);
    else if (request->options->unique)
        report_uniqueness(request->report, !spell_another(solver, cells));
    return true;
}

/* Tries the sizes by area, and the lower of equal ones first. */
static void solve_smallest(const struct request *request)
{
    const struct crossword *puzzle = request->puzzle;
    struct size_option most = CROSSWORD_OPTION(request->options, max_size);
    uint64_t most_height = puzzle->height ? puzzle->height : most.height;
    uint64_t most_width = puzzle->width ? puzzle->width : most.width;
    crossword_check_size(request->reading, puzzle, most_height, most_width);
    struct scope *scope = scope_open(request->scope);
    for (uint64_t area = 1; area <= most_height * most_width; area++) {
        for (uint64_t height = MAX(puzzle->height, 1); height <= MIN(area, most_height); height++) {
            uint64_t width = area / height;
            scope_tick(scope, 5);
            if (area % height || width > most_width || width < puzzle->width)
                continue;
            task_progress(scope->task, "trying %ux%u", (unsigned)height, (unsigned)width);
            if (solve_layout(request, scope,
                             layout_new(scope, puzzle, (uint32_t)height, (uint32_t)width)))
                return;
            scope_clear(scope);
        }
    }
    const char *message =
        scope_print(scope, "no grid up to %ux%u has a solution, but a larger one might",
                    (unsigned)most_height, (unsigned)most_width);
    request->report->status = STATUS_UNKNOWN;
    report_message(request->report, message);
}

void crossword_solve(const struct request *request)
{
    const struct crossword *puzzle = request->puzzle;
    if (CROSSWORD_OPTION(request->options, max_size).height && puzzle->height && puzzle->width &&
        !request->in_batch)
        reading_warn(request->reading, request->reading->start,
                     "--max-size does nothing, since the puzzle has a size");
    if (CROSSWORD_OPTION(request->options, max_size).height && (!puzzle->height || !puzzle->width))
        solve_smallest(request);
    else if (!solve_layout(request, request->scope, sized_layout(request)))
        request->report->status = STATUS_UNSOLVABLE;
}

static const void *find_cells(const struct request *request)
{
    struct solver *solver;
    return find_first(request->options, request->scope, sized_layout(request), &solver);
}

static const void *read_cells(const struct request *request, bool whole, const char **fault)
{
    const struct layout *layout = sized_layout(request);
    grid_array grids = grids_read(request->scope, request->puzzle, request->attachment, !whole);
    *fault =
        grids.count > 1 ? SEVERAL_SOLUTIONS : grid_shape_fault(request->scope, layout, grids.items);
    return grids.items[0].cells.items;
}

static const char *verify_cells(const struct request *request, const void *cells)
{
    return grid_clue_fault(request->scope, sized_layout(request), cells);
}

static void write_cells(const struct request *request, const void *cells)
{
    report_grid(request->report, "solution", sized_layout(request), cells);
}

const struct solution_methods CROSSWORD_SOLUTION = {
    .solve = find_cells, .read = read_cells, .verify = verify_cells, .write = write_cells};
