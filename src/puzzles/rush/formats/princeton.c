/* The jams of a Princeton course: a name, the side, "x y h|v length" for each car, and a dot.
 * The first car is the target. Cars have no names, so they get letters or, past Z, numbers. */
#include "puzzles/rush/formats/board_builder.h"
#include "puzzles/rush/formats/formats.h"

enum { FIELD_COUNT = 4, SAMPLE_LINES = 10 };

static bool split_car(struct text line, struct text fields[FIELD_COUNT])
{
    size_t count = 0;
    while (count < FIELD_COUNT && text_take_token(&line, " \t,;", &fields[count]))
        count++;
    return count == FIELD_COUNT && text_is_empty(text_trim(line));
}

static bool is_car(struct text line)
{
    struct text fields[FIELD_COUNT];
    uint64_t number;
    return split_car(line, fields) && text_to_number(fields[0], &number) &&
           text_to_number(fields[1], &number) && !text_to_number(fields[2], &number) &&
           text_to_number(fields[3], &number);
}

static bool claims_jams(const struct reading *file)
{
    struct text text = file->text;
    struct text line;
    uint64_t side;
    bool after_side = false;
    for (int i = 0; i < SAMPLE_LINES && text_take_content_line(&text, &line); i++) {
        if (after_side && is_car(line))
            return true;
        after_side = text_to_number(line, &side);
    }
    return false;
}

static void split_jams(struct scope *scope, struct text text, text_array *parts)
{
    struct text rest = text, line;
    while (text_take_content_line(&rest, &line)) {
        struct text after = rest, next;
        if (text_is_name(line, ".") || !text_take_content_line(&after, &next)) {
            ARRAY_PUSH(scope, *parts, (struct text){text.start, line.end});
            text.start = rest.start;
        }
    }
}

static void *read_jam(struct reading *reading)
{
    struct board_builder builder = builder_begin(reading);
    text_array lines = {0};
    for (struct text rest = reading->text, line; text_take_content_line(&rest, &line);)
        if (!text_is_name(line, "."))
            ARRAY_PUSH(reading->scope, lines, line);
    size_t side_line = 0;
    uint64_t side = 0, next;
    while (side_line < lines.count &&
           (!text_to_number(lines.items[side_line], &side) ||
            (side_line + 1 < lines.count && text_to_number(lines.items[side_line + 1], &next))))
        side_line++;
    if (side_line == lines.count)
        PUZZLE_FAIL(reading, "expected a name, and then the board's side on a line of its own");
    if (side_line > 0)
        reading->labels.name = lines.items[side_line - 1];
    builder_set_size(&builder, side, side, (struct origin){lines.items[side_line].start});

    bool lettered = lines.count - side_line - 1 <= 26;
    for (size_t i = side_line + 1; i < lines.count; i++) {
        struct text fields[FIELD_COUNT];
        struct origin origin = {lines.items[i].start};
        if (!split_car(lines.items[i], fields))
            BUILDER_FAIL(&builder, origin,
                         "expected a car, as \"x y h|v length\", or a dot to end the board");
        int32_t column = builder_read_number(&builder, fields[0], "x", 0);
        int32_t row = builder_read_number(&builder, fields[1], "y", 0);
        bool vertical =
            builder_read_direction(&builder, fields[2], (struct origin){fields[2].start});
        struct piece car = piece_at(
            row, column, builder_read_number(&builder, fields[3], "a length", 1), vertical);
        char letter = (char)('A' + (lettered ? builder.board->car_count : 0));
        if (lettered)
            builder_add_car(&builder, (struct text){&letter, &letter + 1}, car, origin);
        else
            builder_add_numbered_car(&builder, car, origin);
    }
    builder_set_target(&builder, text_of(lettered ? "A" : "0"), (struct origin){0});
    uint32_t target = car_named(builder.board, builder.target);
    if (target != NO_ID && builder.board->pieces.items[target].vertical)
        builder.board->exit = SIDE_BOTTOM;
    if (reading->text.end[-1] != '.' &&
        text_find((struct text){reading->source->text.start, reading->start}, "\n.\n"))
        reading_warn(reading, reading->text.end,
                     "the last board has no dot to end it; is the file cut short?");
    return builder_finish(&builder);
}

static void write_car(struct buffer *out, struct piece car)
{
    buffer_print(out, "%d %d %c %d\n", piece_column(car), piece_row(car), car.vertical ? 'v' : 'h',
                 car.length);
}

static void write_jam(const struct writing *writing)
{
    warn_of_lost_bound(writing, "princeton");
    const struct board *board = writing->puzzle;
    require_square_board(writing, "princeton", true);
    require_no_walls(writing, "princeton");
    struct text name = text_trim(writing->reading->labels.name), word;
    if (text_is_empty(name) || !is_ascii_letter((unsigned char)*name.start))
        buffer_add_string(writing->out, "Jam");
    for (const char *gap = ""; text_take_word(&name, &word); gap = "-") {
        buffer_add_string(writing->out, gap);
        buffer_add(writing->out, word);
    }
    buffer_print(writing->out, "\n%d\n", board->width);
    write_car(writing->out, board->pieces.items[board->target]);
    for (uint32_t car = 0; car < board->car_count; car++)
        if (car != board->target)
            write_car(writing->out, board->pieces.items[car]);
    buffer_add_string(writing->out, ".\n");
}

const struct format RUSH_PRINCETON = {.name = "princeton",
                                      .claims_text = claims_jams,
                                      .split = split_jams,
                                      .read = read_jam,
                                      .write = write_jam};
