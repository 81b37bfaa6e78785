/* Laying words one at a time. */
#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>

#include "io/word_wrap.h"
#include "puzzles/crozzle/grid.h"
#include "puzzles/crozzle/legal_moves.h"
#include "puzzles/crozzle/type.h"

enum { MAX_DRAWN_SIDE = 60, MAX_LISTED_WORDS = 300 };

typedef ARRAY(struct run) run_array;

struct word_table {
    struct scope *scope;
    const struct crozzle *puzzle;
    struct judgement judgement; /* its runs are the words on the board */
    run_array changes;          /* the runs that came or went */
    index_array change_counts;  /* by move */
};

static void *begin(struct scope *scope, const struct request *request)
{
    struct word_table *state = NEW(scope, struct word_table, 1);
    *state = (struct word_table){scope, request->puzzle};
    return state;
}

static mark_array laid_marks(struct scope *scope, const struct word_table *state)
{
    mark_array marks = {0};
    for (size_t i = 0; i < state->judgement.runs.count; i++)
        marks_add(scope, &marks, state->puzzle, state->judgement.runs.items[i]);
    return marks;
}

static void adopt(struct word_table *state, struct judgement judgement)
{
    assert(!judgement.fault);
    ARRAY_DETACH(state->scope, judgement.runs);
    scope_free(state->scope, state->judgement.runs.items);
    state->judgement = judgement;
}

static int compare_runs(const void *first, const void *second)
{
    const struct run *a = first, *b = second;
    if (a->word != b->word)
        return a->word < b->word ? -1 : 1;
    if (a->row != b->row)
        return a->row < b->row ? -1 : 1;
    if (a->column != b->column)
        return a->column < b->column ? -1 : 1;
    return a->down - b->down;
}

/* The runs that are on the board or among the `others`, but not both. Of the next position that
 * gives the changes, and of the last changes it gives the position before. */
static run_array difference(struct scope *scope, const struct word_table *state,
                            const struct run *others, size_t count)
{
    run_array all = {0}, single = {0};
    size_t laid = state->judgement.runs.count;
    ARRAY_RESERVE(scope, all, laid + count);
    for (size_t i = 0; i < laid + count; i++)
        ARRAY_PUSH(scope, all, i < laid ? state->judgement.runs.items[i] : others[i - laid]);
    qsort(all.items, all.count, sizeof *all.items, compare_runs);
    for (size_t i = 0; i < all.count; i++) {
        if (i + 1 < all.count && compare_runs(&all.items[i], &all.items[i + 1]) == 0)
            i++;
        else
            ARRAY_PUSH(scope, single, all.items[i]);
    }
    return single;
}

static void undo(struct scope *scope, void *argument)
{
    struct word_table *state = argument;
    assert(state->change_counts.count > 0);
    size_t count = state->change_counts.items[--state->change_counts.count];
    state->changes.count -= count;
    run_array before = difference(scope, state, state->changes.items + state->changes.count, count);
    mark_array marks = {0};
    for (size_t i = 0; i < before.count; i++)
        marks_add(scope, &marks, state->puzzle, before.items[i]);
    adopt(state, marks.count ? judge_partial(scope, state->puzzle, marks) : (struct judgement){0});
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
    struct scope *scope = saved->scope;
    struct text rest = move, word;
    mark_array marks = {0};
    const char *fault = NULL;
    if (text_take_word(&rest, &word) && text_is_name(word, "remove") && !is_placement(move)) {
        fault = take_away(scope, state, text_trim(rest), &marks);
    } else {
        marks = laid_marks(scope, state);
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
    run_array changes = difference(scope, state, judgement.runs.items, judgement.runs.count);
    for (size_t i = 0; i < changes.count; i++)
        ARRAY_PUSH(state->scope, state->changes, changes.items[i]);
    ARRAY_PUSH(state->scope, state->change_counts, (uint32_t)changes.count);
    adopt(state, judgement);
    buffer_add(saved, move);
    return NULL;
}

static void list_words(struct move_list *list, const void *argument)
{
    const struct word_table *state = argument;
    list_placements(list, state->puzzle, &state->judgement);
}

static json_t *placements_json(struct scope *scope, const struct word_table *state)
{
    json_t *list = json_owned(scope, json_array());
    for (size_t i = 0; i < state->judgement.runs.count; i++)
        json_push(scope, list,
                  placement_json(scope, state->puzzle, state->judgement.runs.items[i]));
    return json_incref(list);
}

/* The board's top left corner, or all of it if it is of a usual size. */
static text_array draw_rows(struct scope *scope, const struct word_table *state)
{
    size_t height = (size_t)MIN(state->puzzle->height, MAX_DRAWN_SIDE);
    size_t width = (size_t)MIN(state->puzzle->width, MAX_DRAWN_SIDE);
    uint32_t *cells = NEW(scope, uint32_t, height * width);
    mark_array marks = laid_marks(scope, state);
    for (size_t i = 0; i < marks.count; i++) {
        struct mark mark = marks.items[i];
        if (MAX(mark.row, mark.column) < MAX_DRAWN_SIDE)
            cells[(size_t)mark.row * width + (size_t)mark.column] = mark.character;
    }
    text_array rows = {0};
    for (size_t row = 0; row < height; row++) {
        struct buffer line = {.scope = scope};
        for (size_t column = 0; column < width; column++, cells++)
            buffer_add_character(&line, *cells ? *cells : '.');
        ARRAY_PUSH(scope, rows, buffer_text(&line));
    }
    return rows;
}

/* A picture of the whole board pins the words where they are. */
static json_t *partial(struct scope *scope, const void *argument)
{
    const struct word_table *state = argument;
    if (MAX(state->puzzle->height, state->puzzle->width) > MAX_DRAWN_SIDE)
        return placements_json(scope, state);
    json_t *list = json_owned(scope, json_array());
    text_array rows = draw_rows(scope, state);
    for (size_t i = 0; i < rows.count; i++)
        json_push(scope, list, json_of_text(rows.items[i]));
    return json_incref(list);
}

static void list_unused(const struct word_table *state, struct buffer *out)
{
    bool *used = NEW(out->scope, bool, word_count(state->puzzle));
    for (size_t i = 0; i < state->judgement.runs.count; i++)
        used[state->judgement.runs.items[i].word] = true;
    struct word_wrap word_wrap = {out};
    struct buffer name = {.scope = out->scope};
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

static void show(const void *argument, struct report *report)
{
    struct scope *scope = report->scope;
    const struct word_table *state = argument;
    const struct judgement *judgement = &state->judgement;
    if (report_is_json(report)) {
        json_put(scope, report->members, "position", placements_json(scope, state));
        report_number(report, "score", judgement->score);
        report_number(report, "groups", judgement->groups);
        return;
    }
    text_array rows = draw_rows(scope, state);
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
static bool is_solved(struct scope *scope, const void *argument)
{
    (void)scope;
    const struct word_table *state = argument;
    const struct judgement *judgement = &state->judgement;
    return state->puzzle->goal != NO_GOAL && judgement->runs.count &&
           judgement->score >= state->puzzle->goal && judgement->groups <= state->puzzle->groups;
}

const struct rules CROZZLE_RULES = {
    .move_help = "  MOVIE 2 3 across   lay a word from row 2, column 3, across or down\n"
                 "  AB 1 1 a; CD 2 1 a lay several at once\n"
                 "  remove MOVIE       take a word away\n",
    .begin = begin,
    .move = lay,
    .undo = undo,
    .list = list_words,
    .show = show,
    .partial = partial,
    .is_solved = is_solved,
};
