#include "puzzles/crossword/grid.h"

#include <string.h>
#include <utf8proc.h>

#include "io/csv.h"

enum { EMPTY_SIGN = 0xB7, ESCAPE_WIDTH = 6 };

/* What people type for an empty cell, unless the puzzle has a use for that character. */
static const char EMPTY_MARKS[] = "._?";

uint32_t *empty_cells(struct scope *scope, const struct layout *layout)
{
    uint32_t *cells = NEW(scope, uint32_t, layout->cell_count);
    for (uint32_t cell = 0; cell < layout->cell_count; cell++)
        cells[cell] = EMPTY_CELL;
    return cells;
}

static bool needs_escape(uint32_t character)
{
    if (character == EMPTY_CELL || (character >= ' ' && character <= '~'))
        return false;
    utf8proc_category_t category = utf8proc_category((utf8proc_int32_t)character);
    return character == SPACE_SIGN || character == EMPTY_SIGN || category >= UTF8PROC_CATEGORY_ZS ||
           category == UTF8PROC_CATEGORY_CN || utf8proc_charwidth((utf8proc_int32_t)character) == 0;
}

void write_cell(struct buffer *out, uint32_t character)
{
    if (needs_escape(character))
        buffer_print(out, "\\u%04X", character);
    else
        buffer_add_character(out, character == EMPTY_CELL ? EMPTY_SIGN
                                  : character == ' '      ? SPACE_SIGN
                                                          : character);
}

static size_t cell_width(uint32_t character)
{
    if (needs_escape(character))
        return ESCAPE_WIDTH + (is_astral(character) ? 1U : 0U) + (character > 0xFFFFF ? 1U : 0U);
    return character == EMPTY_CELL || character < 0x80
               ? 1
               : (size_t)utf8proc_charwidth((utf8proc_int32_t)character);
}

static void draw_grid(struct buffer *out, const struct layout *layout, const uint32_t *cells)
{
    size_t pitch = 2;
    for (uint32_t cell = 0; cell < layout->cell_count; cell++)
        pitch = MAX(pitch, cell_width(cells[cell]) + 1);
    pitch += layout->puzzle->hexagon && pitch % 2; /* rows shift by half a cell */
    for (uint32_t row = 0; row < layout->height; row++) {
        const struct line *line = &layout->lines[row];
        size_t gap = 2 + (layout->width - line->length) * pitch / 2;
        for (uint32_t i = 0; i < line->length; i++) {
            buffer_repeat(out, ' ', gap);
            write_cell(out, cells[line->cells[i]]);
            gap = pitch - cell_width(cells[line->cells[i]]);
        }
        buffer_add_string(out, "\n");
    }
}

static void add_json_rows(struct scope *scope, const struct layout *layout, const uint32_t *cells,
                          json_t *rows)
{
    struct buffer text = {.scope = scope};
    for (uint32_t row = 0; row < layout->height; row++) {
        text.bytes.count = 0;
        for (uint32_t i = 0; i < layout->lines[row].length; i++)
            buffer_add_character(&text, *cells++);
        json_push(scope, rows, json_of_text(buffer_text(&text)));
    }
    scope_free(scope, text.bytes.items);
}

void report_grid(struct report *report, const char *member, const struct layout *layout,
                 const uint32_t *cells)
{
    if (report_is_json(report))
        add_json_rows(report->scope, layout, cells, report_array(report, member));
    else
        draw_grid(&report->body, layout, cells);
}

/* ---- Reading ---- */

struct grid_reader {
    struct scope *scope;
    const struct crossword *puzzle;
    const struct source *source;
    bool partial;
    grid_array grids;
    /* In a partial grid: whether some mark can only mean "empty", and the first that may not. */
    bool saw_plain_mark;
    const char *doubtful_mark;
};

static void begin_grid(struct grid_reader *reader)
{
    ARRAY_PUSH(reader->scope, reader->grids, (struct grid){0});
}

static void begin_row(struct grid_reader *reader)
{
    ARRAY_PUSH(reader->scope, ARRAY_LAST(reader->grids).row_lengths, 0);
}

static void add_cell(struct grid_reader *reader, uint32_t character)
{
    struct grid *grid = &ARRAY_LAST(reader->grids);
    ARRAY_PUSH(reader->scope, grid->cells, character);
    ARRAY_LAST(grid->row_lengths)++;
}

static void read_json_grid(struct grid_reader *reader, const struct document *document)
{
    struct scope *scope = reader->scope;
    if (!json_is_array(document->root))
        DOCUMENT_FAIL(scope, document, document->root, "a grid must be an array of rows");
    begin_grid(reader);
    for (size_t r = 0; r < json_array_size(document->root); r++) {
        json_t *row = json_array_get(document->root, r);
        uint32_t character;
        begin_row(reader);
        if (!json_is_array(row)) {
            struct text text = document_string(scope, document, row, "a row that is not an array");
            while (text_take_character(&text, &character))
                add_cell(reader, character);
        }
        for (size_t i = 0; i < json_array_size(row); i++) {
            json_t *cell = json_array_get(row, i);
            struct text text = text_of("");
            if (!json_is_null(cell))
                text = document_string(scope, document, cell, "a cell that is not null");
            add_cell(reader, text_take_character(&text, &character) ? character : EMPTY_CELL);
            if (!text_is_empty(text))
                DOCUMENT_FAIL(scope, document, cell, "a cell holds one character");
        }
    }
}

/* A typed character, which may be one of our signs or a mark for an empty cell. `bare` says that
 * the row has no spaces between its cells, so that it has no escapes either. */
static void add_typed_cell(struct grid_reader *reader, uint32_t character, const char *at,
                           bool bare)
{
    bool named = sorted_has(&reader->puzzle->named, character);
    bool sign = !(bare && named);
    bool mark = reader->partial && character < 0x80 && strchr(EMPTY_MARKS, (int)character);
    if (mark && named && !reader->doubtful_mark)
        reader->doubtful_mark = at;
    if ((character == EMPTY_SIGN && sign) || (mark && !named)) {
        reader->saw_plain_mark = true;
        character = EMPTY_CELL;
    }
    add_cell(reader, character == SPACE_SIGN && sign ? ' ' : character);
}

static bool read_escape(struct text word, uint32_t *character)
{
    if (!text_take_prefix(&word, "\\u") || text_size(word) < 4 || text_size(word) > 6)
        return false;
    for (*character = 0; word.start < word.end; word.start++) {
        int digit = hex_digit_value((unsigned char)*word.start);
        if (digit < 0)
            return false;
        *character = *character * 16 + (uint32_t)digit;
    }
    return utf8proc_codepoint_valid((utf8proc_int32_t)*character);
}

/* The number of cells if the line is cells with spaces between, as we print them; else 0. */
static size_t spaced_length(struct text line)
{
    size_t count = 0;
    uint32_t character;
    for (struct text word; text_take_word(&line, &word); count++)
        if (text_character_count(word) != 1 && !read_escape(word, &character))
            return 0;
    return count;
}

static void read_spaced_row(struct grid_reader *reader, struct text line)
{
    uint32_t character;
    begin_row(reader);
    for (struct text word; text_take_word(&line, &word);) {
        const char *at = word.start;
        if (read_escape(word, &character))
            add_cell(reader, character);
        else if (text_take_character(&word, &character))
            add_typed_cell(reader, character, at, false);
    }
}

static void read_bare_row(struct grid_reader *reader, struct text line)
{
    uint32_t character;
    begin_row(reader);
    for (const char *at = line.start; text_take_character(&line, &character); at = line.start)
        add_typed_cell(reader, character, at, true);
}

/* 0 if the puzzle does not say. */
static size_t expected_length(const struct crossword *puzzle, size_t row)
{
    size_t middle = puzzle->height / 2;
    if (!puzzle->hexagon)
        return puzzle->width;
    return row < puzzle->height ? puzzle->width - (row > middle ? row - middle : middle - row) : 0;
}

static bool fits_spaced(const struct crossword *puzzle, struct text line, size_t row)
{
    size_t length = spaced_length(line), expected = expected_length(puzzle, row);
    return length > 0 && (length == expected || expected == 0);
}

/* Takes the text as grids that we printed, with any lines of words between them. */
static bool read_printed(struct grid_reader *reader)
{
    size_t height = reader->puzzle->height, row = 0;
    for (struct text rest = reader->source->text, line; text_take_line(&rest, &line);) {
        if (fits_spaced(reader->puzzle, line, row)) {
            if (row == 0)
                begin_grid(reader);
            read_spaced_row(reader, line);
            row = row + 1 == height ? 0 : row + 1;
        } else if (text_is_empty(text_trim(line))) {
            continue;
        } else if (spaced_length(line) > 0 || (row > 0 && height > 0)) {
            return false;
        } else {
            row = 0;
        }
        /* Two grids need a heading between them; otherwise this is one with too many rows. */
        struct text next = rest;
        if (row == 0 && spaced_length(line) > 0 && text_take_line(&next, &line) &&
            spaced_length(line))
            return false;
    }
    return reader->grids.count > 0 && (row == 0 || height == 0);
}

/* The cells of a row with nothing between them. Spaces at its ends count only if they must. */
static struct text bare_cells(struct text line, size_t expected)
{
    if (expected == 0 || text_character_count(line) == expected)
        return line;
    struct text trimmed = text_trim(line), cells = line;
    if (text_character_count(trimmed) == expected)
        return trimmed;
    while (cells.end > trimmed.end && cells.end[-1] == ' ' &&
           text_character_count(cells) > expected && text_size(cells) <= 4 * expected + 256)
        cells.end--;
    return text_character_count(cells) == expected ? cells : trimmed;
}

static bool fits_row(const struct crossword *puzzle, struct text line, size_t row)
{
    size_t expected = expected_length(puzzle, row);
    return expected == 0 || fits_spaced(puzzle, line, row) ||
           text_character_count(bare_cells(line, expected)) == expected;
}

/* A Markdown fence, or a comment that is no first or last row. */
static bool is_remark(const struct crossword *puzzle, struct text line)
{
    struct text trimmed = text_trim(line);
    return text_take_prefix(&trimmed, "```") ||
           (text_starts_comment(trimmed) && !fits_row(puzzle, line, 0));
}

/* A quotation mark in a quoted field is written twice. */
static bool take_field_cell(struct text *rest, char separator, struct text *cell)
{
    if (!csv_take_field(rest, separator, cell))
        return false;
    cell->end -= text_is_name(*cell, "\"\"");
    return true;
}

static bool fits_fields(struct text line, char separator, size_t expected)
{
    size_t count = 0;
    for (struct text cell; take_field_cell(&line, separator, &cell); count++)
        if (text_character_count(cell) > (count < expected))
            return false;
    return count >= expected && count > 1;
}

/* Takes the text as a spreadsheet's grid, a cell to a field, unless it could be rows of characters
 * among which is the separator. */
static bool read_fields(struct grid_reader *reader, char separator)
{
    const struct crossword *puzzle = reader->puzzle;
    text_array rows = {0};
    bool could_be_bare = true;
    for (struct text rest = reader->source->text, line; text_take_line(&rest, &line);) {
        size_t expected = rows.count < puzzle->height ? expected_length(puzzle, rows.count) : 0;
        if (expected && fits_fields(line, separator, expected)) {
            could_be_bare &= text_character_count(bare_cells(line, expected)) == expected;
            ARRAY_PUSH(reader->scope, rows, line);
        } else if (rows.count && !text_is_empty(text_trim(line)) &&
                   !text_starts_comment(text_trim(line)) && !fits_fields(line, separator, 0)) {
            return false;
        }
    }
    if (could_be_bare || rows.count != puzzle->height)
        return false;
    begin_grid(reader);
    for (size_t row = 0; row < rows.count; row++) {
        struct text cell;
        begin_row(reader);
        for (size_t i = 0; i < expected_length(puzzle, row); i++) {
            take_field_cell(&rows.items[row], separator, &cell);
            const char *at = cell.start;
            uint32_t character = EMPTY_SIGN;
            text_take_character(&cell, &character);
            add_typed_cell(reader, character, at, false);
        }
    }
    return true;
}

/* Takes the text as one typed grid. Surplus lines may be blank, a title, or comments. */
static void read_typed(struct grid_reader *reader)
{
    const struct crossword *puzzle = reader->puzzle;
    text_array lines = {0};
    size_t blank = 0;
    for (struct text rest = reader->source->text, line; text_take_line(&rest, &line);) {
        bool is_blank = text_is_empty(text_trim(line));
        if (is_blank &&
            (text_is_empty(line) || text_size(line) > MAX(puzzle->width, 1) * (size_t)2))
            continue;
        blank += is_blank;
        ARRAY_PUSH(reader->scope, lines, line);
    }
    bool keep_blank = lines.count - blank < puzzle->height;
    size_t surplus = keep_blank || !puzzle->height ? 0 : lines.count - blank - puzzle->height;
    for (; surplus > 0 && is_remark(puzzle, ARRAY_LAST(lines)); surplus--)
        lines.count--;
    begin_grid(reader);
    for (size_t i = 0, row = 0; i < lines.count; i++) {
        struct text line = lines.items[i];
        if (!keep_blank && text_is_empty(text_trim(line)))
            continue;
        if (row == 0 && surplus > 0 && (!fits_row(puzzle, line, 0) || is_remark(puzzle, line))) {
            surplus--;
            continue;
        }
        size_t expected = expected_length(puzzle, row);
        struct text cells = bare_cells(line, expected);
        bool bare = text_character_count(cells) == expected ? !fits_spaced(puzzle, line, row)
                                                            : spaced_length(line) == 0;
        if (bare)
            read_bare_row(reader, cells);
        else
            read_spaced_row(reader, line);
        row++;
    }
}

grid_array grids_read(struct scope *scope, const struct crossword *puzzle,
                      const struct attachment *attachment, bool partial)
{
    const struct grid_reader fresh = {scope, puzzle, attachment->source, partial};
    struct grid_reader reader = fresh;
    for (size_t i = 0; i < attachment->solutions.count; i++)
        read_json_grid(&reader, &attachment->solutions.items[i]);
    if (attachment->solutions.count == 0 && !read_printed(&reader)) {
        reader = fresh;
        if (!read_fields(&reader, ',') && !read_fields(&reader, ';') && !read_fields(&reader, '\t'))
            read_typed(&reader);
    }
    if (reader.doubtful_mark && !reader.saw_plain_mark)
        SOURCE_FAIL(scope, reader.source, reader.doubtful_mark,
                    "this %c could be an empty cell, or the character that the puzzle uses; write "
                    "empty cells as · and the character as \\u%04X",
                    *reader.doubtful_mark, (unsigned)*reader.doubtful_mark);
    return reader.grids;
}
