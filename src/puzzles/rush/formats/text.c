/* Our text form: settings, and a picture or "car:" and "wall:" lines. A bare picture is one too. */
#include "puzzles/rush/formats/ascii_board.h"
#include "puzzles/rush/formats/formats.h"

/* It is a row only on a board that is one cell wide, and otherwise part of a comment. */
static bool is_lone_mark(struct text line)
{
    return text_is_name(line, "#");
}

static void drop_lone_marks(picture *rows)
{
    size_t kept = 0;
    bool is_narrow = true;
    for (size_t i = 0; i < rows->count; i++)
        is_narrow &= text_character_count(rows->items[i].text) == 1;
    for (size_t i = 0; i < rows->count; i++)
        if (!is_lone_mark(rows->items[i].text) || is_narrow)
            rows->items[kept++] = rows->items[i];
    rows->count = kept;
}

static void split_fields(struct board_builder *builder, struct text value, struct text *fields,
                         size_t count, const char *expected)
{
    const char *start = value.start;
    struct text extra;
    size_t found = 0;
    while (found < count && text_take_token(&value, " \t,", &fields[found]))
        found++;
    if (found < count || (text_take_token(&value, " \t,", &extra) && *extra.start != '#'))
        READING_FAIL(builder->reading, start, "expected %s", expected);
}

static void read_piece(struct board_builder *builder, struct text value, bool is_car)
{
    struct text fields[5], *place = fields + is_car;
    split_fields(builder, value, fields, is_car ? 5 : 2,
                 is_car ? "a car's name, row, column, length and h or v"
                        : "a wall's row and column");
    int32_t row = builder_read_number(builder, place[0], "a row", 1) - 1;
    int32_t column = builder_read_number(builder, place[1], "a column", 1) - 1;
    struct origin origin = {value.start};
    if (!is_car) {
        builder_add_wall(builder, row, column, origin);
        return;
    }
    int32_t length = builder_read_number(builder, fields[3], "a length", 1);
    bool vertical = builder_read_direction(builder, fields[4], (struct origin){fields[4].start});
    builder_add_car(builder, reading_setting_text(builder->reading, fields[0]),
                    piece_at(row, column, length, vertical), origin);
}

static bool read_setting(struct board_builder *builder, struct text key, struct text value)
{
    struct origin origin = {value.start};
    if (text_is_name(key, "target")) {
        builder_set_target(builder, reading_setting_text(builder->reading, value), origin);
    } else if (text_is_name(key, "exit")) {
        builder_set_exit(builder, value, origin);
    } else if (text_is_name(key, "max moves")) {
        builder->board->max_moves = (uint64_t)builder_read_number(builder, value, "max-moves", 0);
    } else if (text_is_name(key, "size")) {
        uint64_t height, width;
        if (!text_to_size(value, &height, &width))
            BUILDER_FAIL(builder, origin, "the size must be a height and a width, such as 6x6");
        builder_set_size(builder, height, width, origin);
    } else if (text_is_name(key, "car") || text_is_name(key, "wall")) {
        read_piece(builder, value, text_is_name(key, "car"));
    } else {
        return reading_take_label(builder->reading, key, value);
    }
    return true;
}

/* A spreadsheet leaves out the empty rows and columns at the edges, so the size would be a guess.
 */
static void check_empty_cells(struct reading *reading, picture rows)
{
    for (size_t i = 0; i < rows.count; i++)
        if (text_contains(rows.items[i].text, '.') || text_contains(rows.items[i].text, 'o'))
            return;
    for (size_t i = 0; i < rows.count; i++)
        if (find_empty_field(rows.items[i].text))
            READING_FAIL(reading, find_empty_field(rows.items[i].text),
                         "this cell is left blank; write . in every empty cell");
}

/* A line above the picture with its side, as "6", or its size, as "6 6" or "6x6". */
static bool read_size_line(struct board_builder *builder, struct text line)
{
    struct text rest = line, word;
    uint64_t height, width;
    if (!text_to_size(line, &height, &width)) {
        if (!text_take_token(&rest, " \t,;", &word) || !text_to_number(word, &height))
            return false;
        width = height;
        if ((text_take_token(&rest, " \t,;", &word) && !text_to_number(word, &width)) ||
            !is_blank_row(rest))
            return false;
    }
    builder_set_size(builder, height, width, (struct origin){line.start});
    return true;
}

static void *read_text(struct reading *reading)
{
    struct board_builder builder = builder_begin(reading);
    picture rows = {0};
    const char *first_row = NULL;
    bool may_have_title = reading_is_bare(reading);
    for (struct text rest = reading->text, line, key, value; take_picture_line(&rest, &line);) {
        bool is_setting = text_split_setting(line, &key, &value);
        if (is_setting ? read_setting(&builder, key, value)
                       : !first_row && read_size_line(&builder, line))
            continue;
        if (may_have_title && !first_row && cannot_be_row(line, rest)) {
            if (looks_like_setting(line))
                reading_warn_of_title(reading, line);
            continue;
        }
        if (is_setting)
            READING_FAIL(reading, line.start,
                         "expected a row of the board, or name, target, exit, size, car or wall");
        ARRAY_PUSH(reading->scope, rows, (struct picture_row){line});
        first_row = first_row || is_lone_mark(line) ? first_row : line.start;
    }
    struct board stated = *builder.board;
    if (stated.car_count || builder.walls.count) {
        if (first_row)
            READING_FAIL(reading, first_row, "a board is a picture or a list of cars; not both");
        if (!stated.height)
            PUZZLE_FAIL(reading, "a list of cars needs a line such as \"size: 6x6\"");
        return builder_finish(&builder);
    }
    drop_lone_marks(&rows);
    check_empty_cells(reading, rows);
    picture square = {0};
    if (rows.count == 1 && stated.height != 1 &&
        picture_of_square(reading->scope, rows.items[0], &square))
        rows = square;
    picture_read(&builder, rows, false);
    if (stated.height &&
        (stated.height != builder.board->height || stated.width != builder.board->width))
        PUZZLE_FAIL(reading, "the size is given as %dx%d, but the picture is %dx%d", stated.height,
                    stated.width, builder.board->height, builder.board->width);
    return builder_finish(&builder);
}

static void try_reading(struct scope *scope, void *argument)
{
    struct reading *reading = argument;
    reading->scope = scope;
    read_text(reading);
}

bool is_valid_picture(const struct reading *file, struct text text)
{
    const struct rush_options own = {.target = RUSH_OPTION(file->options, target)};
    const struct options options = {.quiet = true,
                                    .own = &(struct own_options){RUSH_OPTIONS, &own}};
    struct reading reading = {NULL, &options, file->source, text_trim(text).start, text};
    struct scope *scope = scope_open(file->scope);
    bool valid = scope_try_input(scope, try_reading, &reading);
    scope_close(scope);
    return valid;
}

static bool fields_fit_car(struct text value)
{
    struct text name, row;
    uint64_t number;
    return text_take_token(&value, " \t,", &name) && text_take_token(&value, " \t,", &row) &&
           text_to_number(row, &number);
}

/* A broken board is still plainly a board if its rows have empty cells or arrows, as no word has,
 * and are mostly made of cells. So is a list of cars. */
static bool claims_picture(const struct reading *file)
{
    size_t lines = 0, rows = 0, telling = 0, width = 0, alike = 0;
    bool is_ragged = false;
    for (struct text rest = file->text, line, key, value; take_picture_line(&rest, &line);
         lines++) {
        if (text_split_setting(line, &key, &value) && text_is_name(key, "car") &&
            fields_fit_car(value))
            return true;
        if (is_lone_mark(line) ||
            (cannot_be_row(line, rest) && rows == 0 && lines < MAX_TITLE_LINES))
            continue;
        alike += rows > 0 && text_size(line) + 2 >= width && text_size(line) <= width + 2;
        is_ragged |= rows++ > 0 && text_size(line) != width;
        width = text_size(line);
        struct text inside = {line.start, line.end - 1};
        bool has_capital = false;
        for (const char *at = line.start + 1; at < line.end; at++)
            has_capital |= *at >= 'A' && *at <= 'Z';
        telling +=
            !cannot_be_row(line, rest) && is_picture_row(line) &&
            (text_contains(inside, '.') || find_empty_field(line) || text_contains(line, '<') ||
             text_contains(line, '^') || (has_capital && text_contains(line, 'o')) ||
             (text_find(line, "AA") && !is_ragged && rows > 1));
    }
    return (rows >= 2 && telling * 2 >= rows && (alike + 1) * 2 >= rows) ||
           is_valid_picture(file, file->text);
}

/* Blank lines part boards if each part has two rows or more, and is square or has a target. */
static void split_pictures(struct scope *scope, struct text text, text_array *parts)
{
    struct text part = {text.start, text.start};
    const char *end = text_trim_end(text).end;
    size_t rows = 0, width = 0;
    bool has_target = false, each_is_a_board = true;
    for (struct text rest = text, line; each_is_a_board && part.start < text.end;) {
        bool more = text_take_line(&rest, &line);
        line = more ? text_trim(line) : text_of("");
        if (is_picture_row(line) && !is_lone_mark(line)) {
            rows++;
            width = 0;
            for (struct text cells = line, word; text_take_token(&cells, " \t,;\"", &word);)
                width += text_character_count(word);
            has_target |= text_contains(line, 'A') || text_contains(line, 'T');
        } else if (text_is_empty(line) && (rows || !more)) {
            each_is_a_board = rows >= 2 && (has_target || rows == width);
            ARRAY_PUSH(scope, *parts, (struct text){part.start, rest.start});
            part.start = rest.start >= end ? text.end : rest.start;
            rows = 0;
            has_target = false;
        }
    }
    if (!each_is_a_board) {
        parts->count = 0;
        ARRAY_PUSH(scope, *parts, text);
    }
}

void board_to_text(struct buffer *out, const struct board *board, const char *indent)
{
    bool listed = picture_style(board) == PICTURE_NONE;
    if (listed || board->height == 1)
        buffer_print(out, "%ssize: %dx%d\n", indent, board->height, board->width);
    if (!listed) {
        text_array rows = picture_draw(out->scope, board, NULL, '.');
        for (size_t i = 0; i < rows.count; i++)
            buffer_print(out, "%s%s\n", indent, rows.items[i].start);
        return;
    }
    for (uint32_t i = 0; i < board->pieces.count; i++) {
        struct piece piece = board->pieces.items[i];
        bool is_car = i < board->car_count;
        buffer_print(out, "%s%s", indent, is_car ? "car: " : "wall:");
        struct text name = is_car ? car_name(board, i) : text_of("");
        (text_has_control(name) ? buffer_add_quoted : buffer_add)(out, name);
        buffer_print(out, " %d %d", piece_row(piece) + 1, piece_column(piece) + 1);
        if (is_car)
            buffer_print(out, " %d %c", piece.length, piece.vertical ? 'v' : 'h');
        buffer_add_string(out, "\n");
    }
}

void report_board(struct report *report, const struct board *board, const char *indent)
{
    if (!report->is_coloured || picture_style(board) == PICTURE_NONE) {
        board_to_text(&report->body, board, indent);
        return;
    }
    struct scope *scope = scope_open(report->scope);
    size_t width = (size_t)board->width;
    uint8_t *colours = NEW(scope, uint8_t, (size_t)board->height * width);
    for (uint32_t car = 0; car < board->car_count; car++)
        for (struct piece cell = board->pieces.items[car]; cell.length-- > 0; cell.position++)
            colours[(size_t)piece_row(cell) * width + (size_t)piece_column(cell)] =
                car == board->target ? COLOUR_TARGET
                : cell.vertical      ? COLOUR_DOWN
                                     : COLOUR_ACROSS;
    text_array rows = picture_draw(scope, board, NULL, '.');
    for (size_t row = 0; row < rows.count; row++, colours += width) {
        report_print(report, "%s", indent);
        struct text rest = rows.items[row], run = {rest.start};
        uint32_t character;
        for (size_t column = 0; text_take_character(&rest, &character); column++) {
            if (column + 1 < width && colours[column + 1] == colours[column])
                continue;
            run.end = rest.start;
            report_paint(report, &report->body, colours[column] ? colours[column] : COLOUR_FAINT,
                         run);
            run.start = run.end;
        }
        report_print(report, "\n");
    }
    scope_close(scope);
}

static void write_text(const struct writing *writing)
{
    const struct board *board = writing->puzzle;
    if (must_name_target(board))
        write_setting(writing->out, "target", car_name(board, board->target));
    if (board->exit != SIDE_RIGHT)
        buffer_print(writing->out, "exit: %s\n", side_name(board->exit));
    if (board->max_moves != NO_MOVE_LIMIT)
        buffer_print(writing->out, "max-moves: %llu\n", (unsigned long long)board->max_moves);
    board_to_text(writing->out, board, "");
}

const struct format RUSH_TEXT = {.name = "text",
                                 .claims_text = claims_picture,
                                 .by_shape = true,
                                 .split = split_pictures,
                                 .read = read_text,
                                 .write = write_text};
