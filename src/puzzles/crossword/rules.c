#include "puzzles/crossword/rules.h"

#include <assert.h>

#include "puzzles/crossword/game/game.h"
#include "puzzles/crossword/game/move_generator.h"
#include "puzzles/crossword/solve.h"
#include "puzzles/crossword/solver/network.h"
#include "puzzles/crossword/verify.h"

struct change {
    uint32_t cell, before;
};

struct grid_state {
    struct scope *scope;
    const struct layout *layout;
    uint32_t *cells;
    uint32_t filled; /* how many of them */
    uint32_t turn;   /* in a game */
    ARRAY(struct change) changes;
    index_array change_counts; /* by move */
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

static void set_cell(struct grid_state *state, uint32_t cell, uint32_t character)
{
    state->filled = state->filled + (character != EMPTY_CELL) - (state->cells[cell] != EMPTY_CELL);
    state->cells[cell] = character;
}

/* One move. Without `characters` it empties the cells. */
static void write_cells(struct grid_state *state, const uint32_t *cells, uint32_t count,
                        const uint32_t *characters)
{
    ARRAY_PUSH(state->scope, state->change_counts, count);
    for (uint32_t i = 0; i < count; i++) {
        ARRAY_PUSH(state->scope, state->changes, (struct change){cells[i], state->cells[cells[i]]});
        set_cell(state, cells[i], characters ? characters[i] : EMPTY_CELL);
    }
}

static void undo(struct scope *scope, void *argument)
{
    (void)scope;
    struct grid_state *state = argument;
    assert(state->change_counts.count > 0);
    for (uint32_t left = state->change_counts.items[--state->change_counts.count]; left; left--) {
        struct change change = state->changes.items[--state->changes.count];
        set_cell(state, change.cell, change.before);
    }
}

/* In quotes, unless take_characters would read it as it stands, even after trimming. */
static void write_typed(struct buffer *out, struct text text)
{
    bool is_plain = !text_is_empty(text) && *text.start != '"' && !text_contains(text, ' ') &&
                    !text_has_control(text) && text_size(text_trim(text)) == text_size(text);
    (is_plain ? buffer_add : buffer_add_quoted)(out, text);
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
static const char *take_characters(struct scope *scope, const struct grid_state *state,
                                   struct text text, bool typed, index_array *characters)
{
    const index_array *alphabet = &state->layout->puzzle->alphabet;
    if (typed && text_size(text) >= 2 && *text.start == '"' && text.end[-1] == '"')
        text = unquoted(scope, text);
    for (uint32_t character; text_take_character(&text, &character);) {
        if (typed && character == SPACE_SIGN && !sorted_has(alphabet, character))
            character = ' ';
        if (!sorted_has(alphabet, character)) {
            struct buffer fault = {.scope = scope};
            write_cell(&fault, character);
            return scope_print(scope, "%s is not in the alphabet", buffer_string(&fault));
        }
        ARRAY_PUSH(scope, *characters, character);
    }
    return NULL;
}

static const char *wrong_length(struct scope *scope, const struct grid_state *state,
                                const struct line *line, uint32_t wanted, const char *kind,
                                size_t given)
{
    return scope_print(scope, "%s has %u %scell%s, not %zu", line_name(scope, state->layout, line),
                       wanted, kind, plural(wanted), given);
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
static const char *take_place(struct scope *scope, const struct grid_state *state,
                              struct text *rest, struct line *place)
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
            return scope_print(scope, "after \"%s\" comes a number from 1 to %u", name, count);
        *place =
            layout->lines[index +
                          (axis == AXIS_ROW ? 0 : layout->height + (axis - 1) * layout->width)];
        *rest = after;
        return NULL;
    }
    if (!take_index(rest, layout->height, &index))
        return scope_print(scope, "start with a row from 1 to %u, or a word such as \"row\"",
                           layout->height);
    *place = layout->lines[index];
    if (!take_index(rest, place->length, &column))
        return scope_print(scope, "after the row comes a column from 1 to %u", place->length);
    place->cells += column;
    place->length = 1;
    return NULL;
}

static const char *fill(void *argument, struct text move, bool typed, struct buffer *saved)
{
    (void)typed;
    struct grid_state *state = argument;
    struct scope *scope = saved->scope;
    struct text rest = move, word;
    struct line place = {0};
    index_array characters = {0};
    bool clears = text_take_word(&rest, &word) && text_is_name(word, "clear");
    rest = clears ? rest : move;
    const char *fault = take_place(scope, state, &rest, &place);
    if (!fault)
        fault = take_characters(scope, state, text_trim(rest), true, &characters);
    if (fault)
        return fault;
    if (characters.count != (clears ? 0 : place.length))
        return clears ? "nothing follows the place to clear"
               : place.length == 1
                   ? "a cell holds one character; write a space as \" \""
                   : wrong_length(scope, state, &place, place.length, "", characters.count);
    write_cells(state, place.cells, place.length, clears ? NULL : characters.items);
    buffer_add(saved, move);
    return NULL;
}

static void list_fillings(struct move_list *list, const void *argument)
{
    const struct grid_state *state = argument;
    const struct layout *layout = state->layout;
    const index_array *alphabet = &layout->puzzle->alphabet;
    struct buffer character = {.scope = list->scratch};
    for (uint32_t cell = 0; cell < layout->cell_count; cell++) {
        for (size_t i = 0; i < alphabet->count && state->cells[cell] == EMPTY_CELL; i++) {
            buffer_truncate(&character, 0);
            buffer_add_character(&character, alphabet->items[i]);
            buffer_add_number(&list->texts, row_of(layout, cell) + 1);
            buffer_add_string(&list->texts, " ");
            buffer_add_number(&list->texts, place_in_row(layout, cell) + 1);
            buffer_add_string(&list->texts, " ");
            write_typed(&list->texts, buffer_text(&character));
            move_list_end_move(list);
        }
    }
}

static bool is_solved(struct scope *scope, const void *argument)
{
    const struct grid_state *state = argument;
    return state->filled == state->layout->cell_count &&
           !grid_clue_fault(scope, state->layout, state->cells);
}

static json_t *partial(struct scope *scope, const void *argument)
{
    const struct grid_state *state = argument;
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
static void show(const void *argument, struct report *report)
{
    static const enum colour colours[] = {
        [CLUE_POSSIBLE] = COLOUR_PLAIN, [CLUE_SATISFIED] = COLOUR_GOOD, [CLUE_BROKEN] = COLOUR_BAD};
    const struct grid_state *state = argument;
    const struct crossword *puzzle = state->layout->puzzle;
    struct scope *scope = scope_open(report->scope);
    json_t *list = report_is_json(report) ? report_array(report, "clues") : NULL;
    if (list) {
        json_put(scope, report->members, "position", partial(scope, state));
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
    .undo = undo,
    .list = list_fillings,
    .show = show,
    .partial = partial,
    .is_solved = is_solved,
};

/* ---- Rose against Colin ---- */

static const char *play_line(void *argument, struct text move, bool typed, struct buffer *saved)
{
    struct grid_state *state = argument;
    struct scope *scope = saved->scope;
    const struct layout *layout = state->layout;
    if (state->turn == turn_count(layout->puzzle))
        return "the game is already over";
    const struct line *line = &layout->lines[state->turn / 2 + (state->turn % 2) * layout->height];
    uint32_t filled = (state->turn + 1) / 2;
    index_array word = {0};
    ARRAY_RESERVE(scope, word, line->length);
    const char *fault = take_characters(scope, state, move, typed, &word);
    if (fault)
        return fault;
    /* A person may as well type the whole line. */
    uint32_t repeated = 0;
    while (typed && word.count == line->length && repeated < filled &&
           word.items[repeated] == state->cells[line->cells[repeated]])
        repeated++;
    if (word.count != line->length - filled + (repeated == filled ? repeated : 0))
        return wrong_length(scope, state, line, line->length - filled, "empty ", word.count);

    write_cells(state, line->cells + filled, line->length - filled, word.items + repeated);
    fault = line_clue_fault(scope, layout, line, state->cells);
    if (fault) {
        undo(scope, state);
        return fault;
    }
    for (uint32_t i = filled; i < line->length; i++)
        buffer_add_character(saved, state->cells[line->cells[i]]);
    state->turn++;
    return NULL;
}

static void undo_line(struct scope *scope, void *argument)
{
    struct grid_state *state = argument;
    undo(scope, state);
    state->turn--;
}

static void list_line(void *user, struct text move)
{
    struct move_list *list = user;
    write_typed(&list->texts, move);
    move_list_end_move(list);
}

static void list_lines(struct move_list *list, const void *state)
{
    (void)state;
    regex_game_each_move(list->scratch, list->referee, list->position, list_line, list);
}

static void show_game(const void *argument, struct report *report)
{
    const struct grid_state *state = argument;
    const struct crossword *puzzle = state->layout->puzzle;
    show(state, report);
    if (report_is_json(report) && state->turn < turn_count(puzzle))
        json_put(report->scope, report->members, "next_line",
                 json_pack("{s:s,s:i}", "line",
                           axis_name(puzzle, state->turn % 2 ? AXIS_COLUMN : AXIS_ROW), "index",
                           (int)(state->turn / 2)));
}

const struct rules REGEX_GAME_RULES = {
    .move_help =
        "  ABC                the text for the empty cells of your line, or for all of it\n"
        "  \"A C\"              in quotes if it has spaces or is one of the words below\n"
        "  \"\"                 for a line that is already full\n",
    .begin = begin,
    .move = play_line,
    .undo = undo_line,
    .list = list_lines,
    .write_typed = write_typed,
    .show = show_game,
    .partial = partial,
    .open_game = regex_game_open,
    .players = {"Rose", "Colin"},
};
