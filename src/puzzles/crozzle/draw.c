/* The picture of a Crozzle. */
#include <inttypes.h>

#include "framework/svg_figure.h"
#include "puzzles/crozzle/grid.h"
#include "puzzles/crozzle/type.h"

/* Of a larger board, only the part around the letters is drawn. */
enum {
    MAX_WHOLE_CELLS = 40000,
    WINDOW = 30,
    WORD_SIZE = 13,
    WORD_LINE = 19,
    MAX_LISTED = 600,
    MAX_WORD_COLUMNS = 60
};

static const char STYLE[] = ".gadgetry .cell.scoring{fill:#f7d58a}"
                            ".gadgetry .rule{stroke:#5b6675}";

static const char RULES[] = "Write words from the list into the grid, across or down, each at most "
                            "once. Every run of two or more "
                            "letters must be one of them, so words may touch only where they "
                            "cross. The highest score wins.";
static const char NOTATION[] =
    "A tinted letter is in two words, and scores the number in its corner. The words "
    "that are used are struck from the list.";

struct square {
    uint32_t character;
    uint8_t words; /* that it lies in */
    bool is_white;
};

static struct area window_of(const struct crozzle *puzzle, mark_array marks)
{
    if (MAX(puzzle->height, puzzle->width) <= MAX_WHOLE_CELLS &&
        puzzle->height * puzzle->width <= MAX_WHOLE_CELLS)
        return (struct area){0, 0, puzzle->height, puzzle->width};
    int64_t top = marks.count ? INT64_MAX : 0, left = top, bottom = 0, right = 0;
    for (size_t i = 0; i < marks.count; i++) {
        top = MIN(top, marks.items[i].row);
        left = MIN(left, marks.items[i].column);
        bottom = MAX(bottom, marks.items[i].row);
        right = MAX(right, marks.items[i].column);
    }
    return (struct area){top, left, MIN(MAX(bottom - top + 1, WINDOW), puzzle->height - top),
                         MIN(MAX(right - left + 1, WINDOW), puzzle->width - left)};
}

static struct square *square_at(struct square *squares, struct area window, int64_t row,
                                int64_t column)
{
    return &squares[(row - window.top) * window.width + column - window.left];
}

/* A scoring letter is tinted, and has its value in the corner. */
static void draw_square(struct figure *figure, const struct crozzle *puzzle, struct square square,
                        struct rectangle place, const char *address)
{
    const char *look = !square.is_white ? "blank" : square.words > 1 ? "cell scoring" : "cell";
    figure_rectangle(figure, address ? scope_print(figure->scope, "%s%s", look, address) : look,
                     place, 0);
    if (!square.character)
        return;
    figure_character(
        figure,
        (struct lettering){"letter", place.x + CELL / 2, place.y + CELL / 2 - 2, 22, ANCHOR_MIDDLE},
        square.character);
    if (square.words > 1) {
        char digits[NUMBER_SIZE];
        struct text value =
            text_of_number(digits, puzzle->letters[letter_of(puzzle, square.character)].value);
        figure_text(figure,
                    (struct lettering){"", place.x + CELL - 2, place.y + CELL - 6,
                                       text_size(value) > 5 ? 8 : 10, ANCHOR_END},
                    value);
    }
}

static void draw_board(struct figure *figure, const struct crozzle *puzzle, mark_array marks,
                       const struct judgement *judgement)
{
    struct area window = window_of(puzzle, marks);
    figure_check_size(figure, NOWHERE, (double)window.height * (double)window.width);
    struct square *squares =
        NEW(figure->scope, struct square, (size_t)(window.height * window.width));
    for (size_t i = 0; i < marks.count; i++)
        square_at(squares, window, marks.items[i].row, marks.items[i].column)->character =
            marks.items[i].character;
    for (size_t i = 0; !judgement->fault && i < judgement->runs.count; i++) {
        struct run run = judgement->runs.items[i];
        for (int32_t j = 0; j < word_at(puzzle, run.word).length; j++)
            square_at(squares, window, run.row + (run.down ? j : 0),
                      run.column + (run.down ? 0 : j))
                ->words++;
    }
    /* An empty board on paper is for writing in. */
    for (int64_t i = 0; i < window.height * window.width; i++)
        squares[i].is_white = squares[i].character || (!marks.count && !figure->in_play);
    /* The blanks go first, so that they do not paint over the letters' frames. */
    for (int lettered = 0; lettered < 2; lettered++) {
        for (int64_t i = 0; i < window.height * window.width; i++) {
            int64_t row = i / window.width, column = i % window.width;
            if (squares[i].is_white == lettered)
                draw_square(figure, puzzle, squares[i],
                            (struct rectangle){column * CELL, row * CELL, CELL, CELL},
                            figure->in_play
                                ? scope_print(figure->scope,
                                              "\" data-row=\"%" PRId64 "\" data-column=\"%" PRId64,
                                              window.top + row, window.left + column)
                                : NULL);
        }
    }
    figure_regions(figure, (struct lattice){{0, 0, CELL, CELL}, CELL, CELL, MARKING_BANDS});
    figure_legend(figure, MARKING_BANDS);
    if (window.height < puzzle->height || window.width < puzzle->width)
        figure_paragraph(
            figure, "quiet",
            text_of(scope_print(figure->scope, "Part of a board of %" PRId64 "x%" PRId64 ".",
                                puzzle->height, puzzle->width)));
}

/* Such as "A-F 2, G 4". */
static void write_values(struct buffer *out, const struct crozzle *puzzle)
{
    for (uint32_t first = 1, last; first <= puzzle->letter_count; first = last + 1) {
        const struct letter *letters = puzzle->letters;
        for (last = first; last < puzzle->letter_count &&
                           letters[last + 1].value == letters[first].value &&
                           letters[last + 1].character == letters[last].character + 1;)
            last++;
        buffer_add_string(out, first > 1 ? ", " : "");
        buffer_add_character(out, letters[first].character);
        if (last > first) {
            buffer_add_string(out, "-");
            buffer_add_character(out, letters[last].character);
        }
        buffer_print(out, "\u00A0%" PRId64, letters[first].value);
    }
}

static void draw_rules(struct figure *figure, const struct crozzle *puzzle,
                       const struct judgement *judgement)
{
    struct buffer words = {.scope = figure->scope};
    if (judgement->runs.count && !judgement->fault)
        buffer_print(&words, "Score: %" PRId64 ", with %zu word%s. ", judgement->score,
                     judgement->runs.count, plural(judgement->runs.count));
    if (puzzle->goal != NO_GOAL)
        buffer_print(&words, "Goal: %" PRId64 ".", puzzle->goal);
    figure_paragraph(figure, "title", text_trim(buffer_text(&words)));
    words.bytes.count = 0;
    buffer_print(&words,
                 "Each word scores %" PRId64 ", and each letter where two cross: ", puzzle->points);
    write_values(&words, puzzle);
    figure_paragraph(figure, "quiet", buffer_text(&words));
}

/* In columns, with those on the board struck out. */
static void draw_words(struct figure *figure, const struct crozzle *puzzle,
                       const struct judgement *judgement)
{
    uint32_t count = MIN(word_count(puzzle), MAX_LISTED);
    bool *used = NEW(figure->scope, bool, word_count(puzzle));
    for (size_t i = 0; !judgement->fault && i < judgement->runs.count; i++)
        used[judgement->runs.items[i].word] = true;
    int64_t longest = 0, zoom = figure_zoom(figure), left = figure->left,
            top = figure->bottom + WORD_LINE * zoom;
    for (uint32_t i = 0; i < count; i++)
        longest = MAX(longest, word_at(puzzle, i).length);
    int64_t pitch = (MIN(longest, MAX_WORD_COLUMNS) + 2) * 8 * zoom,
            columns = MAX((figure->right - left) / pitch, 1);
    int64_t rows = (count + columns - 1) / columns;
    for (uint32_t i = 0; i < count; i++) {
        struct buffer name = {.scope = figure->scope};
        struct word word = word_at(puzzle, i);
        bool is_cut = word.length > MAX_WORD_COLUMNS;
        word.length = is_cut ? MAX_WORD_COLUMNS - 3 : word.length;
        write_word(&name, puzzle, word);
        buffer_add_string(&name, is_cut ? "..." : "");
        figure_text(figure,
                    (struct lettering){used[i] ? "used" : "", left + i / rows * pitch,
                                       top + i % rows * WORD_LINE * zoom, WORD_SIZE * zoom},
                    buffer_text(&name));
    }
    if (count < word_count(puzzle))
        figure_paragraph(figure, "quiet",
                         text_of(scope_print(figure->scope, "... and %u more words",
                                             word_count(puzzle) - count)));
}

/* Lines to write on, below all that is drawn so far. */
static void draw_entry_form(struct figure *figure)
{
    static const char *const fields[] = {"Name", "Address", "Score claimed"};
    int64_t zoom = figure_zoom(figure), left = figure->left, right = figure->right;
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        struct lettering label = {"title", left, figure->bottom + 26 * zoom, WORD_SIZE * zoom};
        figure_text(figure, label, text_of(fields[i]));
        figure_print(figure, "<path class=\"rule\" d=\"M%" PRId64 " %" PRId64 "H%" PRId64 "\"/>\n",
                     left + columns_width((int64_t)strlen(fields[i]) + 1, label.size),
                     label.y + 6 * zoom, right);
    }
}

void draw_crozzle(const struct request *request, struct figure *figure)
{
    figure->style = STYLE;
    const struct crozzle *puzzle = request->puzzle;
    figure->notation = NOTATION;
    figure->rules =
        puzzle->groups == 1
            ? scope_print(figure->scope, "%s All the words must be joined.", RULES)
            : scope_print(figure->scope, "%s The words may form up to %" PRId64 " separate groups.",
                          RULES, puzzle->groups);
    struct typed_grid grid = {0};
    struct judgement judgement = {0};
    if (request->attachment)
        grid = grid_read(request->scope, puzzle, request->attachment);
    for (size_t i = 0; i < grid.marks.count && !grid.fault; i++)
        if (grid.marks.items[i].row >= puzzle->height ||
            grid.marks.items[i].column >= puzzle->width)
            grid.fault = "the grid does not fit on the board";
    if (grid.fault)
        SOURCE_FAIL(request->scope, request->attachment->source,
                    request->attachment->source->text.start, "%s", grid.fault);
    if (grid.marks.count)
        judgement = judge_partial(request->scope, puzzle, grid.marks);
    figure->fault = judgement.fault;
    draw_board(figure, puzzle, grid.marks, &judgement);
    if (figure->in_play)
        return;
    draw_rules(figure, puzzle, &judgement);
    draw_words(figure, puzzle, &judgement);
    if (figure->is_still && !request->attachment)
        draw_entry_form(figure);
}
