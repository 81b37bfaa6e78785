/* The CSV of a University of Amsterdam course. The target is X, and the board's size is in the
 * file's name; where it cannot be, we write it in a comment. */
#include <string.h>

#include "io/csv.h"
#include "puzzles/rush/formats/board_builder.h"
#include "puzzles/rush/formats/formats.h"

enum column { CAR, ORIENTATION, COLUMN, ROW, LENGTH, COLUMN_COUNT };

static const char *const HEADINGS[] = {"car", "orientation", "col|column", "row", "length", NULL};

static bool claims_table(const struct reading *file)
{
    struct csv table;
    return csv_open(&table, file->text, HEADINGS) >= 3;
}

static void split_tables(struct scope *scope, struct text text, text_array *parts)
{
    struct csv table, next;
    csv_open(&table, text, HEADINGS);
    for (struct text line; text_take_content_line(&table.rest, &line);) {
        if (csv_open(&next, line, HEADINGS) == COLUMN_COUNT) {
            ARRAY_PUSH(scope, *parts, (struct text){text.start, line.start});
            text.start = line.start;
        }
    }
    ARRAY_PUSH(scope, *parts, text);
}

/* The last HxW in the text, as in "Rushhour9x9_4.csv". */
static bool find_size(struct text text, struct size_option *size)
{
    bool found = false;
    for (const char *at = text.start; at < text.end; at++) {
        if (*at != 'x' && *at != 'X')
            continue;
        struct text around = {at, at + 1};
        while (around.start > text.start && is_digit((unsigned char)around.start[-1]))
            around.start--;
        while (around.end < text.end && is_digit((unsigned char)*around.end))
            around.end++;
        struct size_option here;
        if (text_to_size(around, &here.height, &here.width)) {
            *size = here;
            found = true;
        }
    }
    return found;
}

static bool find_size_in_name(const char *path, struct size_option *size)
{
    const char *slash = strrchr(path, '/');
    return find_size(text_of(slash ? slash + 1 : path), size);
}

static struct size_option board_size(struct reading *reading)
{
    struct size_option size = reading->options->size;
    for (struct text rest = reading->text, line; !size.height && text_take_line(&rest, &line);)
        if (text_take_prefix(&line, "# size"))
            find_size(line, &size);
    if (!size.height && !find_size_in_name(reading->source->name, &size))
        PUZZLE_FAIL(reading, "this format has the board's size only in the file's name, "
                             "such as Rushhour6x6.csv; rename the file, or use --size 6x6");
    return size;
}

static void *read_table(struct reading *reading)
{
    struct board_builder builder = builder_begin(reading);
    struct csv table;
    csv_open(&table, reading->text, HEADINGS);
    csv_require_columns(reading->scope, reading->source, &table, HEADINGS);
    struct size_option size = board_size(reading);
    builder_set_size(&builder, size.height, size.width, (struct origin){0});
    for (struct text fields[COLUMN_COUNT]; csv_take_row(&table, fields);) {
        bool vertical = builder_read_direction(&builder, fields[ORIENTATION],
                                               (struct origin){fields[ORIENTATION].start});
        int32_t column = builder_read_number(&builder, fields[COLUMN], "col", 1) - 1;
        int32_t row = builder_read_number(&builder, fields[ROW], "row", 1) - 1;
        int32_t length = builder_read_number(&builder, fields[LENGTH], "length", 1);
        builder_add_car(&builder, csv_unguarded(fields[CAR]),
                        piece_at(row, column, length, vertical),
                        (struct origin){fields[CAR].start});
    }
    builder_set_target(&builder, text_of("X"), (struct origin){0});
    return builder_finish(&builder);
}

/* The target must be X, so a car that has that name exchanges names with it. */
static void write_table(const struct writing *writing)
{
    warn_of_lost_bound(writing, "amsterdam");
    const struct board *board = writing->puzzle;
    struct reading *reading = writing->reading;
    require_square_board(writing, "amsterdam", false);
    require_no_walls(writing, "amsterdam");
    struct text target = car_name(board, board->target);
    uint32_t namesake = car_named(board, text_of("X"));
    if (namesake != board->target)
        reading_warn(reading, reading->start, "the amsterdam format %s %.*s %s X",
                     namesake == NO_ID ? "renames" : "exchanges the names", TEXT_ARGUMENTS(target),
                     namesake == NO_ID ? "to" : "and");
    buffer_add_string(writing->out, "car,orientation,col,row,length\n");
    for (uint32_t i = 0; i < board->car_count; i++) {
        struct piece car = board->pieces.items[i];
        csv_write_field(writing->out, i == board->target ? text_of("X")
                                      : i == namesake    ? target
                                                         : car_name(board, i));
        buffer_print(writing->out, ",%c,%d,%d,%d\n", car.vertical ? 'V' : 'H',
                     piece_column(car) + 1, piece_row(car) + 1, car.length);
    }
    struct size_option named = {0};
    if (reading->options->output)
        find_size_in_name(reading->options->output, &named);
    if (named.height != (uint64_t)board->height || named.width != (uint64_t)board->width)
        buffer_print(writing->out, "# size %dx%d\n", board->height, board->width);
}

const struct format RUSH_AMSTERDAM = {.name = "amsterdam",
                                      .option = "size",
                                      .claims_text = claims_table,
                                      .split = split_tables,
                                      .read = read_table,
                                      .write = write_table};
