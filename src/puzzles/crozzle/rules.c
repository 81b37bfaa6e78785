/* Laying words one at a time. */
#include <inttypes.h>

#include "io/word_wrap.h"
#include "puzzles/crozzle/grid.h"
#include "puzzles/crozzle/type.h"

enum { MAX_DRAWN_SIDE = 60, MAX_LISTED_WORDS = 300 };

struct word_table {
    struct scope *scope;
    const struct crozzle *puzzle;
    struct scope *latest; /* holds what follows, which each move replaces */
    mark_array marks;
    struct judgement judgement;
};

static void *begin(struct scope *scope, const struct request *request)
{
    struct word_table *state = NEW(scope, struct word_table, 1);
    *state = (struct word_table){scope, request->puzzle};
    return state;
}

static bool spells(const struct word_table *state, uint32_t word, mark_array typed)
{
    struct word letters = word_at(state->puzzle, word);
    bool same = (size_t)letters.length == typed.count;
    for (size_t i = 0; same && i < typed.count; i++)
        same = state->puzzle->letters[letters.letters[i]].character == typed.items[i].character;
    return same;
}

/* The letters of all the other words. */
static const char *take_away(struct scope *scope, const struct word_table *state, struct text name,
                             mark_array *marks)
{
    mark_array typed = word_marks(scope, state->puzzle, name);
    bool found = false;
    for (size_t i = 0; i < state->judgement.runs.count; i++) {
        struct run run = state->judgement.runs.items[i];
        if (spells(state, run.word, typed))
            found = true;
        else
            marks_add(scope, marks, state->puzzle, run);
    }
    return found ? NULL : scope_print(scope, "%.*s is not on the board", TEXT_ARGUMENTS(name));
}

/* A solid block is legal only once it is whole, so one move may lay several words. */
static const char *lay(void *argument, struct text move, bool typed, struct buffer *saved)
{
    (void)typed;
    struct word_table *state = argument;
    struct scope *scope = scope_open(state->scope);
    struct text rest = move, word;
    mark_array marks = {0};
    const char *fault = NULL;
    if (text_take_word(&rest, &word) && text_is_name(word, "remove") && !is_placement(move)) {
        fault = take_away(scope, state, text_trim(rest), &marks);
    } else {
        for (size_t i = 0; i < state->marks.count; i++)
            ARRAY_PUSH(scope, marks, state->marks.items[i]);
        rest = move;
        do
            fault = placement_read(scope, state->puzzle,
                                   text_take_token(&rest, ";", &word) ? word : rest, &marks);
        while (!fault && !text_is_empty(rest));
    }
    struct judgement judgement = {fault};
    if (!fault && marks.count)
        judgement = judge_partial(scope, state->puzzle, marks);
    if (judgement.fault)
        return judgement.fault;
    if (state->latest)
        scope_close(state->latest);
    state->latest = scope;
    state->marks = marks;
    state->judgement = judgement;
    buffer_add(saved, move);
    return NULL;
}

static json_t *placements_json(const struct word_table *state)
{
    json_t *list = json_owned(state->scope, json_array());
    for (size_t i = 0; i < state->judgement.runs.count; i++)
        json_push(state->scope, list,
                  placement_json(state->scope, state->puzzle, state->judgement.runs.items[i]));
    return json_incref(list);
}

/* The board's top left corner, or all of it if it is of a usual size. */
static text_array draw_rows(const struct word_table *state)
{
    size_t height = (size_t)MIN(state->puzzle->height, MAX_DRAWN_SIDE);
    size_t width = (size_t)MIN(state->puzzle->width, MAX_DRAWN_SIDE);
    uint32_t *cells = NEW(state->scope, uint32_t, height * width);
    for (size_t i = 0; i < state->marks.count; i++) {
        struct mark mark = state->marks.items[i];
        if (MAX(mark.row, mark.column) < MAX_DRAWN_SIDE)
            cells[(size_t)mark.row * width + (size_t)mark.column] = mark.character;
    }
    text_array rows = {0};
    for (size_t row = 0; row < height; row++) {
        struct buffer line = {.scope = state->scope};
        for (size_t column = 0; column < width; column++, cells++)
            buffer_add_character(&line, *cells ? *cells : '.');
        ARRAY_PUSH(state->scope, rows, buffer_text(&line));
    }
    return rows;
}

/* A picture of the whole board pins the words where they are. */
static json_t *partial(void *argument)
{
    const struct word_table *state = argument;
    if (MAX(state->puzzle->height, state->puzzle->width) > MAX_DRAWN_SIDE)
        return placements_json(state);
    json_t *list = json_owned(state->scope, json_array());
    text_array rows = draw_rows(state);
    for (size_t i = 0; i < rows.count; i++)
        json_push(state->scope, list, json_of_text(rows.items[i]));
    return json_incref(list);
}

static void list_unused(const struct word_table *state, struct buffer *out)
{
    bool *used = NEW(state->scope, bool, word_count(state->puzzle));
    for (size_t i = 0; i < state->judgement.runs.count; i++)
        used[state->judgement.runs.items[i].word] = true;
    struct word_wrap word_wrap = {out};
    struct buffer name = {.scope = state->scope};
    for (uint32_t word = 0; word < MIN(word_count(state->puzzle), MAX_LISTED_WORDS); word++) {
        name.bytes.count = 0;
        write_word(&name, state->puzzle, word_at(state->puzzle, word));
        if (!used[word])
            word_wrap_add(&word_wrap, buffer_text(&name));
    }
    if (word_count(state->puzzle) > MAX_LISTED_WORDS)
        word_wrap_add(&word_wrap, text_of("..."));
    word_wrap_end(&word_wrap);
}

static void show(void *argument, struct report *report)
{
    const struct word_table *state = argument;
    const struct judgement *judgement = &state->judgement;
    if (report_is_json(report)) {
        json_put(state->scope, report->members, "position", placements_json(state));
        report_number(report, "score", judgement->score);
        report_number(report, "groups", judgement->groups);
        return;
    }
    text_array rows = draw_rows(state);
    report_print(report, "    ");
    for (int column = 1; column <= MIN(state->puzzle->width, MAX_DRAWN_SIDE); column++)
        report_print(report, "%3d", column);
    for (size_t row = 0; row < rows.count; row++) {
        report_print(report, "\n%4zu", row + 1);
        for (uint32_t character; text_take_character(&rows.items[row], &character);) {
            report_print(report, "  ");
            buffer_add_character(&report->body, character);
        }
    }
    report_print(report, "\n");
    list_unused(state, &report->body);
    report_print(report, "  Score: %" PRId64, judgement->score);
    if (state->puzzle->goal != NO_GOAL)
        report_print(report, " of %" PRId64, state->puzzle->goal);
    if (judgement->groups > state->puzzle->groups)
        report_print(report, ", once the %" PRId64 " groups are joined", judgement->groups);
    report_print(report, "\n");
}

/* Without a goal there is always a higher score to try for. */
static bool is_solved(void *argument)
{
    const struct word_table *state = argument;
    return state->puzzle->goal != NO_GOAL &&
           !judge(state->scope, state->puzzle, state->marks).fault;
}

const struct rules CROZZLE_RULES = {
    .move_help = "  MOVIE 2 3 across   lay a word from row 2, column 3, across or down\n"
                 "  AB 1 1 a; CD 2 1 a lay several at once\n"
                 "  remove MOVIE       take a word away\n",
    .begin = begin,
    .move = lay,
    .show = show,
    .partial = partial,
    .is_solved = is_solved,
};
