/* The command `hint`. */
#include "puzzles/crossword/explain/queries.h"
#include "puzzles/crossword/explain/reasoning.h"
#include "puzzles/crossword/solve.h"
#include "puzzles/crossword/type.h"
#include "puzzles/crossword/verify.h"

enum { MOST_NAMED_CELLS = 4 };

struct hint {
    struct scope *scope;
    struct report *report;
    const struct layout *layout;
    const struct network *network;
    uint32_t *givens;
    struct deduction deduction;
    struct mistake mistake; /* of a conflict */
};

static uint32_t *read_givens(const struct request *request, const struct layout *layout)
{
    struct scope *scope = request->scope;
    if (!request->attachment)
        return empty_cells(scope, layout);
    grid_array grids = grids_read(scope, request->puzzle, request->attachment, true);
    const struct source *source = request->attachment->source;
    const char *fault = grids.count > 1 ? "there are several grids here, and a hint is for one"
                                        : grid_shape_fault(scope, layout, &grids.items[0]);
    if (fault)
        SOURCE_FAIL(scope, source, source->text.start, "%s", fault);
    return grids.items[0].cells.items;
}

/* Such as "X in row 1, column 2 is wrong: ". */
static void write_mistake(struct buffer *out, const struct hint *hint)
{
    index_array cells = hint->mistake.cells;
    for (size_t i = 0; i < MIN(cells.count, MOST_NAMED_CELLS); i++) {
        buffer_add_string(out, i ? " and " : "");
        write_cell(out, hint->givens[cells.items[i]]);
        buffer_add_string(out, " in ");
        describe_cell(out, hint->layout, cells.items[i]);
    }
    if (cells.count > MOST_NAMED_CELLS)
        buffer_print(out, " and %zu more", cells.count - MOST_NAMED_CELLS);
    if (cells.count)
        buffer_add_string(out, !hint->mistake.is_each_wrong ? " cannot all be right: "
                               : cells.count == 1           ? " is wrong: "
                                                            : " are wrong: ");
}

static void report_mistake(const struct hint *hint)
{
    struct report *report = hint->report;
    index_array cells = hint->mistake.cells;
    if (!report_is_json(report) || cells.count == 0)
        return;
    json_t *list = report_array(report, hint->mistake.is_each_wrong ? "wrong" : "clashing");
    for (const uint32_t *cell = cells.items; cell < cells.items + cells.count; cell++) {
        struct buffer character = {.scope = hint->scope};
        buffer_add_character(&character, hint->givens[*cell]);
        json_push(report->scope, list,
                  json_pack("{s:i,s:i,s:s%}", "row", (int)row_of(hint->layout, *cell), "column",
                            (int)place_in_row(hint->layout, *cell), "character",
                            buffer_string(&character), character.bytes.count));
    }
}

static const char *explain(const struct hint *hint)
{
    const struct deduction *deduction = &hint->deduction;
    struct buffer out = {.scope = hint->scope};
    if (deduction->finding == FOUND_NOTHING) {
        for (uint32_t cell = 0; cell < hint->layout->cell_count; cell++)
            if (hint->givens[cell] == EMPTY_CELL)
                return "no cell is forced: the grid can be completed in several ways";
        return "the grid is complete, and every clue matches";
    }
    if (deduction->finding == FOUND_FORCED_CELL) {
        describe_cell(&out, hint->layout, deduction->cell);
        buffer_add_string(&out, " must be ");
        write_cell(&out, symbol_member(&hint->network->symbols, deduction->symbol, 0));
        return buffer_string(&out);
    }
    write_mistake(&out, hint);
    if (deduction->reasoning == BY_ONE_CLUE) {
        const struct line *line = line_of(hint->network, deduction->reasons.items[0]);
        describe_line(&out, hint->layout->puzzle, line->axis, line->index);
        buffer_add_string(&out, " can no longer match its clue");
    } else if (deduction->reasoning == BY_CROSSING) {
        buffer_add_string(&out, "no character fits ");
        describe_cell(&out, hint->layout, deduction->cell);
    } else {
        buffer_add_string(&out, "the grid cannot be completed");
    }
    return buffer_string(&out);
}

static const char *reasons_heading(const struct deduction *deduction)
{
    static const char *const forced[] = {
        "This clue allows nothing else there:",
        "These clues have nothing else in common there:",
        "It follows from these clues, taken one after another:",
        "With anything else there, these clues cannot all match:",
    };
    if (deduction->finding == FOUND_FORCED_CELL)
        return forced[deduction->reasoning];
    return deduction->reasons.count == 1 ? "The clue:" : "These clues cannot all match:";
}

static void list_candidates(const struct hint *hint, uint32_t cell, index_array *characters)
{
    const struct symbols *symbols = &hint->network->symbols;
    characters->count = 0;
    BITS_FOR_EACH (symbol, hint->deduction.candidates + cell * symbols->words, symbols->words)
        for (uint32_t i = 0; i < symbol_size(symbols, symbol); i++)
            ARRAY_PUSH(hint->scope, *characters, symbol_member(symbols, symbol, i));
    sorted_make(characters);
    scope_tick(hint->scope, 20 * characters->count);
}

static bool continues_run(uint32_t before, uint32_t character)
{
    return character == before + 1 && ((is_digit(before) && is_digit(character)) ||
                                       (is_ascii_letter(before) && is_ascii_letter(character)));
}

/* With runs of letters or digits as A-F. */
static void write_characters(struct buffer *out, const index_array *characters)
{
    for (size_t i = 0, end; i < characters->count; i = end) {
        for (end = i + 1; end < characters->count &&
                          continues_run(characters->items[end - 1], characters->items[end]);)
            end++;
        if (end - i < 4)
            end = i + 1;
        buffer_add_string(out, " ");
        write_cell(out, characters->items[i]);
        if (end > i + 1)
            buffer_print(out, "-%c", (char)characters->items[end - 1]);
    }
}

static void write_candidates(const struct hint *hint, const index_array *characters,
                             index_array *others)
{
    const index_array *alphabet = &hint->layout->puzzle->alphabet;
    struct buffer *out = &hint->report->body;
    if (characters->count <= MAX(alphabet->count / 2, 12)) {
        buffer_add_string(out, characters->count ? "" : " none");
        write_characters(out, characters);
        return;
    }
    others->count = 0;
    for (size_t i = 0, next = 0; i < alphabet->count; i++) {
        if (next < characters->count && characters->items[next] == alphabet->items[i])
            next++;
        else
            ARRAY_PUSH(hint->scope, *others, alphabet->items[i]);
    }
    buffer_add_string(out, others->count ? " anything but" : " anything");
    write_characters(out, others);
}

static void report_candidates(const struct hint *hint)
{
    struct report *report = hint->report;
    json_t *rows = report_is_json(report) ? report_array(report, "candidates") : NULL, *row = NULL;
    index_array characters = {0}, others = {0};
    struct buffer text = {.scope = hint->scope};
    bool headed = false;
    for (uint32_t cell = 0; cell < hint->layout->cell_count; cell++) {
        list_candidates(hint, cell, &characters);
        if (rows) {
            if (place_in_row(hint->layout, cell) == 0)
                row = json_push(report->scope, rows, json_array());
            text.bytes.count = 0;
            for (size_t i = 0; i < characters.count; i++)
                buffer_add_character(&text, characters.items[i]);
            json_push(report->scope, row, json_of_text(buffer_text(&text)));
        } else if (hint->givens[cell] == EMPTY_CELL) {
            report_print(report, "%s  ", headed ? "" : "Candidates:\n");
            headed = true;
            describe_cell(&report->body, hint->layout, cell);
            report_print(report, ":");
            write_candidates(hint, &characters, &others);
            report_print(report, "\n");
        }
    }
}

/* Reports what follows from the grid as it stands. Returns whether that is a cell, which it fills.
 */
static bool report_deduction(struct hint *hint, size_t step)
{
    struct network *network = network_new(hint->scope, hint->layout, hint->givens, MERGE_TO_FIND);
    struct report *report = hint->report;
    const struct deduction *deduction = &hint->deduction;
    hint->network = network;
    hint->deduction = deduce(hint->scope, network, hint->givens, step > 1);
    if (deduction->finding == FOUND_CONFLICT)
        hint->mistake = find_mistake(hint->scope, network, hint->givens, deduction->reasons);

    report_begin_step(report, step);
    report->status = deduction->finding == FOUND_CONFLICT ? STATUS_UNSOLVABLE : STATUS_SOLVED;
    report_message(report, explain(hint));
    if (deduction->cell != NO_ID) {
        report_number(report, "row", row_of(hint->layout, deduction->cell));
        report_number(report, "column", place_in_row(hint->layout, deduction->cell));
    }
    struct buffer character = {.scope = hint->scope};
    if (deduction->symbol != NO_ID) {
        buffer_add_character(&character, symbol_member(&network->symbols, deduction->symbol, 0));
        report_string(report, "character", buffer_text(&character));
    }
    report_mistake(hint);
    if (deduction->finding != FOUND_NOTHING)
        report_string(report, "reasoning", text_of(REASONING_NAMES[deduction->reasoning]));
    if (deduction->reasons.count)
        report_print(report, "%s\n", reasons_heading(deduction));
    report_clues(report, network, "clues", deduction->reasons);
    if (!report->is_walkthrough)
        report_candidates(hint);
    if (deduction->finding == FOUND_FORCED_CELL)
        hint->givens[deduction->cell] = symbol_member(&network->symbols, deduction->symbol, 0);
    return deduction->finding == FOUND_FORCED_CELL;
}

void crossword_hint(const struct request *request)
{
    struct hint hint = {scope_open(request->scope), request->report, sized_layout(request)};
    hint.givens = read_givens(request, hint.layout);
    size_t empty = 0;
    for (uint32_t cell = 0; cell < hint.layout->cell_count; cell++)
        empty += hint.givens[cell] == EMPTY_CELL;
    for (size_t step = 1;; step++, scope_clear(hint.scope)) {
        bool fills_cell = report_deduction(&hint, step), is_last = !fills_cell || step == empty;
        if (hint.report->is_walkthrough && fills_cell && is_last) {
            report_print(hint.report, "That completes the grid:\n");
            report_grid(hint.report, "solution", hint.layout, hint.givens);
        }
        if (is_last || !report_end_step(hint.report))
            return;
    }
}
