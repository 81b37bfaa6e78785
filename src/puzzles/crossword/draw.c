/* The picture of a regex crossword or game. */
#include <inttypes.h>

#include "framework/svg_figure.h"
#include "puzzles/crossword/game/move_generator.h"
#include "puzzles/crossword/rules.h"
#include "puzzles/crossword/solve.h"
#include "puzzles/crossword/type.h"
#include "puzzles/crossword/verify.h"

enum {
    /* A hexagon's half width, its height from row to row, and the rise of a slanting edge. */
    HALF = 22,
    ROW_STEP = 38,
    RISE = 13,
    MARK_RADIUS = 17,
    CLUE_SIZE = 14,
    LETTER_SIZE = 22,
    /* A line with longer clues, or more, has them in a note below the grid. */
    MAX_CLUE_COLUMNS = 64,
    MAX_STACKED = 2,
};

static const char STYLE[] = ".gadgetry .cell.turn{fill:#fdf6c3}"
                            ".gadgetry text.satisfied{fill:#0072b2}"
                            ".gadgetry .arrow{fill:#5b6675}"
                            ".gadgetry .mark{fill:#f7d58a;stroke:#5b6675;pointer-events:none}";

static const char RULES[] = "Write one character in each cell, so that every line matches the "
                            "whole of its clue. A row reads to the "
                            "right, a column downward, and a slanting line the way its arrow "
                            "points. In a clue . is any character, [AB] "
                            "is A or B, [^AB] is anything else, and (AB|C) is AB or C. What comes "
                            "before * may repeat any number of "
                            "times, before + at least once, before ? at most once, and before {3} "
                            "three times. \\1 is whatever the first "
                            "round brackets matched, and \\s is a space. Any circled cells spell a "
                            "message, in the order of their numbers.";
static const char NOTATION[] = "Each cell shows its character. The sign \u2423 stands for a space.";

struct drawing {
    struct figure *figure;
    const struct layout *layout;
    const uint32_t *cells;
    enum clue_state *states; /* by constraint */
    const struct line *turn; /* in a game: the line to be written next */
};

struct point {
    int64_t x, y;
};

static struct point centre_of(const struct layout *layout, uint32_t cell)
{
    int64_t row = row_of(layout, cell), place = place_in_row(layout, cell);
    if (!layout->puzzle->hexagon)
        return (struct point){place * CELL + CELL / 2, row * CELL + CELL / 2};
    return (struct point){(2 * place + layout->width - layout->lines[row].length) * HALF,
                          row * ROW_STEP};
}

static void draw_cell(const struct drawing *drawing, uint32_t cell)
{
    struct figure *figure = drawing->figure;
    const struct layout *layout = drawing->layout;
    struct point at = centre_of(layout, cell);
    const struct line *turn = drawing->turn;
    bool is_due = turn && layout->lines + line_through(layout, cell, turn->axis) == turn;
    const char *look = is_due ? "cell turn" : "cell";
    if (figure->in_play)
        look = scope_print(figure->scope, "%s\" data-row=\"%u\" data-column=\"%u", look,
                           row_of(layout, cell), place_in_row(layout, cell));
    if (layout->puzzle->hexagon) {
        int side = ROW_STEP - RISE, top = RISE + side / 2;
        figure_cover(figure, (struct rectangle){at.x - HALF, at.y - top, (int64_t)2 * HALF,
                                                (int64_t)2 * top});
        figure_print(figure,
                     "<path class=\"%s\" d=\"M%" PRId64 " %" PRId64
                     "l%d %dv%dl%d %dl%d %dv%dz\"/>\n",
                     look, at.x, at.y - top, HALF, RISE, side, -HALF, RISE, -HALF, -RISE, -side);
    } else {
        figure_rectangle(figure, look,
                         (struct rectangle){at.x - CELL / 2, at.y - CELL / 2, CELL, CELL}, 0);
    }
}

/* A circle with a small number, which says where the cell comes in the hidden message. */
static void draw_marks(const struct drawing *drawing)
{
    const index_array *marked = &drawing->layout->puzzle->marked;
    for (size_t i = 0; i < marked->count; i++) {
        struct point at = centre_of(drawing->layout, marked->items[i]);
        char digits[NUMBER_SIZE];
        figure_print(drawing->figure,
                     "<circle class=\"mark\" cx=\"%" PRId64 "\" cy=\"%" PRId64 "\" r=\"%d\"/>\n",
                     at.x, at.y, MARK_RADIUS);
        figure_text(drawing->figure, (struct lettering){"quiet", at.x, at.y - 12, 8, ANCHOR_MIDDLE},
                    text_of_number(digits, (int64_t)i + 1));
    }
}

static void draw_letter(const struct drawing *drawing, uint32_t cell)
{
    struct figure *figure = drawing->figure;
    struct point at = centre_of(drawing->layout, cell);
    uint32_t character = drawing->cells[cell];
    if (character != EMPTY_CELL)
        figure_character(figure,
                         (struct lettering){character == ' ' ? "quiet" : "letter", at.x, at.y,
                                            LETTER_SIZE, ANCHOR_MIDDLE},
                         character == ' ' ? SPACE_SIGN : character);
}

/* Rows have their clues on the left, columns and the lines like / above, and the lines like
 * \ below, so no two families meet. This is the place so many tenths of a cell out from the line's
 * end on that side, with the angle at which the line is read. */
static struct lettering place_beyond(const struct drawing *drawing, const struct line *line,
                                     int64_t tenths, int64_t aside)
{
    const struct crossword *puzzle = drawing->layout->puzzle;
    bool upward = puzzle->families[line->axis].upward;
    bool is_before = line->axis == AXIS_DIAGONAL ? upward : !upward;
    int angle = line->axis == AXIS_ROW      ? 0
                : !puzzle->hexagon          ? 90
                : line->axis == AXIS_COLUMN ? (upward ? 300 : 120)
                                            : (upward ? 240 : 60);
    /* One cell along the line, as it is read. */
    struct point step = angle == 0    ? (struct point){puzzle->hexagon ? 2 * HALF : CELL, 0}
                        : angle == 90 ? (struct point){0, CELL}
                                      : (struct point){angle == 60 || angle == 300 ? HALF : -HALF,
                                                       upward ? -ROW_STEP : ROW_STEP};
    struct point end = centre_of(drawing->layout, line->cells[is_before ? 0 : line->length - 1]);
    tenths = is_before ? -tenths : tenths;
    return (struct lettering){.x = end.x + step.x * tenths / 10 - step.y * aside / CELL,
                              .y = end.y + step.y * tenths / 10 + step.x * aside / CELL,
                              .size = CLUE_SIZE,
                              .anchor = is_before ? ANCHOR_END : ANCHOR_START,
                              .angle = angle};
}

/* A clue lies along its line. If that is read leftward, the clue is turned the right way up. */
static struct lettering place_beside(const struct drawing *drawing, const struct line *line,
                                     int64_t aside)
{
    struct lettering place =
        place_beyond(drawing, line, drawing->layout->puzzle->hexagon ? 10 : 7, aside);
    if (place.angle > 90 && place.angle < 270) {
        place.angle = (place.angle + 180) % 360;
        place.anchor = place.anchor == ANCHOR_END ? ANCHOR_START : ANCHOR_END;
    }
    return place;
}

/* Between a hexagon's line and its clues, pointing the way that the line is read. */
static void draw_arrow(const struct drawing *drawing, const struct line *line)
{
    struct lettering place = place_beyond(drawing, line, 7, 0);
    figure_cover(drawing->figure, (struct rectangle){place.x - 6, place.y - 6, 12, 12});
    figure_print(drawing->figure,
                 "<path class=\"arrow\" d=\"M6 0-6 4-3 0-6-4z\" transform=\"translate(%" PRId64
                 " %" PRId64 ") rotate(%d)\"/>\n",
                 place.x, place.y, place.angle);
}

static struct text clue_text(const struct crossword *puzzle, struct clue_list clues, uint32_t index)
{
    return puzzle->clues.items[clue_id(puzzle, clues, index)].text;
}

static bool fits_beside(const struct crossword *puzzle, struct clue_list clues)
{
    bool fits = clues.count <= MAX_STACKED;
    for (uint32_t i = 0; fits && i < clues.count; i++)
        fits = text_size(clue_text(puzzle, clues, i)) <= (size_t)4 * MAX_CLUE_COLUMNS &&
               text_columns(clue_text(puzzle, clues, i)) <= MAX_CLUE_COLUMNS;
    return fits;
}

/* With a sign of its state at the far end. In play there is always room for that. */
static void draw_clue(const struct drawing *drawing, const struct line *line, int64_t aside,
                      struct text text, enum clue_state state, bool is_clue)
{
    struct lettering lettering = place_beside(drawing, line, aside);
    static const char *const signs[] = {"", "\u2713", "\u2717"};
    struct figure *figure = drawing->figure;
    state = figure->in_play || state == CLUE_BROKEN ? state : CLUE_POSSIBLE;
    const char *sign = state == CLUE_POSSIBLE && figure->in_play ? "\u00A0" : signs[state];
    bool is_before = lettering.anchor == ANCHOR_END;
    lettering.look =
        scope_print(figure->scope, "%s %s", is_clue ? "clue" : "quiet", CLUE_STATES[state]);
    if (figure->in_play)
        lettering.look = scope_print(figure->scope, "%s\" data-line=\"%s", lettering.look,
                                     line_name(figure->scope, drawing->layout, line));
    struct buffer signed_text = {.scope = figure->scope};
    if (is_before && *sign)
        buffer_print(&signed_text, "%s\u00A0", sign);
    buffer_add(&signed_text, text);
    if (!is_before && *sign)
        buffer_print(&signed_text, "\u00A0%s", sign);
    figure_text(figure, lettering, buffer_text(&signed_text));
}

static void draw_clues(const struct drawing *drawing, const struct line *line, uint32_t first)
{
    const struct crossword *puzzle = drawing->layout->puzzle;
    uint32_t count = line->clues.count;
    if (puzzle->hexagon)
        draw_arrow(drawing, line);
    if (fits_beside(puzzle, line->clues)) {
        for (uint32_t i = 0; i < count; i++) {
            int64_t aside = count == 1 ? 0 : i ? 8 : -8;
            draw_clue(drawing, line, aside, clue_text(puzzle, line->clues, i),
                      drawing->states[first + i], true);
        }
        return;
    }
    enum clue_state worst = CLUE_SATISFIED;
    for (uint32_t i = 0; i < count && worst != CLUE_BROKEN; i++)
        worst = drawing->states[first + i] == CLUE_SATISFIED ? worst : drawing->states[first + i];
    const char *name = line_name(drawing->figure->scope, drawing->layout, line);
    draw_clue(drawing, line, 0, text_of(name), worst, false);
}

static void draw_notes(const struct drawing *drawing)
{
    const struct layout *layout = drawing->layout;
    const struct crossword *puzzle = layout->puzzle;
    for (const struct line *line = layout->lines; line < layout->lines + layout->line_count;
         line++) {
        bool shared = puzzle->families[line->axis].shared;
        if (fits_beside(puzzle, line->clues) || (shared && line->index > 0))
            continue;
        struct buffer name = {.scope = drawing->figure->scope};
        if (shared)
            buffer_print(&name, "every %s", axis_name(puzzle, line->axis));
        else
            describe_line(&name, puzzle, line->axis, line->index);
        figure_paragraph(drawing->figure, "title", buffer_text(&name));
        for (uint32_t i = 0; i < line->clues.count; i++)
            figure_paragraph(drawing->figure, "clue", clue_text(puzzle, line->clues, i));
    }
    if (!text_is_empty(puzzle->given_alphabet)) {
        struct buffer words = {.scope = drawing->figure->scope};
        buffer_add_string(&words, "Characters: ");
        for (size_t i = 0; i < puzzle->alphabet.count; i++)
            write_cell(&words, puzzle->alphabet.items[i]);
        figure_paragraph(drawing->figure, "quiet", buffer_text(&words));
    }
}

static const uint32_t *read_cells(const struct request *request, const struct layout *layout)
{
    struct scope *scope = request->scope;
    if (!request->attachment)
        return empty_cells(scope, layout);
    grid_array grids = grids_read(scope, request->puzzle, request->attachment, false);
    const struct source *source = request->attachment->source;
    const char *fault = grid_shape_fault(scope, layout, &grids.items[0]);
    /* A sign for an empty cell is taken as that only where it cannot be a character. */
    if (fault || grid_clue_fault(scope, layout, grids.items[0].cells.items)) {
        grids = grids_read(scope, request->puzzle, request->attachment, true);
        fault = grid_shape_fault(scope, layout, &grids.items[0]);
    }
    if (fault)
        SOURCE_FAIL(scope, source, source->text.start, "%s", fault);
    return grids.items[0].cells.items;
}

static void judge_clues(struct drawing *drawing, bool has_letters)
{
    struct scope *scope = drawing->figure->scope;
    const struct layout *layout = drawing->layout;
    size_t count = 0;
    for (uint32_t i = 0; i < layout->line_count; i++)
        count += layout->lines[i].clues.count;
    drawing->states = NEW(scope, enum clue_state, count);
    if (!has_letters)
        return;
    struct scope *scratch = scope_open(scope);
    struct network *network = network_new(scratch, layout, drawing->cells, MERGE_TO_FIND);
    for (uint32_t i = 0; i < count; i++) {
        drawing->states[i] = clue_state(network, i, drawing->cells);
        if (drawing->states[i] == CLUE_BROKEN && !drawing->figure->fault)
            drawing->figure->fault = scope_print(scope, "%s cannot match its clue",
                                                 line_name(scope, layout, line_of(network, i)));
    }
    scope_close(scratch);
}

void draw_crossword(const struct request *request, struct figure *figure)
{
    figure->style = STYLE;
    figure->rules = is_game(request->type) ? NULL : RULES;
    figure->notation = NOTATION;
    const struct crossword *puzzle = request->puzzle;
    figure_check_size(figure, NOWHERE,
                      (double)grid_cell_count(puzzle, puzzle->height, puzzle->width));
    const struct layout *layout = sized_layout(request);
    struct drawing drawing = {figure, layout, read_cells(request, layout)};
    judge_clues(&drawing, request->attachment != NULL);
    if (is_game(request->type)) {
        if (figure->in_play && figure->turn < turn_count(layout->puzzle))
            drawing.turn = &layout->lines[figure->turn / 2 + figure->turn % 2 * layout->height];
        figure->fault = NULL; /* a ruined line is part of the game */
    }
    for (uint32_t cell = 0; cell < layout->cell_count; cell++)
        draw_cell(&drawing, cell);
    draw_marks(&drawing);
    for (uint32_t cell = 0; cell < layout->cell_count; cell++)
        draw_letter(&drawing, cell);
    figure_regions(figure, (struct lattice){{0, 0, CELL, CELL}, CELL, CELL, MARKING_TINTS});
    for (uint32_t i = 0, first = 0; i < layout->line_count; first += layout->lines[i++].clues.count)
        draw_clues(&drawing, &layout->lines[i], first);
    figure_legend(figure, MARKING_TINTS);
    if (!figure->in_play)
        draw_notes(&drawing);
}
