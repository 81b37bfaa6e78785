#include "puzzles/crossword/verify.h"

#include "puzzles/crossword/type.h"
#include "regex/match/program.h"

enum { MAX_QUOTED_CELLS = 80 };

static const char *rows_fault(struct scope *scope, const struct layout *layout,
                              const struct grid *grid)
{
    size_t rows = grid->row_lengths.count;
    if (rows != layout->height)
        return scope_print(scope, "the grid has %zu row%s, and needs %u", rows, plural(rows),
                           layout->height);
    for (uint32_t row = 0; row < rows; row++) {
        uint32_t length = grid->row_lengths.items[row];
        if (length != layout->lines[row].length)
            return scope_print(scope, "row %u has %u cell%s, and needs %u", row + 1, length,
                               plural(length), layout->lines[row].length);
    }
    return NULL;
}

static const char *alphabet_fault(struct scope *scope, const struct layout *layout,
                                  const struct grid *grid)
{
    const index_array *alphabet = &layout->puzzle->alphabet;
    for (uint32_t cell = 0; cell < layout->cell_count; cell++) {
        uint32_t character = grid->cells.items[cell];
        if (character != EMPTY_CELL && !sorted_has(alphabet, character)) {
            struct buffer fault = {.scope = scope};
            describe_cell(&fault, layout, cell);
            buffer_add_string(&fault, " holds ");
            write_cell(&fault, character);
            buffer_add_string(&fault, ", which is not in the alphabet");
            return buffer_string(&fault);
        }
    }
    return NULL;
}

static struct fault shape_fault(struct scope *scope, const struct layout *layout,
                                const struct grid *grid)
{
    struct fault fault = {FAULT_WRONG_SHAPE, rows_fault(scope, layout, grid)};
    return fault.message
               ? fault
               : (struct fault){FAULT_UNKNOWN_SYMBOL, alphabet_fault(scope, layout, grid)};
}

const char *grid_shape_fault(struct scope *scope, const struct layout *layout,
                             const struct grid *grid)
{
    return shape_fault(scope, layout, grid).message;
}

static const char *mismatch(struct scope *scope, const struct crossword *puzzle,
                            const struct line *line, const uint32_t *text, const struct clue *clue)
{
    struct buffer fault = {.scope = scope};
    describe_line(&fault, puzzle, line->axis, line->index);
    buffer_add_string(&fault, " reads \"");
    for (uint32_t i = 0; i < MIN(line->length, MAX_QUOTED_CELLS); i++)
        write_cell(&fault, text[i]);
    buffer_print(&fault, "%s\", which does not match %s",
                 line->length > MAX_QUOTED_CELLS ? "..." : "", clue_for_message(scope, clue->text));
    return buffer_string(&fault);
}

const char *line_clue_fault(struct scope *scope, const struct layout *layout,
                            const struct line *line, const uint32_t *cells)
{
    const struct crossword *puzzle = layout->puzzle;
    uint32_t *text = NEW(scope, uint32_t, line->length);
    for (uint32_t i = 0; i < line->length; i++)
        text[i] = cells[line->cells[i]];
    const char *fault = NULL;
    for (uint32_t i = 0; !fault && i < line->clues.count; i++) {
        const struct clue *clue = &puzzle->clues.items[clue_id(puzzle, line->clues, i)];
        if (!regex_matches(scope, clue->regex, text, line->length))
            fault = mismatch(scope, puzzle, line, text, clue);
    }
    scope_free(scope, text);
    return fault;
}

static struct fault cells_fault(struct scope *scope, const struct layout *layout,
                                const uint32_t *cells)
{
    for (uint32_t cell = 0; cell < layout->cell_count; cell++) {
        if (cells[cell] == EMPTY_CELL) {
            struct buffer fault = {.scope = scope};
            describe_cell(&fault, layout, cell);
            buffer_add_string(&fault, " is empty");
            return (struct fault){FAULT_INCOMPLETE, buffer_string(&fault)};
        }
    }
    const char *fault = NULL;
    for (uint32_t i = 0; !fault && i < layout->line_count; i++)
        fault = line_clue_fault(scope, layout, &layout->lines[i], cells);
    return (struct fault){FAULT_UNSATISFIED, fault};
}

const char *grid_clue_fault(struct scope *scope, const struct layout *layout, const uint32_t *cells)
{
    return cells_fault(scope, layout, cells).message;
}

/* Lays the grid's rows on the layout's from the top left, leaving out what is not in the alphabet.
 * Returns how many of its cells fall outside. */
static size_t overlay(const struct layout *layout, const struct grid *grid, uint32_t *cells)
{
    size_t outside = grid->cells.count, start = 0;
    for (size_t row = 0; row < MIN(grid->row_lengths.count, layout->height); row++) {
        const struct line *line = &layout->lines[row];
        for (uint32_t i = 0; i < MIN(grid->row_lengths.items[row], line->length); i++, outside--)
            if (sorted_has(&layout->puzzle->alphabet, grid->cells.items[start + i]))
                cells[line->cells[i]] = grid->cells.items[start + i];
        start += grid->row_lengths.items[row];
    }
    return outside;
}

/* The share of the clues that a full line matches, lessened by any cells too many. */
static double grid_closeness(struct scope *scope, const struct layout *layout,
                             const struct grid *grid)
{
    const struct crossword *puzzle = layout->puzzle;
    uint32_t *cells = empty_cells(scope, layout);
    uint32_t *text = NEW(scope, uint32_t, MAX(layout->height, layout->width));
    double outside = (double)overlay(layout, grid, cells), matched = 0, clues = 0;
    for (const struct line *line = layout->lines; line < layout->lines + layout->line_count;
         line++) {
        uint32_t filled = 0;
        for (; filled < line->length && cells[line->cells[filled]] != EMPTY_CELL; filled++)
            text[filled] = cells[line->cells[filled]];
        scope_tick(scope, filled);
        clues += line->clues.count;
        for (uint32_t i = 0; filled == line->length && i < line->clues.count; i++)
            matched += regex_matches(
                scope, puzzle->clues.items[clue_id(puzzle, line->clues, i)].regex, text, filled);
    }
    return share_of(matched * layout->cell_count, clues * (layout->cell_count + outside));
}

/* A puzzle that leaves its size open takes the solution's. */
static struct fault grid_fault(const struct request *request, struct scope *scope,
                               const struct grid *grid, double *closeness)
{
    const struct crossword *puzzle = request->puzzle;
    if (grid->cells.count == 0)
        return (struct fault){FAULT_INCOMPLETE, "the grid has no cells"};
    uint64_t height = puzzle->height ? puzzle->height : grid->row_lengths.count;
    uint64_t width = puzzle->width ? puzzle->width : MAX(grid->row_lengths.items[0], 1);
    crossword_check_size(request->reading, puzzle, height, width);
    const struct layout *layout = layout_new(scope, puzzle, (uint32_t)height, (uint32_t)width);
    struct fault fault = shape_fault(scope, layout, grid);
    if (!fault.message)
        fault = cells_fault(scope, layout, grid->cells.items);
    if (report_wants_closeness(request->report, fault))
        *closeness = grid_closeness(scope, layout, grid);
    return fault;
}

void crossword_verify(const struct request *request)
{
    grid_array grids = grids_read(request->scope, request->puzzle, request->attachment, false);
    struct fault fault = NO_FAULT;
    double closeness = 0;
    for (size_t i = 0; i < grids.count && !fault.message; i++) {
        struct scope *scope = scope_open(request->scope);
        fault = grid_fault(request, scope, &grids.items[i], &closeness);
        if (!fault.message)
            scope_close(scope);
        else if (grids.count > 1)
            fault.message = scope_print(scope, "in solution %zu, %s", i + 1, fault.message);
    }
    report_grade(request->report, fault, closeness);
}
