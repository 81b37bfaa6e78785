#include "puzzles/crossword/verify.h"

#include "puzzles/crossword/type.h"
#include "regex/match/program.h"

enum { MAX_QUOTED_CELLS = 80 };

const char *grid_shape_fault(struct scope *scope, const struct layout *layout,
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

const char *grid_clue_fault(struct scope *scope, const struct layout *layout, const uint32_t *cells)
{
    for (uint32_t cell = 0; cell < layout->cell_count; cell++) {
        if (cells[cell] == EMPTY_CELL) {
            struct buffer fault = {.scope = scope};
            describe_cell(&fault, layout, cell);
            buffer_add_string(&fault, " is empty");
            return buffer_string(&fault);
        }
    }
    const char *fault = NULL;
    for (uint32_t i = 0; !fault && i < layout->line_count; i++)
        fault = line_clue_fault(scope, layout, &layout->lines[i], cells);
    return fault;
}

/* A puzzle that leaves its size open takes the solution's. */
static const char *grid_fault(const struct request *request, struct scope *scope,
                              const struct grid *grid)
{
    const struct crossword *puzzle = request->puzzle;
    if (grid->cells.count == 0)
        return "the grid has no cells";
    uint64_t height = puzzle->height ? puzzle->height : grid->row_lengths.count;
    uint64_t width = puzzle->width ? puzzle->width : MAX(grid->row_lengths.items[0], 1);
    crossword_check_size(request->reading, puzzle, height, width);
    const struct layout *layout = layout_new(scope, puzzle, (uint32_t)height, (uint32_t)width);
    const char *fault = grid_shape_fault(scope, layout, grid);
    return fault ? fault : grid_clue_fault(scope, layout, grid->cells.items);
}

void crossword_verify(const struct request *request)
{
    grid_array grids = grids_read(request->scope, request->puzzle, request->attachment, false);
    struct buffer message = {.scope = request->scope};
    for (size_t i = 0; i < grids.count && message.bytes.count == 0; i++) {
        struct scope *scope = scope_open(request->scope);
        const char *fault = grid_fault(request, scope, &grids.items[i]);
        if (fault && grids.count > 1)
            buffer_print(&message, "in solution %zu, ", i + 1);
        buffer_add_string(&message, fault ? fault : "");
        scope_close(scope);
    }
    report_verdict(request->report, message.bytes.count ? buffer_string(&message) : NULL);
}
