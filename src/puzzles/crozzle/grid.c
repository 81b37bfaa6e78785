#include "puzzles/crozzle/grid.h"

#include <inttypes.h>
#include <string.h>

#include "framework/direction.h"
#include "io/csv.h"
#include "puzzles/crozzle/formats/words.h"

static const char BLANKS[] = ". _-*#";
static const char SEPARATORS[] = ",;\t";

enum { NO_BREAK_SPACE = 0xA0, MIDDLE_DOT = 0xB7 };

struct grid_reader {
    struct scope *scope;
    const struct crozzle *puzzle;
    const struct source *source;
    mark_array marks;
    const char *fault;
    struct text text;
    int64_t height, width; /* of a picture, blanks included */
};

/* A character that is no letter of the puzzle stays as it is, for the judge to object to. */
static void add_mark(struct grid_reader *reader, int64_t row, int64_t column, uint32_t character)
{
    uint8_t letters[MAX_SPELLING];
    reader->height = MAX(reader->height, row + 1);
    reader->width = MAX(reader->width, column + 1);
    if (character == MIDDLE_DOT || character == NO_BREAK_SPACE ||
        (character < 0x80 && character && strchr(BLANKS, (int)character)))
        return;
    if (spell_character(reader->puzzle, character, letters) == 1)
        character = reader->puzzle->letters[*letters].character;
    ARRAY_PUSH(reader->scope, reader->marks, (struct mark){row, column, MAX(character, ' ')});
}

static void add_row(struct grid_reader *reader, int64_t row, struct text cells, bool spaced)
{
    int64_t column = 0;
    cells = text_composed(reader->scope, cells);
    scope_tick(reader->scope, 5 * text_size(cells));
    bool has_fields = text_contains(cells, ',') || text_contains(cells, ';'), after_space = false;
    for (uint32_t character; text_take_character(&cells, &character);) {
        bool separates = character && character < 0x80 && strchr(SEPARATORS, (int)character);
        bool is_space = character == ' ' || character == NO_BREAK_SPACE;
        if (!separates && character != '"' && !(spaced && is_space))
            add_mark(reader, row, column, character);
        column += !spaced || separates || (is_space && !has_fields && !after_space);
        after_space = is_space;
    }
}

static void add_placement(struct grid_reader *reader, struct text word, uint64_t row,
                          uint64_t column, bool down)
{
    const struct crozzle *puzzle = reader->puzzle;
    uint64_t length = 0;
    struct text rest = text_composed(reader->scope, word);
    row = MIN(row, MAX_CROZZLE_SIDE);
    column = MIN(column, MAX_CROZZLE_SIDE);
    for (uint32_t character; text_take_character(&rest, &character);) {
        uint8_t letters[MAX_SPELLING];
        int count = spell_character(puzzle, character, letters);
        for (int i = 0; i < (count < 0 ? 1 : count); i++, length++)
            ARRAY_PUSH(reader->scope, reader->marks,
                       (struct mark){(int64_t)(row + (down ? length : 0)),
                                     (int64_t)(column + (down ? 0 : length)),
                                     count < 0 ? MAX(character, ' ')
                                               : puzzle->letters[letters[i]].character});
    }
    if (!reader->fault && (row + (down ? length : 1) > (uint64_t)puzzle->height ||
                           column + (down ? 1 : length) > (uint64_t)puzzle->width))
        reader->fault = scope_print(
            reader->scope,
            "row %" PRIu64 ", column %" PRIu64 ": %.*s runs off the %" PRId64 "x%" PRId64 " board",
            row + 1, column + 1, TEXT_ARGUMENTS(word), puzzle->height, puzzle->width);
}

static void read_json_placement(struct grid_reader *reader, const struct document *document,
                                const json_t *item)
{
    struct scope *scope = reader->scope;
    const json_t *word = json_object_get(item, "word"), *row = json_object_get(item, "row");
    const json_t *column = json_object_get(item, "column"),
                 *direction = json_object_get(item, "direction");
    bool down;
    if (!word || !row || !column || !direction ||
        !read_direction(document_string(scope, document, direction, "a direction"), true, &down))
        DOCUMENT_FAIL(scope, document, item,
                      "a placement has a word, a row, a column and a direction, across or down");
    struct text text = document_string(scope, document, word, "a word");
    int64_t top = document_integer(scope, document, row, "a row", 0, MAX_CROZZLE_SIDE);
    int64_t left = document_integer(scope, document, column, "a column", 0, MAX_CROZZLE_SIDE);
    add_placement(reader, text, (uint64_t)top, (uint64_t)left, down);
}

static void read_json(struct grid_reader *reader, const struct document *document)
{
    if (!json_is_array(document->root))
        DOCUMENT_FAIL(reader->scope, document, document->root,
                      "a grid must be an array of rows, or of placements");
    for (size_t row = 0; row < json_array_size(document->root); row++) {
        const json_t *item = json_array_get(document->root, row);
        if (json_is_object(item))
            read_json_placement(reader, document, item);
        else if (!json_is_array(item))
            add_row(reader, (int64_t)row, document_string(reader->scope, document, item, "a row"),
                    false);
        for (size_t column = 0; column < json_array_size(item); column++) {
            const json_t *cell = json_array_get(item, column);
            struct text text = json_is_null(cell)
                                   ? text_of("")
                                   : document_string(reader->scope, document, cell, "a cell");
            for (uint32_t character; text_take_character(&text, &character);)
                add_mark(reader, (int64_t)row, (int64_t)column, character);
        }
    }
}

enum field { WORD, ROW, COLUMN, DIRECTION, FIELD_COUNT };

/* Rows and columns count from 1 here. */
static void read_placement(struct grid_reader *reader, const struct text fields[FIELD_COUNT])
{
    uint64_t numbers[FIELD_COUNT];
    bool down;
    for (enum field field = ROW; field <= COLUMN; field++)
        if (!text_to_whole(fields[field], &numbers[field]) || numbers[field] == 0)
            SOURCE_FAIL(reader->scope, reader->source, fields[field].start,
                        "a row or column must be a whole number from 1, not \"%.*s\"",
                        TEXT_ARGUMENTS(fields[field]));
    if (!read_direction(fields[DIRECTION], true, &down))
        SOURCE_FAIL(reader->scope, reader->source, fields[DIRECTION].start,
                    "the direction must be across or down");
    if (text_is_empty(fields[WORD]))
        SOURCE_FAIL(reader->scope, reader->source, fields[WORD].start, "the word is missing");
    add_placement(reader, fields[WORD], numbers[ROW] - 1, numbers[COLUMN] - 1, down);
}

static bool read_placement_table(struct grid_reader *reader)
{
    static const char *const headings[] = {"word", "row", "column|col", "direction", NULL};
    struct csv table;
    if (csv_open(&table, reader->text, headings) < FIELD_COUNT - 1)
        return false;
    csv_require_columns(reader->scope, reader->source, &table, headings);
    for (struct text fields[FIELD_COUNT]; csv_take_row(&table, fields);)
        read_placement(reader, fields);
    return true;
}

/* "WORD ROW COLUMN across", where the word may have spaces in it. */
static bool split_placement(struct text line, struct text fields[FIELD_COUNT])
{
    size_t count = 0;
    bool down;
    fields[WORD] = (struct text){line.start, line.start};
    for (struct text token; text_take_token(&line, " \t,;\"", &token); count++) {
        if (count > DIRECTION - ROW)
            fields[WORD] = (struct text){
                count == FIELD_COUNT - 1 ? fields[ROW].start : fields[WORD].start, fields[ROW].end};
        fields[ROW] = fields[COLUMN];
        fields[COLUMN] = fields[DIRECTION];
        fields[DIRECTION] = token;
    }
    return count >= FIELD_COUNT && read_direction(fields[DIRECTION], true, &down) &&
           text_character_count(fields[WORD]) > 1;
}

bool is_placement(struct text line)
{
    struct text fields[FIELD_COUNT] = {{0}};
    uint64_t row, column;
    return split_placement(line, fields) && text_to_whole(fields[ROW], &row) &&
           text_to_whole(fields[COLUMN], &column) && MIN(row, column) > 0;
}

const char *placement_read(struct scope *scope, const struct crozzle *puzzle, struct text line,
                           mark_array *marks)
{
    struct grid_reader reader = {scope, puzzle, .marks = *marks};
    struct text fields[FIELD_COUNT] = {{0}};
    if (!is_placement(line))
        return "a move is a word, its row and column from 1, and across or down";
    split_placement(line, fields);
    read_placement(&reader, fields);
    *marks = reader.marks;
    return reader.fault;
}

mark_array word_marks(struct scope *scope, const struct crozzle *puzzle, struct text word)
{
    struct grid_reader reader = {scope, puzzle};
    add_placement(&reader, word, 0, 0, false);
    return reader.marks;
}

/* A line above the first placement is a title, unless it has a number or a direction in it. */
static bool read_placement_lines(struct grid_reader *reader)
{
    struct text fields[FIELD_COUNT] = {{0}}, rest = reader->text, line, token;
    bool is_list = false, down;
    uint64_t number;
    while (!is_list && text_take_content_line(&rest, &line))
        is_list = split_placement(line, fields) &&
                  (text_to_whole(fields[ROW], &number) || text_to_whole(fields[COLUMN], &number));
    for (rest = reader->text; is_list && text_take_content_line(&rest, &line);) {
        if (split_placement(line, fields)) {
            read_placement(reader, fields);
            continue;
        }
        for (struct text words = line; text_take_token(&words, " \t,;\"", &token);)
            if (reader->marks.count || text_to_whole(token, &number) ||
                (text_size(token) > 1 && read_direction(token, true, &down)))
                SOURCE_FAIL(reader->scope, reader->source, line.start,
                            "expected a placement, such as \"WORD 3 5 across\"");
    }
    return is_list;
}

/* What `solve` starts with, or words above a grid that has dots for its blanks. */
static bool is_heading(struct text line, bool dotted)
{
    return text_contains(line, ':') || text_take_prefix(&line, "```") ||
           (text_take_prefix(&line, "# ") && (dotted || is_prose(line))) ||
           (dotted && text_contains(text_trim(line), ' ') && !text_contains(line, '.'));
}

static bool is_spaced(struct text line)
{
    size_t words = 0;
    for (struct text rest = line, word; text_take_token(&rest, " ,;\t\"", &word); words++)
        if (text_character_count(word) > 1)
            return false;
    return words > 1 || strchr(SEPARATORS, *line.start) || strchr(SEPARATORS, line.end[-1]);
}

/* Whatever stands above the heading from `solve`, or prose above a grid in capitals. */
static struct text past_prose(struct text text)
{
    struct text rest = text, line;
    bool all_prose = true;
    for (int i = 0; i <= MAX_TITLE_LINES && text_take_content_line(&rest, &line); i++) {
        all_prose &= is_prose(line);
        if (is_result_heading(line) ||
            (all_prose && !has_lower_case(rest) && !text_is_empty(text_trim(rest))))
            return rest;
    }
    return text;
}

static void read_picture(struct grid_reader *reader)
{
    text_array rows = {0};
    struct text text = past_prose(reader->text);
    bool dotted = false, spaced = true;
    for (struct text rest = text, line; !dotted && text_take_line(&rest, &line);)
        dotted = text_contains(line, '.') && !is_heading(line, false);
    size_t margin = SIZE_MAX;
    for (struct text rest = text, line; text_take_line(&rest, &line);) {
        if (text_is_empty(text_trim(line)) || (is_heading(line, dotted) && !is_spaced(line)))
            continue;
        if (rows.count == 0 && text_is_name(text_trim(line), "#"))
            continue; /* part of a block of comments */
        size_t indent = 0;
        while (line.start[indent] == ' ')
            indent++;
        margin = MIN(margin, indent);
        spaced &= is_spaced(line);
        ARRAY_PUSH(reader->scope, rows, text_trim_end(line));
    }
    struct text skipped;
    if (rows.count == 0 && text_take_content_line(&text, &skipped))
        SOURCE_FAIL(
            reader->scope, reader->source, skipped.start,
            "there is no grid here: expected its rows, or placements such as \"WORD 3 5 across\"");
    for (size_t row = 0; row < rows.count; row++)
        add_row(reader, (int64_t)row,
                (struct text){rows.items[row].start + margin, rows.items[row].end}, spaced);
}

struct typed_grid grid_read(struct scope *scope, const struct crozzle *puzzle,
                            const struct attachment *attachment)
{
    struct grid_reader reader = {scope, puzzle, attachment->source, .text = attachment->text};
    const struct document *document = attachment_only_solution(scope, attachment);
    if (document)
        read_json(&reader, document);
    else if (!read_placement_table(&reader) && !read_placement_lines(&reader))
        read_picture(&reader);
    return (struct typed_grid){reader.marks, reader.fault,
                               reader.height == puzzle->height && reader.width == puzzle->width};
}

json_t *placement_json(struct scope *scope, const struct crozzle *puzzle, struct run run)
{
    struct buffer name = {.scope = scope};
    write_word(&name, puzzle, word_at(puzzle, run.word));
    return json_pack("{s:s,s:I,s:I,s:s}", "word", buffer_string(&name), "row", (json_int_t)run.row,
                     "column", (json_int_t)run.column, "direction", run.down ? "down" : "across");
}

void report_placements(struct report *report, const struct crozzle *puzzle,
                       placement_array placements)
{
    struct scope *scope = scope_open(report->scope);
    struct box box = box_around(puzzle, placements);
    size_t height = (size_t)(box.bottom - box.top) + 1, width = (size_t)(box.right - box.left) + 1;
    uint32_t *cells = NEW(scope, uint32_t, height * width);
    mark_array marks = marks_of(scope, puzzle, placements);
    for (const struct mark *mark = marks.items; mark < marks.items + marks.count; mark++)
        cells[(size_t)(mark->row - box.top) * width + (size_t)(mark->column - box.left)] =
            mark->character;
    json_t *rows = report_is_json(report) ? report_array(report, "solution") : NULL;
    json_t *words = rows ? report_array(report, "placements") : NULL;
    struct buffer line = {.scope = scope};
    for (size_t i = 0; words && i < placements.count; i++) {
        struct placement at = placements.items[i];
        json_push(
            scope, words,
            placement_json(scope, puzzle,
                           (struct run){at.word, at.row - box.top, at.column - box.left, at.down}));
    }
    for (size_t row = 0; row < height; row++) {
        line.bytes.count = 0;
        for (size_t column = 0; column < width; column++, cells++)
            buffer_add_character(&line, *cells ? *cells : '.');
        if (rows)
            json_push(scope, rows, json_of_text(buffer_text(&line)));
        report_print(report, "  %s\n", buffer_string(&line));
    }
    scope_close(scope);
}
