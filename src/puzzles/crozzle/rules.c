#include "puzzles/crozzle/rules.h"

#include <inttypes.h>

#include "io/word_wrap.h"
#include "puzzles/crozzle/grid.h"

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
    struct word_table *table = NEW(scope, struct word_table, 1);
    *table = (struct word_table){scope, request->puzzle};
    return table;
}

static bool spells(const struct word_table *table, uint32_t word, mark_array typed)
{
    struct word letters = word_at(table->puzzle, word);
    bool same = (size_t)letters.length == typed.count;
    for (size_t i = 0; same && i < typed.count; i++)
        same = table->puzzle->letters[letters.letters[i]].character == typed.items[i].character;
    return same;
}

/* The letters of all the other words. */
static const char *take_away(struct scope *scope, const struct word_table *table, struct text name,
                             mark_array *marks)
{
    const struct crozzle *puzzle = table->puzzle;
    mark_array typed = word_marks(scope, puzzle, name);
    bool found = false;
    for (size_t i = 0; i < table->judgement.runs.count; i++) {
        struct run run = table->judgement.runs.items[i];
        struct word word = word_at(puzzle, run.word);
        bool goes = spells(table, run.word, typed);
        found |= goes;
        for (int32_t j = 0; !goes && j < word.length; j++)
            ARRAY_PUSH(scope, *marks,
                       (struct mark){run.row + (run.down ? j : 0), run.column + (run.down ? 0 : j),
                                     puzzle->letters[word.letters[j]].character});
    }
    return found ? NULL : scope_print(scope, "%.*s is not on the board", TEXT_ARGUMENTS(name));
}

/* A solid block is legal only once it is whole, so one move may lay several words. */
static const char *lay(void *argument, struct text move, bool typed, struct buffer *saved)
{
    (void)typed;
    struct word_table *table = argument;
    struct scope *scope = scope_open(table->scope);
    struct text rest = move, word;
    mark_array marks = {0};
    const char *fault = NULL;
    if (text_take_word(&rest, &word) && text_is_name(word, "remove") && !is_placement(move)) {
        fault = take_away(scope, table, text_trim(rest), &marks);
    } else {
        for (size_t i = 0; i < table->marks.count; i++)
            ARRAY_PUSH(scope, marks, table->marks.items[i]);
        rest = move;
        do
            fault = placement_read(scope, table->puzzle,
                                   text_take_token(&rest, ";", &word) ? word : rest, &marks);
        while (!fault && !text_is_empty(rest));
    }
    struct judgement judgement = {fault};
    if (!fault && marks.count)
        judgement = judge_partial(scope, table->puzzle, marks);
    if (judgement.fault)
        return judgement.fault;
    if (table->latest)
        scope_close(table->latest);
    table->latest = scope;
    table->marks = marks;
    table->judgement = judgement;
    buffer_add(saved, move);
    return NULL;
}

static json_t *placements_json(const struct word_table *table)
{
    json_t *list = json_owned(table->scope, json_array());
    for (size_t i = 0; i < table->judgement.runs.count; i++)
        json_push(table->scope, list,
                  placement_json(table->scope, table->puzzle, table->judgement.runs.items[i]));
    return json_incref(list);
}

/* The board's top left corner, or all of it if it is of a usual size. */
static text_array draw_rows(const struct word_table *table)
{
    size_t height = (size_t)MIN(table->puzzle->height, MAX_DRAWN_SIDE);
    size_t width = (size_t)MIN(table->puzzle->width, MAX_DRAWN_SIDE);
    uint32_t *cells = NEW(table->scope, uint32_t, height * width);
    for (size_t i = 0; i < table->marks.count; i++) {
        struct mark mark = table->marks.items[i];
        if (MAX(mark.row, mark.column) < MAX_DRAWN_SIDE)
            cells[(size_t)mark.row * width + (size_t)mark.column] = mark.character;
    }
    text_array rows = {0};
    for (size_t row = 0; row < height; row++) {
        struct buffer line = {.scope = table->scope};
        for (size_t column = 0; column < width; column++, cells++)
            buffer_add_character(&line, *cells ? *cells : '.');
        ARRAY_PUSH(table->scope, rows, buffer_text(&line));
    }
    return rows;
}

/* A picture of the whole board pins the words where they are. */
static json_t *partial(void *argument)
{
    const struct word_table *table = argument;
    if (MAX(table->puzzle->height, table->puzzle->width) > MAX_DRAWN_SIDE)
        return placements_json(table);
    json_t *list = json_owned(table->scope, json_array());
    text_array rows = draw_rows(table);
    for (size_t i = 0; i < rows.count; i++)
        json_push(table->scope, list, json_of_text(rows.items[i]));
    return json_incref(list);
}

static void list_unused(const struct word_table *table, struct buffer *out)
{
    bool *used = NEW(table->scope, bool, word_count(table->puzzle));
    for (size_t i = 0; i < table->judgement.runs.count; i++)
        used[table->judgement.runs.items[i].word] = true;
    struct wrapper wrapper = {out};
    struct buffer name = {.scope = table->scope};
    for (uint32_t word = 0; word < MIN(word_count(table->puzzle), MAX_LISTED_WORDS); word++) {
        name.bytes.count = 0;
        write_word(&name, table->puzzle, word_at(table->puzzle, word));
        if (!used[word])
            wrapper_add(&wrapper, buffer_text(&name));
    }
    if (word_count(table->puzzle) > MAX_LISTED_WORDS)
        wrapper_add(&wrapper, text_of("..."));
    wrapper_end(&wrapper);
}

static void show(void *argument, struct report *report)
{
    const struct word_table *table = argument;
    const struct judgement *judgement = &table->judgement;
    if (report_is_json(report)) {
        json_put(table->scope, report->members, "position", placements_json(table));
        report_number(report, "score", judgement->score);
        report_number(report, "groups", judgement->groups);
        return;
    }
    text_array rows = draw_rows(table);
    report_print(report, "    ");
    for (int column = 1; column <= MIN(table->puzzle->width, MAX_DRAWN_SIDE); column++)
        report_print(report, "%3d", column);
    for (size_t row = 0; row < rows.count; row++) {
        report_print(report, "\n%4zu", row + 1);
        for (uint32_t character; text_take_character(&rows.items[row], &character);) {
            report_print(report, "  ");
            buffer_add_character(&report->body, character);
        }
    }
    report_print(report, "\n");
    list_unused(table, &report->body);
    report_print(report, "  Score: %" PRId64, judgement->score);
    if (table->puzzle->goal != NO_GOAL)
        report_print(report, " of %" PRId64, table->puzzle->goal);
    if (judgement->groups > table->puzzle->groups)
        report_print(report, ", once the %" PRId64 " groups are joined", judgement->groups);
    report_print(report, "\n");
}

/* Without a goal there is always a higher score to try for. */
static bool is_solved(void *argument)
{
    const struct word_table *table = argument;
    return table->puzzle->goal != NO_GOAL &&
           !judge(table->scope, table->puzzle, table->marks).fault;
}

const struct rules CROZZLE_RULES = {
    "  MOVIE 2 3 across   lay a word from row 2, column 3, across or down\n"
    "  AB 1 1 a; CD 2 1 a lay several at once\n"
    "  remove MOVIE       take a word away\n",
    begin,
    lay,
    show,
    partial,
    is_solved,
};
