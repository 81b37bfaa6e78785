#include "puzzles/rush/formats/ascii_board.h"

#include <string.h>
#include <utf8proc.h>

#include "io/csv.h"

/* Larger boards are written as lists of cars, unless they are well filled. */
enum { SMALL_AREA = 1 << 20, CELLS_PER_PIECE = 64 };

static const char SEPARATORS[] = " \t,;\"";

enum { NO_BREAK_SPACE = 0xA0, USUAL_CELLS = 64 };

static inline bool is_among(uint32_t character, const char *set)
{
    struct separators bits = separators_of(set);
    return character && character < 0x80 &&
           ((character & 64 ? bits.high : bits.low) >> (character & 63) & 1);
}

bool is_picture_row(struct text line)
{
    size_t cells = 0, words = 0;
    for (struct text word; text_take_token(&line, SEPARATORS, &word); words++)
        for (uint32_t character; text_take_character(&word, &character); cells++)
            if (!is_letter(character) && !is_among(character, ".#<>^|-"))
                return false;
    return words == 1 || (words > 1 && words == cells);
}

bool is_blank_row(struct text line)
{
    text_skip(&line, SEPARATORS);
    return text_is_empty(line);
}

const char *find_empty_field(struct text line)
{
    for (const char *separator = ",;\t"; *separator; separator++) {
        const char *empty = NULL;
        size_t longest = 0;
        for (struct text rest = line, field; csv_take_field(&rest, *separator, &field);) {
            empty = !empty && text_is_empty(field) ? field.start : empty;
            longest = MAX(longest, text_character_count(field));
        }
        if (empty && longest == 1)
            return empty;
    }
    return NULL;
}

bool picture_of_square(struct scope *scope, struct picture_row line, picture *rows)
{
    size_t count = text_character_count(line.text), side = 1;
    while (side * side < count)
        side++;
    uint32_t character;
    for (size_t row = 0; row < side && side * side == count; row++) {
        struct picture_row part = {line.text, line.string, line.offset + row * side};
        for (size_t i = 0; i < side; i++)
            text_take_character(&line.text, &character);
        part.text.end = line.text.start;
        ARRAY_PUSH(scope, *rows, part);
    }
    return side * side == count;
}

/* ---- Reading ---- */

struct canvas {
    struct board_builder *builder;
    picture rows;
    int32_t height, width;
    index_array cells; /* characters; a cell that a car has taken becomes 0 */
};

static bool take_cell(struct text *rest, uint32_t *character, const char **at)
{
    do
        *at = rest->start;
    while (text_take_character(rest, character) &&
           (is_among(*character, SEPARATORS) || *character == NO_BREAK_SPACE));
    return *at < rest->end;
}

static const char *place_of(const struct canvas *canvas, int32_t row, int32_t column)
{
    struct picture_row line = canvas->rows.items[row];
    struct text rest = line.text;
    const char *at = rest.start;
    uint32_t character;
    for (int32_t i = 0; i <= column; i++)
        take_cell(&rest, &character, &at);
    if (!line.string)
        return at;
    return document_find_in_string(&canvas->builder->reading->document, line.string,
                                   line.offset +
                                       text_character_count((struct text){line.text.start, at}));
}

#define CELL_FAIL(canvas, row, column, format, ...)                                                \
    READING_FAIL((canvas)->builder->reading, place_of(canvas, row, column),                        \
                 "row %d, column %d: " format, (row) + 1, (column) + 1, __VA_ARGS__)

static void load_cells(struct scope *scope, struct canvas *canvas)
{
    ARRAY_RESERVE(scope, canvas->cells, USUAL_CELLS);
    for (int32_t row = 0; row < canvas->height; row++) {
        struct text rest = canvas->rows.items[row].text;
        size_t before = canvas->cells.count;
        const char *at;
        scope_tick(scope, text_size(rest));
        for (uint32_t character; take_cell(&rest, &character, &at);)
            ARRAY_PUSH(scope, canvas->cells, character ? character : '?');
        int32_t length = (int32_t)(canvas->cells.count - before);
        if (row == 0)
            canvas->width = length;
        else if (length != canvas->width)
            READING_FAIL(canvas->builder->reading, place_of(canvas, row, 0),
                         "row %d has %d cell%s, but row 1 has %d", row + 1, length,
                         plural((uint64_t)length), canvas->width);
    }
}

static uint32_t *cell_at(const struct canvas *canvas, struct piece piece, int32_t offset)
{
    piece.position += offset;
    if (piece_row(piece) >= canvas->height || piece_column(piece) >= canvas->width)
        return NULL;
    return canvas->cells.items + (size_t)piece_row(piece) * (size_t)canvas->width +
           piece_column(piece);
}

/* Lengthens the piece over the next cell, if that holds the character. */
static bool take_next(const struct canvas *canvas, struct piece *piece, uint32_t character)
{
    uint32_t *cell = cell_at(canvas, *piece, piece->length);
    if (!cell || *cell != character)
        return false;
    *cell = 0;
    piece->length++;
    return true;
}

/* The straight run of one letter that starts at a cell. */
static struct piece take_run(const struct canvas *canvas, int32_t row, int32_t column,
                             uint32_t letter)
{
    struct piece piece = piece_at(row, column, 1, false);
    if (!take_next(canvas, &piece, letter))
        piece = piece_at(row, column, 1, true);
    while (take_next(canvas, &piece, letter))
        continue;
    return piece;
}

static struct text spell(uint32_t character, char bytes[4])
{
    return (struct text){bytes, bytes + utf8proc_encode_char((utf8proc_int32_t)character,
                                                             (utf8proc_uint8_t *)bytes)};
}

static struct origin row_origin(const struct canvas *canvas, int32_t row)
{
    struct picture_row line = canvas->rows.items[row];
    return (struct origin){line.text.start, line.string};
}

static void read_lettered_car(const struct canvas *canvas, int32_t row, int32_t column,
                              uint32_t letter)
{
    char bytes[4];
    struct text name = spell(letter, bytes);
    if (!is_letter(letter))
        CELL_FAIL(canvas, row, column,
                  "\"%.*s\" is no cell; write . for empty, x for a wall, or a car's letter",
                  TEXT_ARGUMENTS(name));
    if (car_named(canvas->builder->board, name) != NO_ID)
        CELL_FAIL(canvas, row, column, "car %.*s is bent, or in two pieces", TEXT_ARGUMENTS(name));
    struct piece car = take_run(canvas, row, column, letter);
    if (car.length == 1)
        CELL_FAIL(canvas, row, column,
                  "car %.*s has only one cell here; a car is two or more in a line%s",
                  TEXT_ARGUMENTS(name),
                  is_among(letter, "XO") ? " (a wall is a small x, and an empty cell a small o)"
                                         : "");
    builder_add_car(canvas->builder, name, car, row_origin(canvas, row));
}

/* Returns whether it is the target. */
static bool read_arrow_car(const struct canvas *canvas, int32_t row, int32_t column, uint32_t first)
{
    char bytes[4];
    struct piece car = piece_at(row, column, 1, first == '^');
    if (first == 'T') {
        car = take_run(canvas, row, column, 'T');
    } else if (first == '<' || first == '^') {
        while (take_next(canvas, &car, car.vertical ? '|' : '-'))
            continue;
        if (!take_next(canvas, &car, car.vertical ? 'v' : '>'))
            CELL_FAIL(canvas, row, column, "this car has no %c at its end",
                      car.vertical ? 'v' : '>');
    } else {
        CELL_FAIL(canvas, row, column,
                  "\"%.*s\" starts no car; with arrows, cars are <>, <->, ^v, ^|v and TT",
                  TEXT_ARGUMENTS(spell(first, bytes)));
    }
    builder_add_numbered_car(canvas->builder, car, row_origin(canvas, row));
    return first == 'T';
}

/* A board whose only car is TT has no arrow to show what it is. */
static bool has_arrows(const struct canvas *canvas)
{
    bool has_target = false, has_other = false;
    for (size_t i = 0; i < canvas->cells.count; i++) {
        uint32_t character = canvas->cells.items[i];
        if (character == '<' || character == '^')
            return true;
        has_target |= character == 'T';
        has_other = has_other || !is_among(character, "T.ox#");
    }
    return has_target && !has_other && text_is_empty(canvas->builder->target);
}

static void choose_arrow_target(struct board_builder *builder, uint32_t marked)
{
    struct text given = builder->target;
    if (!text_is_empty(given) && !text_is_name(given, "T") && !text_is_name(given, "TT"))
        return;
    if (marked == NO_ID)
        BUILDER_FAIL(builder, builder->target_origin,
                     "there is no target: with arrows, it is written TT");
    builder->target = car_name(builder->board, marked);
}

void picture_read(struct board_builder *builder, picture rows, bool letters_only)
{
    struct scope *scope = scope_open(builder->reading->scope);
    if (rows.count == 0)
        PUZZLE_FAIL(builder->reading, "the board has no rows");
    struct canvas canvas = {builder, rows, (int32_t)rows.count};
    load_cells(scope, &canvas);
    builder_set_size(builder, rows.count, (uint64_t)canvas.width, row_origin(&canvas, 0));
    builder->from_picture = true;

    bool arrows = !letters_only && has_arrows(&canvas);
    uint32_t marked = NO_ID;
    const uint32_t *cell = canvas.cells.items;
    for (int32_t row = 0; row < canvas.height; row++) {
        for (int32_t column = 0; column < canvas.width; column++, cell++) {
            if (*cell == 0 || *cell == '.' || (*cell == 'o' && !letters_only))
                continue;
            if (*cell == '#' || (*cell == 'x' && !letters_only)) {
                builder_add_wall(builder, row, column, row_origin(&canvas, row));
            } else if (!arrows) {
                read_lettered_car(&canvas, row, column, *cell);
            } else if (read_arrow_car(&canvas, row, column, *cell)) {
                if (marked != NO_ID)
                    CELL_FAIL(&canvas, row, column, "%s",
                              "there is a second target, or it is bent");
                marked = builder->board->car_count - 1;
            }
        }
    }
    if (arrows && (marked != NO_ID || !builder->needs_no_target))
        choose_arrow_target(builder, marked);
    scope_close(scope);
}

/* ---- Drawing ---- */

/* The name if it is one letter, else 0. */
static uint32_t own_letter(const struct board *board, uint32_t car)
{
    struct text name = car_name(board, car);
    uint32_t letter;
    return text_take_character(&name, &letter) && text_is_empty(name) && is_letter(letter) ? letter
                                                                                           : 0;
}

static bool is_numbered_in_order(const struct board *board)
{
    for (uint32_t car = 0; car < board->car_count; car++) {
        char digits[NUMBER_SIZE];
        struct text name = car_name(board, car), number = text_of_number(digits, car);
        struct piece piece = board->pieces.items[car],
                     before = board->pieces.items[car ? car - 1 : 0];
        if (!text_equals(name, number) || piece_row(before) > piece_row(piece) ||
            (piece_row(before) == piece_row(piece) && piece_column(before) > piece_column(piece)))
            return false;
    }
    return true;
}

static bool is_compact(const struct board *board)
{
    return (uint64_t)board->height * (uint64_t)board->width <=
           SMALL_AREA + CELLS_PER_PIECE * (uint64_t)board->pieces.count;
}

enum picture_style picture_style(const struct board *board)
{
    if (!is_compact(board))
        return PICTURE_NONE;
    for (uint32_t car = 0; car < board->car_count; car++)
        if (!own_letter(board, car) || is_among(own_letter(board, car), "ox"))
            return is_numbered_in_order(board) ? PICTURE_ARROWS : PICTURE_NONE;
    return PICTURE_LETTERS;
}

const uint32_t *picture_letters(const struct writing *writing, const char *format, char target,
                                const char *reserved)
{
    static const char LETTERS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    const struct board *board = writing->puzzle;
    if (!is_compact(board))
        PUZZLE_FAIL(writing->reading,
                    "the %s format is a picture, and this board is too large for one", format);
    uint32_t *letters = NEW(writing->scope, uint32_t, board->car_count);
    bool taken[128] = {false};
    letters[board->target] = (uint32_t)target;
    taken[(int)target] = true;
    for (const char *letter = reserved; *letter; letter++)
        taken[(int)*letter] = true;
    for (uint32_t car = 0; car < board->car_count; car++) {
        uint32_t own = own_letter(board, car);
        if (!letters[car] && is_ascii_letter(own) && !taken[own]) {
            letters[car] = own;
            taken[own] = true;
        }
    }
    struct buffer changes = {.scope = writing->scope};
    const char *next = LETTERS;
    for (uint32_t car = 0; car < board->car_count; car++) {
        while (!letters[car] && *next && taken[(int)*next])
            next++;
        if (!letters[car] && !*next)
            PUZZLE_FAIL(writing->reading, "the %s format has too few letters for %u cars", format,
                        board->car_count);
        if (!letters[car])
            letters[car] = (uint32_t)*next++;
        if (letters[car] != own_letter(board, car))
            buffer_print(&changes, ", %.*s to %c", TEXT_ARGUMENTS(car_name(board, car)),
                         (char)letters[car]);
    }
    if (changes.bytes.count)
        reading_warn(writing->reading, writing->reading->start, "the %s format renames%s", format,
                     buffer_string(&changes) + 1);
    return letters;
}

static uint32_t arrow_at(struct piece car, int32_t offset)
{
    const char *arrows = car.vertical ? "^|v" : "<->";
    return (uint32_t)arrows[offset == 0 ? 0 : offset + 1 < car.length ? 1 : 2];
}

static text_array draw_rows(struct scope *scope, const struct board *board, const uint32_t *letters,
                            bool arrows, char empty)
{
    struct canvas canvas = {.height = board->height, .width = board->width};
    canvas.cells.items = NEW(scope, uint32_t, (size_t)board->height * (size_t)board->width);
    for (uint32_t i = 0; i < board->pieces.count; i++) {
        struct piece piece = board->pieces.items[i];
        uint32_t letter = i >= board->car_count ? 'x'
                          : letters             ? letters[i]
                          : !arrows             ? own_letter(board, i)
                          : i == board->target  ? 'T'
                                                : 0;
        for (int32_t offset = 0; offset < piece.length; offset++)
            *cell_at(&canvas, piece, offset) = letter ? letter : arrow_at(piece, offset);
    }
    text_array rows = {0};
    const uint32_t *cell = canvas.cells.items;
    for (int32_t row = 0; row < board->height; row++) {
        struct buffer line = {.scope = scope};
        scope_tick(scope, (size_t)board->width);
        for (int32_t column = 0; column < board->width; column++, cell++)
            buffer_add_character(&line, *cell ? *cell : (uint32_t)empty);
        ARRAY_PUSH(scope, rows, buffer_text(&line));
    }
    scope_free(scope, canvas.cells.items);
    return rows;
}

text_array picture_draw(struct scope *scope, const struct board *board, const uint32_t *letters,
                        char empty)
{
    return draw_rows(scope, board, letters, !letters && picture_style(board) == PICTURE_ARROWS,
                     empty);
}

text_array picture_draw_as(struct scope *scope, const struct board *board, bool arrows)
{
    return draw_rows(scope, board, NULL, arrows, '.');
}
