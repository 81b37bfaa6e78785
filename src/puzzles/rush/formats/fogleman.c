/* Michael Fogleman's rows: a square board on each line, with any numbers before and after it. */
#include "puzzles/rush/formats/ascii_board.h"
#include "puzzles/rush/formats/formats.h"

/* Enough lines to tell a batch from a picture or a list of words. */
enum { SAMPLE_LINES = 64, SMALLEST_DOUBTFUL_BOARD = 16 };

static bool is_numeric(struct text word)
{
    bool has_digit = false;
    for (const char *at = word.start; at < word.end; at++) {
        has_digit |= is_digit((unsigned char)*at);
        if (!is_digit((unsigned char)*at) && !text_contains(text_of(".-+:()[]"), *at))
            return false;
    }
    return has_digit;
}

/* Returns how many words are not numbers, and the longest of them. */
static size_t find_board(struct text line, struct text *board)
{
    size_t count = 0;
    *board = (struct text){line.start, line.start};
    for (struct text word; text_take_token(&line, " \t,;\"", &word);) {
        if (is_numeric(word))
            continue;
        count++;
        if (text_size(word) > text_size(*board))
            *board = word;
    }
    return count;
}

static bool is_square(struct text board)
{
    size_t count = text_character_count(board), side = 2;
    while (side * side < count)
        side++;
    return side * side == count;
}

/* A board may start with a wall, and so look like a comment. */
static bool take_row(struct text *rest, struct text *line)
{
    struct text board;
    while (text_take_line(rest, line)) {
        *line = text_trim(*line);
        if (!text_is_empty(*line) &&
            (!text_starts_comment(*line) ||
             (find_board(*line, &board) == 1 && board.start == line->start && is_square(board) &&
              text_contains(board, 'A'))))
            return true;
    }
    return false;
}

/* Unlike a path or an address, which has dots too. */
static bool is_mostly_cells(struct text board)
{
    size_t repeats = 0;
    for (const char *at = board.start; at + 1 < board.end; at++)
        repeats += at[0] == at[1];
    return repeats * 8 >= text_size(board);
}

/* Past a title or a table's heading. */
static struct text skip_title(struct text text)
{
    struct text rest = text, line, board;
    for (int i = 0; i <= MAX_TITLE_LINES && take_row(&rest, &line); i++) {
        size_t words = find_board(line, &board);
        bool has_cells = text_contains(board, '.') || text_contains(board, 'A');
        if (words == 1 && (has_cells || is_square(board)))
            return (struct text){line.start, text.end};
    }
    return text;
}

static bool claims_rows(const struct reading *file)
{
    struct text text = file->text;
    size_t lines = 0, valid = 0, likely = 0;
    for (struct text rest = skip_title(text), line, board;
         lines < SAMPLE_LINES && take_row(&rest, &line); lines++) {
        if (find_board(line, &board) != 1)
            continue;
        bool is_long = text_size(board) >= SMALLEST_DOUBTFUL_BOARD;
        bool has_space = text_contains(board, '.') || text_contains(board, 'o');
        valid += is_square(board) && is_valid_picture(file, board);
        likely += is_long && has_space && is_mostly_cells(board) &&
                  (text_contains(board, 'A') || text_contains(board, '.')) &&
                  (is_square(board) || text_size(board) < text_size(line) ||
                   text_size(line) == text_size(text_trim(text)));
    }
    if (lines == 0 || valid == lines)
        return lines > 0;
    if (lines > 1 && is_valid_picture(file, text))
        return false;
    /* Some rows are broken. A broken picture 16 wide would have no whole board in any row. */
    return (valid > 0 && likely * 2 >= lines) || (likely == lines && lines <= 3);
}

/* One board and nothing else, as a program passes it. */
static bool is_bare_board(struct text text)
{
    bool has_target = false, has_space = false;
    for (const char *at = text.start; at < text.end; at++) {
        bool is_empty = (*at == 'o') | (*at == '.'), repeats = at > text.start && at[-1] == *at;
        if (!(is_empty | (*at == 'x') | ((*at >= 'A') & (*at <= 'Z'))))
            return false;
        has_target |= repeats & (*at == 'A');
        has_space |= repeats & is_empty;
    }
    return text_size(text) >= SMALLEST_DOUBTFUL_BOARD && has_target && has_space &&
           is_square(text) && is_mostly_cells(text);
}

static void split_rows(struct scope *scope, struct text text, text_array *parts)
{
    for (struct text rest = skip_title(text), line; take_row(&rest, &line);)
        ARRAY_PUSH(scope, *parts, line);
}

static void *read_row(struct reading *reading)
{
    struct text board;
    picture rows = {0};
    if (find_board(reading->text, &board) != 1)
        PUZZLE_FAIL(reading, "expected one board on the line, with nothing else but numbers");
    if (!picture_of_square(reading->scope, (struct picture_row){board}, &rows))
        READING_FAIL(reading, board.start,
                     "a board on one line must be square, and this has %zu cells",
                     text_character_count(board));
    struct board_builder builder = builder_begin(reading);
    picture_read(&builder, rows, false);
    return builder_finish(&builder);
}

static void write_row(const struct writing *writing)
{
    warn_of_lost_bound(writing, "fogleman");
    require_square_board(writing, "fogleman", false);
    /* If the target is not in the usual row, a reader would look for X or R there. */
    const struct board *board = writing->puzzle;
    bool is_usual = board->pieces.items[board->target].lane == (board->height - 1) / 2;
    text_array rows =
        picture_draw(writing->scope, board,
                     picture_letters(writing, "fogleman", 'A', is_usual ? "ox" : "oxXRr"), 'o');
    for (size_t i = 0; i < rows.count; i++)
        buffer_add(writing->out, rows.items[i]);
    buffer_add_string(writing->out, "\n");
}

const struct format RUSH_FOGLEMAN = {.name = "fogleman",
                                     .claims_text = claims_rows,
                                     .by_shape = true,
                                     .is_evident = is_bare_board,
                                     .split = split_rows,
                                     .read = read_row,
                                     .write = write_row};
