/* The boards of a course at Institut Teknologi Bandung: "ROWS COLUMNS", the number of cars other
 * than the target P, and a picture with K just outside it at the exit. */
#include <string.h>

#include "puzzles/rush/formats/ascii_board.h"
#include "puzzles/rush/formats/formats.h"

enum { SAMPLE_LINES = 6 };

struct heading {
    uint64_t height, width, other_cars;
    const char *start, *count_at;
};

/* The K, by the side and the lane that it marks. */
struct exit_mark {
    const char *at;
    enum side side;
    size_t lane;
};

static bool take_heading(struct text *rest, struct heading *heading)
{
    struct text after = *rest, line, first, second;
    if (!text_take_content_line(&after, &line))
        return false;
    heading->start = line.start;
    if (!text_take_token(&line, " \t,;", &first) || !text_take_token(&line, " \t,;", &second) ||
        !text_is_empty(line) || !text_to_number(first, &heading->height) ||
        !text_to_number(second, &heading->width) || !text_take_content_line(&after, &line) ||
        !text_to_number(line, &heading->other_cars))
        return false;
    heading->count_at = line.start;
    *rest = after;
    return true;
}

static bool find_heading(struct text *rest, struct heading *heading)
{
    struct text line;
    for (int i = 0; i < SAMPLE_LINES; i++)
        if (take_heading(rest, heading) || !text_take_content_line(rest, &line))
            return !text_is_empty(*rest);
    return false;
}

static bool claims_itb(const struct reading *file)
{
    struct text text = file->text;
    struct heading heading;
    struct text line;
    return find_heading(&text, &heading) && text_take_content_line(&text, &line) &&
           !is_digit((unsigned char)*line.start);
}

static void split_itb(struct scope *scope, struct text text, text_array *parts)
{
    struct text rest = text, line;
    struct heading heading;
    find_heading(&rest, &heading);
    do {
        if (take_heading(&rest, &heading)) {
            ARRAY_PUSH(scope, *parts, (struct text){text.start, heading.start});
            text.start = heading.start;
        }
    } while (text_take_content_line(&rest, &line));
    ARRAY_PUSH(scope, *parts, text);
}

static size_t indentation(struct text line)
{
    return text_character_count((struct text){line.start, text_trim(line).start});
}

/* Takes the K out of a line, and returns what is left of the line. */
static struct text take_exit(struct reading *reading, struct text line, size_t row,
                             struct exit_mark *mark)
{
    struct text cells = text_trim(line);
    for (const char *k; (k = memchr(cells.start, 'K', text_size(cells))) != NULL;) {
        if (mark->at)
            READING_FAIL(reading, k, "there is a second exit, K");
        if (k != cells.start && k + 1 != cells.end)
            READING_FAIL(reading, k, "the exit, K, must stand just outside the grid");
        if (text_size(cells) == 1)
            *mark = (struct exit_mark){k, row ? SIDE_BOTTOM : SIDE_TOP, indentation(line)};
        else
            *mark = (struct exit_mark){k, k == cells.start ? SIDE_LEFT : SIDE_RIGHT, row};
        cells = text_trim(k == cells.start ? (struct text){k + 1, cells.end}
                                           : (struct text){cells.start, k});
    }
    return cells;
}

static void *read_itb(struct reading *reading)
{
    struct text rest = reading->text, line;
    struct heading heading = {0};
    if (!find_heading(&rest, &heading))
        PUZZLE_FAIL(reading,
                    "expected the rows and columns, the number of cars, and then the grid");
    picture rows = {0};
    struct exit_mark mark = {0};
    size_t margin = SIZE_MAX; /* the whole picture may be indented */
    while (text_take_line(&rest, &line)) {
        if (text_is_empty(text_trim(line)) || text_starts_comment(text_trim(line)))
            continue;
        if (mark.at && mark.side == SIDE_BOTTOM)
            READING_FAIL(reading, mark.at, "the exit, K, must stand just outside the grid");
        struct text cells = take_exit(reading, line, rows.count, &mark);
        if (!text_is_empty(cells)) {
            margin = MIN(margin, indentation(line));
            ARRAY_PUSH(reading->scope, rows, (struct picture_row){cells});
        }
    }
    struct board_builder builder = builder_begin(reading);
    builder_set_target(&builder, text_of("P"), (struct origin){0});
    picture_read(&builder, rows, true);
    struct board *board = builder.board;
    if ((uint64_t)board->height != heading.height || (uint64_t)board->width != heading.width)
        READING_FAIL(reading, heading.start, "the grid is %dx%d, which is not the size given here",
                     board->height, board->width);
    if (!mark.at)
        READING_FAIL(reading, heading.start,
                     "there is no exit: K must stand just outside the grid");
    board->exit = mark.side;
    builder.exit_origin.at = mark.at;
    builder_finish(&builder);

    struct piece target = board->pieces.items[board->target];
    if (mark.lane != (size_t)target.lane + (target.vertical ? margin : 0))
        READING_FAIL(reading, mark.at, "the exit is out of line with the target, which is in %s %d",
                     target.vertical ? "column" : "row", target.lane + 1);
    if (heading.other_cars != board->car_count - 1)
        reading_warn(reading, heading.count_at,
                     "the grid has %u car%s besides P, not the number given here",
                     board->car_count - 1, plural(board->car_count - 1));
    return board;
}

static void write_itb(const struct writing *writing)
{
    warn_of_lost_bound(writing, "itb");
    const struct board *board = writing->puzzle;
    struct buffer *out = writing->out;
    require_no_walls(writing, "itb");
    text_array rows =
        picture_draw(writing->scope, board, picture_letters(writing, "itb", 'P', "K"), '.');
    size_t lane = (size_t)board->pieces.items[board->target].lane;
    buffer_print(out, "%d %d\n%u\n", board->height, board->width, board->car_count - 1);
    if (board->exit == SIDE_TOP)
        buffer_print(out, "%*sK\n", (int)lane, "");
    for (size_t row = 0; row < rows.count; row++)
        buffer_print(out, "%s%s%s\n",
                     board->exit != SIDE_LEFT ? ""
                     : row == lane            ? "K"
                                              : " ",
                     rows.items[row].start, board->exit == SIDE_RIGHT && row == lane ? "K" : "");
    if (board->exit == SIDE_BOTTOM)
        buffer_print(out, "%*sK\n", (int)lane, "");
}

const struct format RUSH_ITB = {.name = "itb",
                                .claims_text = claims_itb,
                                .split = split_itb,
                                .read = read_itb,
                                .write = write_itb};
