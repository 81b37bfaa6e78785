#include "puzzles/crossword/rules.h"

#include "puzzles/crossword/game/game.h"
#include "puzzles/crossword/game/move_generator.h"
#include "puzzles/crossword/solve.h"
#include "puzzles/crossword/solver/network.h"
#include "puzzles/crossword/verify.h"

struct grid_state {
    struct scope *scope;

    const struct layout *layout;
    uint32_t *cells;
    uint32_t turn;
};

static void *begin(struct scope *scope, const struct request *request)
{
    struct grid_state *state = NEW(scope, struct grid_state, 1);
    struct request own = *request;
    own.scope = scope;
    *state = (struct grid_state){scope, sized_layout(&own)};
    state->cells = empty_cells(scope, state->layout);
    return state;
}

static void read_string(struct scope *scope, void *argument)
{
    struct text *text = argument;
    const struct source source = {"", *text};
    const struct document document = document_parse(scope, &source, *text);
    *text = document_string(scope, &document, document.root, "a move");
}

/* With JSON's escapes, if it is a JSON string. */
static struct text unquoted(struct scope *scope, struct text text)
{
    if (scope_try(scope, read_string, &text))
        return text;
    if (failure_is_limit(&scope->task->failure))
        scope_rethrow(scope);
    return (struct text){text.start + 1, text.end - 1};
}

/* What was typed for some cells: as it stands or in double quotes, with ␣ for a space. */
static const char *take_characters(struct grid_state *state, struct text text, bool typed,
                                   index_array *characters)
{
    const index_array *alphabet = &state->layout->puzzle->alphabet;
    if (typed && text_size(text) >= 2 && *text.start == '"' && text.end[-1] == '"')
        text = unquoted(state->scope, text);
    for (uint32_t character; text_take_character(&text, &character);) {
        if (typed && character == SPACE_SIGN && !sorted_has(alphabet, character))
            character = ' ';
        if (!sorted_has(alphabet, character)) {
            struct buffer fault = {.scope = state->scope};
            write_cell(&fault, character);
            return scope_print(state->scope, "%s is not in the alphabet", buffer_string(&fault));
        }
        ARRAY_PUSH(state->scope, *characters, character);
    }
    return NULL;
}

static const char *wrong_length(struct grid_state *state, const struct line *line, uint32_t wanted,
                                const char *kind, size_t given)
{
    return scope_print(state->scope, "%s has %u %scell%s, not %zu",
                       line_name(state->scope, state->layout, line), wanted, kind, plural(wanted),
                       given);
}

/* ---- Alone ---- */

static bool take_index(struct text *rest, uint32_t count, uint32_t *index)
{
    struct text word;
    uint64_t number = 0;
    bool fits = text_take_token(rest, " \t,", &word) && text_to_number(word, &number) &&
                number >= 1 && number <= count;
    *index = (uint32_t)number - 1;
    return fits;
}

/* A line, or one cell as a line of its own. */
static const char *take_place(struct grid_state *state, struct text *rest, struct line *place)
{
    const struct layout *layout = state->layout;
    struct text after = *rest, word;
    uint32_t index, column;
    text_take_word(&after, &word);
    for (enum axis axis = 0; axis < axis_count(layout->puzzle); axis++) {
        const char *name = axis_name(layout->puzzle, axis);
        if (!text_is_name(word, name) && !(axis == AXIS_COLUMN && text_is_name(word, "col")))
            continue;
        uint32_t count = axis == AXIS_ROW ? layout->height : layout->width;
        if (!take_index(&after, count, &index))
            return scope_print(state->scope, "after \"%s\" comes a number from 1 to %u", name,
                               count);
        *place =
            layout->lines[index +
                          (axis == AXIS_ROW ? 0 : layout->height + (axis - 1) * layout->width)];
        *rest = after;
        return NULL;
    }
    if (!take_index(rest, layout->height, &index))
        return scope_print(state->scope, "start with a row from 1 to %u, or a word such as \"row\"",
                           layout->height);
    *place = layout->lines[index];
    if (!take_index(rest, place->length, &column))
        return scope_print(state->scope, "after the row comes a column from 1 to %u",
                           place->length);
    place->cells += column;
    place->length = 1;
    return NULL;
}

static const char *fill(void *argument, struct text move, bool typed, struct buffer *saved)
{
    (void)typed;
    struct grid_state *state = argument;
    struct text rest = move, word;
    struct line place = {0};
    index_array characters = {0};
    bool clears = text_take_word(&rest, &word) && text_is_name(word, "clear");
    rest = clears ? rest : move;
    const char *fault = take_place(state, &rest, &place);
    if (!fault)
        fault = take_characters(state, text_trim(rest), true, &characters);
    if (fault)
        return fault;
    if (characters.count != (clears ? 0 : place.length))
        return clears ? "nothing follows the place to clear"
               : place.length == 1
                   ? "a cell holds one character; write a space as \" \""
                   : wrong_length(state, &place, place.length, "", characters.count);
    for (uint32_t i = 0; i < place.length; i++)
        state->cells[place.cells[i]] = clears ? EMPTY_CELL : characters.items[i];
    buffer_add(saved, move);
    return NULL;
}

static bool is_solved(void *argument)
{
    struct grid_state *state = argument;
    return !grid_clue_fault(state->scope, state->layout, state->cells);
}

static json_t *partial(void *argument)
{
    struct grid_state *state = argument;
    struct scope *scope = state->scope;
    json_t *rows = json_owned(scope, json_array()), *row = NULL;
    struct buffer text = {.scope = scope};
    for (uint32_t cell = 0; cell < state->layout->cell_count; cell++) {
        if (place_in_row(state->layout, cell) == 0)
            row = json_push(scope, rows, json_array());
        text.bytes.count = 0;
        if (state->cells[cell] != EMPTY_CELL)
            buffer_add_character(&text, state->cells[cell]);
        json_push(scope, row, text.bytes.count ? json_of_text(buffer_text(&text)) : json_null());
    }
    return json_incref(rows);
}

const char *const CLUE_STATES[] = {"possible", "satisfied", "broken"};

enum clue_state clue_state(struct network *network, uint32_t constraint, const uint32_t *cells)
{
    const struct line *line = line_of(network, constraint);
    if (!network_filter(network, constraint))
        return CLUE_BROKEN;
    for (uint32_t i = 0; i < line->length; i++)
        if (cells[line->cells[i]] == EMPTY_CELL)
            return CLUE_POSSIBLE;
    return CLUE_SATISFIED;
}

/* Each line's cells, as [row, column] in the order in which it is read. */
static json_t *line_cells_json(struct scope *scope, const struct layout *layout,
                               const struct line *line)
{
    json_t *cells = json_owned(scope, json_array());
    for (uint32_t i = 0; i < line->length; i++)
        json_push(scope, cells,
                  json_pack("[ii]", (int)row_of(layout, line->cells[i]),
                            (int)place_in_row(layout, line->cells[i])));
    return cells;
}

static void report_lines(struct report *report, struct scope *scope, const struct layout *layout)
{
    json_t *lines = report_array(report, "lines");
    for (const struct line *line = layout->lines; line < layout->lines + layout->line_count; line++)
        json_push(scope, lines,
                  json_pack("{s:s,s:i,s:O}", "line", axis_name(layout->puzzle, line->axis), "index",
                            (int)line->index, "cells", line_cells_json(scope, layout, line)));
}

/* In a game, the clues of the lines that have been played are left out of the picture. */
static void show(void *argument, struct report *report)
{
    static const enum colour colours[] = {
        [CLUE_POSSIBLE] = COLOUR_PLAIN, [CLUE_SATISFIED] = COLOUR_GOOD, [CLUE_BROKEN] = COLOUR_BAD};
    struct grid_state *state = argument;
    const struct crossword *puzzle = state->layout->puzzle;
    struct scope *scope = scope_open(state->scope);
    json_t *list = report_is_json(report) ? report_array(report, "clues") : NULL;
    if (list) {
        json_put(scope, report->members, "position", partial(state));
        report_lines(report, scope, state->layout);
    } else {
        report_grid(report, NULL, state->layout, state->cells);
    }
    struct network *network = network_new(scope, state->layout, state->cells, MERGE_TO_FIND);
    for (uint32_t i = 0; i < network->constraint_count; i++) {
        const struct line *line = line_of(network, i);
        enum clue_state standing = clue_state(network, i, state->cells);
        if (list) {
            json_push(scope, list,
                      json_pack("{s:s,s:i,s:s}", "line", axis_name(puzzle, line->axis), "index",
                                (int)line->index, "state", CLUE_STATES[standing]));
        } else if (2 * line->index + line->axis >= state->turn) {
            const char *word = standing == CLUE_POSSIBLE ? "" : CLUE_STATES[standing];
            report_paint(report, &report->body, colours[standing],
                         text_of(scope_print(scope, "  %-10s", word)));
            report_print(report, "%s: %s\n", line_name(scope, state->layout, line),
                         clue_for_message(scope, clue_text_of(network, i)));
        }
    }
    scope_close(scope);
}

const struct rules CROSSWORD_RULES = {
    .move_help =
        "  2 3 A              write A in row 2, column 3; \" \" is a space\n"
        "  row 2 HELLO        fill a line: a row, a column, or a hexagon's down-left and so on\n"
        "  clear 2 3          empty a cell, or a line: clear row 2\n",
    .begin = begin,
    .move = fill,
    .show = show,
    .partial = partial,
    .is_solved = is_solved,
};

/* ---- Rose against Colin ---- */

static const char *play_line(void *argument, struct text move, bool typed, struct buffer *saved)
{
    struct grid_state *state = argument;
    const struct layout *layout = state->layout;
    if (state->turn == turn_count(layout->puzzle))
        return "the game is already over";
    const struct line *line = &layout->lines[state->turn / 2 + (state->turn % 2) * layout->height];
    uint32_t filled = (state->turn + 1) / 2;
    index_array word = {0};
    ARRAY_RESERVE(state->scope, word, line->length);
    const char *fault = take_characters(state, move, typed, &word);
    if (fault)
        return fault;
    /* A person may as well type the whole line. */
    uint32_t repeated = 0;
    while (typed && word.count == line->length && repeated < filled &&
           word.items[repeated] == state->cells[line->cells[repeated]])
        repeated++;
    if (word.count != line->length - filled + (repeated == filled ? repeated : 0))
        return wrong_length(state, line, line->length - filled, "empty ", word.count);

    for (uint32_t i = filled; i < line->length; i++)
        state->cells[line->cells[i]] = word.items[i - filled + repeated];
    fault = line_clue_fault(state->scope, layout, line, state->cells);
    for (uint32_t i = filled; i < line->length; i++) {
        if (fault)
            state->cells[line->cells[i]] = EMPTY_CELL;
        else
            buffer_add_character(saved, state->cells[line->cells[i]]);
    }
    state->turn += !fault;
    return fault;
}

const struct rules REGEX_GAME_RULES = {
    .move_help =
        "  ABC                the text for the empty cells of your line, or for all of it\n"
        "  \"A C\"              in quotes if it has spaces or is one of the words below\n"
        "  \"\"                 for a line that is already full\n",
    .begin = begin,
    .move = play_line,
    .show = show,
    .partial = partial,
    .open_game = regex_game_open,
    .players = {"Rose", "Colin"},
};
